// SQLite only: guards are asked before any transaction.
import { GUARD_ACTIONS } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { inside, probe, stateOf, upload } from '#test/archives';
import { addEchoConnector } from '#test/echo-connector';
import { decideOn, entries, flag, heldItem } from '#test/moderation';
import { answer, ask, comment, editOf, fieldError, newSite, OPEN_SITE, reread, switchPlugin } from '#test/sites';
import { newTeam } from '#test/spaces';

/** Its guards do whatever `behave` has last told them, and note each request. */
const scripted = (slug, manifest = {}) =>
  probe(slug, {
    permissions: ['guard'],
    guards: GUARD_ACTIONS,
    server: `guards: Object.fromEntries(${JSON.stringify(GUARD_ACTIONS)}.map((action) => [action, (request) => {
      (globalThis.asked ??= []).push({ action, ...request });
      return globalThis.script?.(request, action);
    }]))`,
    ...manifest,
  });

const HELPERS = `const refuse = (message, field) => ({ $askloom: 'refusal', status: 403, message, field }),
  change = (changes) => ({ $askloom: 'change', changes }), hold = (reason) => ({ $askloom: 'hold', reason });`;

let site, member, other;

const behave = (script, slug = 'first') =>
  inside(site.visitor, slug, `{ ${HELPERS} globalThis.asked = []; globalThis.script = ${script}; }`);
const asked = (slug = 'first') => inside(site.visitor, slug, 'globalThis.asked');
const asking = (more = {}) => ({
  title: `At ${performance.now()}`,
  content: 'A body.',
  tags: [{ slug_name: 'support' }],
  ...more,
});
const setPolicy = (policy) => site.admin.call('PUT admin/plugin/guards', { plugin_slug_name: 'first', ...policy });
const signUp = (name) =>
  site.visitor.attempt('POST user/register/email', { name, e_mail: `${name}@example.org`, pass: 'long enough' });
const suggestion = async () => (await site.admin.call('GET revisions/unreviewed', {})).list[0];
const revisionsOf = (post) => site.admin.call('GET revisions', { object_id: post.id });

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [member, other] = [await site.addMember(), await site.addMember()];
  const files = {
    'locales/en_US.json': JSON.stringify({ words_one: '{{count}} word', words_other: '{{count}} words' }),
  };
  await site.addPlugin(
    scripted('first', { files, fields: { mood: { on: 'question', type: 'text', label: 'Mood', write: 'plugin' } } }),
  );
  await site.addPlugin(scripted('second', { permissions: ['guard', 'restricted'] }));
});

beforeEach(() => Promise.all([behave('undefined'), behave('undefined', 'second')]));

test('a guard is told who saves what, where, and what it was before', async () => {
  const question = await ask(member);
  await member.call('PUT question', editOf(question, { title: 'Another title', edit_summary: 'Clearer' }));
  const common = {
    action: 'post.save',
    type: 'question',
    user: { username: member.username, isBot: false, createdAt: expect.any(Number) },
    space: { slug: 'general' },
  };
  expect(await asked()).toMatchObject([
    { ...common, id: null, before: null, values: { title: question.title, body: question.content, tags: ['support'] } },
    {
      ...common,
      id: expect.any(Number),
      before: { title: question.title },
      values: { title: 'Another title', summary: 'Clearer' },
    },
  ]);
});

test('a refusal is a 400 under the request’s own field, with its placeholders filled, and stops later guards', async () => {
  await behave(`() => refuse({ key: 'words', values: { count: 2 } }, 'body')`);
  expect(await member.attempt('POST question', asking())).toMatchObject(fieldError('content', '2 words'));
  expect(await asked('second')).toEqual([]);
  await behave(`() => refuse('<b>No</b>', 'no such field')`);
  expect(await member.attempt('POST question', asking())).toMatchObject({ code: 400, msg: '<b>No</b>', data: null });
});

