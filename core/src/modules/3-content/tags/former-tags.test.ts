import { eventually } from '@askloom/sdk/testing';
import {
  answer,
  ask,
  comment,
  editOf,
  idsOf,
  newSite,
  OPEN_SITE,
  reread,
  searchIds,
  setSynonyms,
  setThresholds,
  switchPlugin,
  tagNamed,
} from '#test/sites';

let site;
let member;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa' });
  await setThresholds(site, { 'question.edit_without_review': 1000 });
  member = await site.addMember();
  await switchPlugin(site, 'feeds', true);
});

const idOf = async (slug) => (await tagNamed(member, slug)).tag_id;
const rename = async (from, to) => site.admin.call('PUT tag', { tag_id: await idOf(from), slug_name: to });
const merge = async (from, to) =>
  site.admin.call('POST tag/merge', { source_tag_id: await idOf(from), target_tag_id: await idOf(to) });
const slugsOf = (tags) => tags.map((tag) => tag.slug_name);
const tagsOf = async (question) => slugsOf((await reread(member, question)).tags);

async function redirectOf(path) {
  const { status, headers } = await fetch(site.url + path, { redirect: 'manual' });
  return [status, headers.get('location')];
}

test('each former slug leads to the tag, until a new tag takes it', async () => {
  const question = await ask(member, { tags: ['pg'] });
  await rename('pg', 'postgres');
  await rename('postgres', 'postgresql');

  for (const slug of ['pg', 'Postgres']) {
    expect(await redirectOf(`/tags/${slug}?order=score`)).toEqual([301, '/qa/tags/postgresql?order=score']);
    expect(await redirectOf(`/tags/${slug}/info`)).toEqual([301, '/qa/tags/postgresql/info']);
    expect(await tagNamed(member, slug)).toMatchObject({ slug_name: 'postgresql', main_tag_slug_name: 'postgresql' });
    expect(slugsOf(await member.call('GET tags', { tags: slug }))).toEqual(['postgresql']);
    expect(idsOf((await member.call('GET question/page', { tag: slug })).list)).toEqual([question.id]);
    await eventually(async () => expect(await searchIds(member, `[${slug}]`)).toEqual([question.id]));
    expect((await site.visitor.attemptRoute('feeds', `GET tags/${slug}`)).data).toContain(question.title);
  }
  // As a form that was opened before the renaming would send it.
  await member.call('PUT question', editOf(question, { content: 'Edited', tags: ['pg', 'postgresql'] }));
  expect(await tagsOf(question)).toEqual(['postgresql']);

  await site.admin.call('POST tag', { slug_name: 'pg', display_name: 'PG', original_text: 'The film rating' });
  expect(await redirectOf('/tags/pg')).toEqual([200, null]);
  expect(await searchIds(member, '[pg]')).toEqual([]);
  await rename('pg', 'rating');
  expect(await redirectOf('/tags/pg')).toEqual([301, '/qa/tags/rating']);
});

test('the followers of a tag that becomes a synonym follow its main tag, each once', async () => {
  const both = await site.addMember();
  await ask(member, { tags: ['js', 'javascript'] });
  const js = await idOf('js');
  await member.call('PUT follow/tags', { slug_name_list: ['js'] });
  await both.call('PUT follow/tags', { slug_name_list: ['js', 'javascript'] });
  await setSynonyms(site.admin, 'javascript', ['js']);

  expect(await tagNamed(member, 'javascript')).toMatchObject({ is_follower: true, follow_count: 2 });
  expect(slugsOf(await member.call('GET tags/following'))).toEqual(['javascript']);
  expect(await site.admin.call('POST follow', { object_id: js })).toMatchObject({ follows: 3 });
  expect(await member.call('POST follow', { object_id: js, is_cancel: true })).toMatchObject({ follows: 2 });
});

test('a merged tag comes back neither by a rollback, nor by an older suggestion, nor by being typed', async () => {
  const question = await ask(member, { tags: ['py'] });
  const other = await ask(member, { tags: ['py', 'python'] });
  await member.call('PUT question', editOf(question, { content: 'Second version' }));
  await (await site.addMember()).call('PUT question', editOf(other, { content: 'A suggestion' }));
  await merge('py', 'python');
  await rename('python', 'python3');
  await setSynonyms(site.admin, 'python3', ['py', 'snake']);

  const first = (await member.call('GET revisions', { object_id: question.id })).at(-1);
  await member.call('POST revisions/rollback', { revision_id: first.id });
  const [{ unreviewed_info: suggestion }] = (await site.admin.call('GET revisions/unreviewed', {})).list;
  await site.admin.call('PUT revisions/audit', { id: suggestion.id, operation: 'approve' });

  for (const one of [question, other, await ask(member, { tags: ['py'] })])
    expect(await tagsOf(one)).toEqual(['python3']);
  expect(await redirectOf('/tags/py')).toEqual([301, '/qa/tags/python3']);

  await setSynonyms(site.admin, 'python3', []);
  expect(await tagsOf(await ask(member, { tags: ['py'] }))).toEqual(['py']);
});

test.each([
  ['deleted', (old) => site.admin.call('DELETE tag', { tag_id: old.tag_id })],
  ['freed', (_old, main) => setSynonyms(site.admin, main, [])],
])('a rollback keeps a merge although the merged tag has been %s since', async (how, undo) => {
  const [old, main, last] = ['old', 'main', 'last'].map((name) => `${name}-${how}`);
  const question = await ask(member, { tags: [old] });
  await ask(member, { tags: [main, last] });
  await member.call('PUT question', editOf(question, { content: 'Second version' }));
  const restoreFirst = async (one) => {
    const first = (await member.call('GET revisions', { object_id: one.id })).at(-1);
    await member.call('POST revisions/rollback', { revision_id: first.id });
    return tagsOf(one);
  };
  await merge(old, main);
  await undo(question.tags[0], main);
  expect(await restoreFirst(question)).toEqual([main]);
  expect((await redirectOf(`/tags/${old}`))[0]).toBe(how === 'deleted' ? 404 : 200);
  await merge(main, last);
  expect(await restoreFirst(question)).toEqual([last]);

  const later = await ask(member, { tags: [old] });
  await member.call('PUT question', editOf(later, { tags: [last] }));
  expect(await restoreFirst(later)).toEqual([old]);
});

test.each([
  ['نرم\u200cافزار', 'نرم\u200cافزار'],
  ['ශ්\u200dරී', 'ශ්\u200dරී'],
  ['हिन्दी', 'हिन्दी'],
  ['\u200fوب\u200c', 'وب'],
  ['ja\u200cva', 'java'],
])('the tag %j is stored as %j, and has a page', async (typed, slug) => {
  expect(await tagsOf(await ask(member, { tags: [typed] }))).toEqual([slug]);
  expect(await redirectOf(`/tags/${encodeURIComponent(slug)}`)).toEqual([200, null]);
});

test('what others wrote under a removed member’s question is in no total', async () => {
  const totals = async () => {
    const { info } = await site.admin.call('GET admin/dashboard', { fresh: true });
    const { count } = await site.admin.call('GET admin/answer/page', {});
    return [info.answer_count, info.comment_count, info.days.at(-1).answers, count];
  };
  const before = await totals();
  const spammer = await site.addMember();
  const question = await ask(spammer);
  await comment(member, await answer(member, question));
  expect(await totals()).toEqual(before.map((count) => count + 1));

  await site.admin.call('PUT admin/user/status', { user_id: spammer.id, status: 'deleted', remove_all_content: true });
  expect(await totals()).toEqual(before);
  expect(await site.run('check')).toMatchObject({ code: 0 });
});