test('every path to an action passes its guard', async () => {
  const question = await ask(member);
  const [reply, remark] = [await answer(other, question), await comment(other, question)];
  await member.call('PUT question', editOf(question, { content: 'The second version.' }));
  const first = (await revisionsOf(question)).at(-1);
  await behave(`() => hold('Check')`);
  await other.call('PUT answer', { id: reply.id, content: 'A suggested version.' });
  const { unreviewed_info: suggested } = await suggestion();
  const flagId = await flag(site, member, remark);
  const { tag_id: tagId } = question.tags[0];
  const image = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
    .png()
    .toBuffer();

  await behave(`(_request, action) => refuse('No ' + action)`);
  const paths = {
    'post.save': [
      [member, 'POST question', asking()],
      [member, 'POST question/answer', asking({ answer_content: 'An answer.' })],
      [member, 'POST answer', { question_id: question.id, content: 'An answer.' }],
      [member, 'POST comment', { object_id: reply.id, original_text: 'A comment.' }],
      [other, 'PUT comment', { comment_id: remark.comment_id, original_text: 'Changed now.' }],
      [member, 'PUT question', editOf(question, { content: 'A third.' })],
      [member, 'POST revisions/rollback', { revision_id: first.id }],
      [site.admin, 'PUT revisions/audit', { id: suggested.id, operation: 'approve' }],
      [site.admin, 'PUT report/review', { flag_id: flagId, operation_type: 'edit_post', content: 'Rewritten.' }],
    ],
    'tag.save': [
      [site.admin, 'POST tag', { slug_name: 'fresh', display_name: 'Fresh', original_text: 'New.' }],
      [site.admin, 'PUT tag', { tag_id: tagId, original_text: 'Changed.' }],
      [site.admin, 'PUT tag/synonym', { tag_id: tagId, synonym_tag_list: [{ slug_name: 'help-me' }] }],
    ],
    'post.vote': [
      [site.admin, 'POST vote/up', { object_id: remark.comment_id }],
      [site.admin, 'POST vote/down', { object_id: question.id }],
    ],
    'profile.save': [
      [member, 'PUT user/info', { location: 'Here' }],
      [site.admin, 'PUT admin/user/profile', { user_id: member.id, display_name: 'Renamed', email: 'new@example.org' }],
    ],
  };
  for (const [action, calls] of Object.entries(paths))
    for (const [client, name, input] of calls)
      expect([name, (await client.attempt(name, input)).msg]).toEqual([name, `No ${action}`]);
  expect((await signUp('newcomer')).msg).toBe('No member.sign_up');
  expect((await member.upload('POST file', image, { source: 'post' }, 'red.png')).msg).toBe('No file.upload');

  await site.admin.call('PUT revisions/audit', { id: suggested.id, operation: 'reject' });
  expect(await reread(member, question)).toMatchObject({
    content: 'The second version.',
    answer_count: 1,
    vote_count: 0,
  });
});

test('changes are stored, and each guard sees those of the one before', async () => {
  await behave(`({ values }, action) => action === 'post.save'
    ? change({ title: values.title + '?', tags: [...values.tags, 'auto'], fields: { mood: 'calm' } }) : undefined`);
  await behave(
    `({ values }, action) => (action === 'post.save' ? change({ body: values.title + '\\0' }) : undefined)`,
    'second',
  );
  const question = await ask(member, { title: 'Why' });
  expect(question).toMatchObject({ title: 'Why?', content: 'Why?\uFFFD', fields: { mood: 'calm' } });
  expect(question.tags.map((tag) => tag.slug_name).sort()).toEqual(['auto', 'support']);

  await behave(`() => change({ location: 'Elsewhere' })`);
  await member.call('PUT user/info', { bio: 'Hello' });
  expect(await member.call('GET user/info')).toMatchObject({ bio: 'Hello', location: 'Elsewhere' });
});

test('a hold queues a post, and makes an edit a suggestion', async () => {
  await behave(`() => hold('It smells')`);
  const question = await ask(member);
  expect(await heldItem(site.admin, question)).toMatchObject({ submitter_display_name: 'first', reason: 'It smells' });
  await decideOn(site.admin, question, 'approve');

  expect(await member.call('PUT question', editOf(question, { content: 'Edited.' }))).toMatchObject({
    wait_for_review: true,
  });
  const { unreviewed_info: suggested } = await suggestion();
  expect(suggested.held_for).toBe('first: It smells');
  await site.admin.call('PUT revisions/audit', { id: suggested.id, operation: 'approve' });
  expect((await reread(member, question)).content).toBe('Edited.');
});

test('a held comment is in no list and tells nobody until it is approved, and an edit of one cannot be held', async () => {
  const question = await ask(other);
  await behave(`() => hold('A link')`);
  const [kept, dropped] = [await comment(member, question), await comment(member, question)];
  const shown = async (client) =>
    (await client.call('GET comment/page', { object_id: question.id, comment_id: kept.comment_id })).list;
  const change = { comment_id: kept.comment_id, original_text: 'Something else.' };
  expect([await shown(member), await shown(other)]).toMatchObject([[{ is_pending: true }], []]);
  expect((await member.attempt('PUT comment', change)).code).toBe(403);

  await decideOn(site.admin, { id: dropped.comment_id }, 'reject');
  await decideOn(site.admin, { id: kept.comment_id }, 'approve');
  expect(await shown(site.visitor)).toMatchObject([{ original_text: kept.original_text }]);
  await eventually(async () => expect((await entries(member))[0].kind).toBe('your_comment_was_approved'));
  const told = (await entries(other)).filter(({ object_info: about }) => about.title === question.title);
  expect(told).toMatchObject([{ kind: 'comment_question', object_info: { object_id: kept.comment_id } }]);
  expect((await member.attempt('PUT comment', change)).msg).toContain('cannot wait');
});

test('a sign-up through a provider is guarded too, and a later login is not', async () => {
  const echo = await addEchoConnector(site);
  const who = { externalId: 'one', email: 'one@example.org', emailVerified: true, displayName: 'One' };
  await behave(`() => refuse('Not you')`);
  expect((await echo.logIn(who)).user).toBeNull();

  await behave(`() => hold('Unknown domain')`);
  expect((await echo.logIn(who)).user).toMatchObject({ awaiting_approval: true });
  await echo.logIn(who);
  expect(await asked()).toMatchObject([{ provider: 'echo-login:echo', values: { name: 'One', email: who.email } }]);
  expect((await site.admin.call('GET review/pending/user/page', {})).list[0].held_for).toBe('first: Unknown domain');
});

test('only a plugin with the permission is asked about a restricted space', async () => {
  const space = await newTeam(site, member, other);
  const question = await ask(member, { space: space.slug, tags: ['merger'] });
  await comment(other, question);
  await site.admin.call('POST vote/up', { object_id: question.id });
  await site.admin.call('PUT tag', { tag_id: question.tags[0].tag_id, original_text: 'Secret.' });
  expect(await asked()).toEqual([]);
  expect((await asked('second')).map(({ action }) => action)).toEqual([
    'post.save',
    'tag.save',
    'post.save',
    'post.vote',
    'tag.save',
  ]);
});

describe.each([
  ['throws', `() => { throw new Error('Oops'); }`, 'Oops'],
  ['hangs', '() => new Promise(() => {})', 'no answer within 0.3 s'],
  ['returns nonsense', '() => true', 'wrong shape'],
  ['empties the title', `() => change({ title: ' ' })`, 'needs a title'],
  ['changes what it may not', `() => change({ space: 'other' })`, 'space'],
  ['sets a field that does not exist', `() => change({ fields: { nothing: 1 } })`, 'no field "nothing"'],
])('a guard that %s', (_what, script, error) => {
  test('is named in the admin, and the admin’s policy decides about the post', async () => {
    await behave(script);
    await setPolicy({ deadline_ms: 300, on_failure: 'allow' });
    expect(await ask(member, { content: `As typed: ${error}` })).toMatchObject({
      status: 1,
      content: `As typed: ${error}`,
    });
    expect(await stateOf(site, 'first')).toMatchObject({
      status: 'failing',
      last_error: expect.stringContaining(error),
    });

    await setPolicy({ deadline_ms: 300, on_failure: 'refuse' });
    expect(await member.attempt('POST question', asking())).toMatchObject({
      code: 503,
      reason: 'error.plugin.guard_failed',
    });
  });
});

test('a guard that is switched off has no say', async () => {
  await behave(`() => refuse('No')`, 'second');
  await switchPlugin(site, 'second', false);
  expect((await ask(member)).status).toBe(1);
  await switchPlugin(site, 'second', true);
});

test('a manifest with guards needs the permission, and a guard needs its place in the manifest', async () => {
  expect((await upload(site, scripted('third', { permissions: [] }))).msg).toContain(
    'guards need the permission "guard"',
  );
  await site.addPlugin(scripted('third', { guards: ['post.save'] })).catch(() => undefined);
  expect((await stateOf(site, 'third')).last_error).toContain('"post.vote", which is not among the guards');
});

test('a refusal that is thrown counts like one that is returned', async () => {
  await behave(`() => { throw refuse('Thrown', 'title'); }`);
  expect(await member.attempt('POST question', asking())).toMatchObject(fieldError('title', 'Thrown'));
});
