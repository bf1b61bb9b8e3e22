import { eventually } from '@askloom/sdk/testing';
import { answer, ask, editOf, fieldError, newSite, reputationOf, reread } from '#test/sites';
import { searchIds, setThresholds, tagNamed, untilFound } from '#test/sites';

let site;
let author;
let other;
let moderator;

const REVIEWED = Object.fromEntries(
  ['question', 'answer', 'tag'].flatMap((type) => [
    [`${type}.edit_without_review`, 1000],
    [`${type}.audit`, 1000],
  ]),
);

beforeAll(async () => {
  site = await newSite();
  [author, other, moderator] = [await site.addMember(), await site.addMember(), await site.addMember('moderator')];
});
beforeEach(() => setThresholds(site, REVIEWED));

const revisionsOf = (id) => site.visitor.call('GET revisions', { object_id: id });
const nextSuggestion = async (reviewer = moderator) => (await reviewer.call('GET revisions/unreviewed', {})).list[0];
const decide = async (operation) =>
  moderator.call('PUT revisions/audit', { id: (await nextSuggestion()).unreviewed_info.id, operation });

test('an edit changes the post, its address, its byline and the index, and is kept as a revision', async () => {
  const question = await ask(author, { title: 'About walruses', content: 'Tusks.' });
  const changes = { title: 'About narwhals', content: '**One** tusk.', edit_summary: 'Wrong animal' };

  expect(await moderator.call('PUT question', editOf(question, changes))).toEqual({
    url_title: 'about-narwhals',
    wait_for_review: false,
  });
  expect(await reread(site.visitor, question)).toMatchObject({
    html: '<p><strong>One</strong> tusk.</p>\n',
    version: 2,
    user_info: { id: author.id },
    update_user_info: { id: moderator.id },
  });
  expect((await site.visitor.call('GET question/page', { order: 'active' })).list[0]).toMatchObject({
    id: question.id,
    operation_type: 'modified',
    operator: { id: moderator.id },
  });
  expect(await revisionsOf(question.id)).toMatchObject([
    { reason: 'Wrong animal', user_info: { id: moderator.id }, content: { title: 'About narwhals' } },
    { user_info: { id: author.id }, content: { title: 'About walruses', content: 'Tusks.' } },
  ]);
  await untilFound(site.visitor, 'narwhals', question);
  await eventually(async () => expect(await searchIds(site.visitor, 'walruses')).toEqual([]));
});

test('an edit that changes nothing succeeds and leaves no revision', async () => {
  const question = await ask(author, { tags: ['one', 'two'] });
  await other.call('PUT question', editOf(question, { tags: ['TWO', 'one'], base_version: 7 }));
  expect(await revisionsOf(question.id)).toHaveLength(1);
  expect(await nextSuggestion()).toBeUndefined();
});

test('of two edits from the same version, one is saved and the other is told', async () => {
  const posted = await answer(author, await ask(other));
  const edit = (editor, content, base) => editor.attempt('PUT answer', { id: posted.id, content, base_version: base });

  const replies = await Promise.all([edit(author, 'By the author.', 1), edit(moderator, 'By the moderator.', 1)]);
  expect(replies.map(({ reason }) => reason).sort()).toEqual(['base.success', 'error.revision.conflict']);
  expect(await revisionsOf(posted.id)).toHaveLength(2);
  expect((await edit(author, 'Both together.', 2)).code).toBe(200);
});

test('editing another’s post needs reputation, and says how much', async () => {
  await setThresholds(site, { ...REVIEWED, 'question.edit': 100 });
  const question = await ask(author);
  const refusal = { code: 403, msg: expect.stringContaining('100 reputation') };
  expect(await other.attempt('PUT question', editOf(question, { title: 'Mine now' }))).toMatchObject(refusal);
  expect(await other.attempt('GET revisions/edit/check', { id: question.id })).toMatchObject(refusal);
  expect((await author.attempt('GET revisions/edit/check', { id: question.id })).code).toBe(200);
});

test('a suggested edit waits, holds off everyone, and when approved is made in its author’s name for 2 points', async () => {
  const question = await ask(author, { title: 'Teh title', tags: ['before'] });
  const before = await reputationOf(other);
  const reply = await other.call('PUT question', editOf(question, { title: 'The title', tags: ['after'] }));

  expect(reply.wait_for_review).toBe(true);
  expect((await reread(author, question)).title).toBe('Teh title');
  expect(await revisionsOf(question.id)).toHaveLength(1);
  for (const editor of [author, moderator]) {
    expect(await editor.attempt('PUT question', editOf(question, { title: 'Another' }))).toMatchObject({
      reason: 'error.revision.review_underway',
      data: { err_type: 'toast' },
    });
  }
  const suggestion = await nextSuggestion();
  expect(suggestion).toMatchObject({ before: { title: 'Teh title' }, after: { tags: [{ slug_name: 'after' }] } });
  const { id } = suggestion.unreviewed_info;
  expect(await nextSuggestion(author)).toBeUndefined();
  expect((await author.attempt('PUT revisions/audit', { id, operation: 'reject' })).reason).toBe(
    'error.revision.no_permission',
  );
  expect(
    (await author.attempt('GET activity/timeline/detail', { new_revision_id: id, old_revision_id: '0' })).code,
  ).toBe(400);

  const verdicts = await Promise.all(
    [moderator, site.admin].map((by) => by.attempt('PUT revisions/audit', { id, operation: 'approve' })),
  );
  expect(verdicts.map((verdict) => verdict.reason).sort()).toEqual(['base.success', 'error.review.settled']);
  expect(await reread(author, question)).toMatchObject({ title: 'The title', update_user_info: { id: other.id } });
  expect((await tagNamed(author, 'after')).question_count).toBe(1);
  expect(await reputationOf(other)).toBe(before + 2);
});

test('a suggestion that its author sends again succeeds again, and no other does', async () => {
  const question = await ask(author);
  const edit = editOf(question, { content: 'Suggested.', tags: ['fresh'], base_version: 1 });
  for (let sent = 0; sent < 2; sent += 1) expect((await other.call('PUT question', edit)).wait_for_review).toBe(true);
  const refusals = [
    await other.attempt('PUT question', { ...edit, content: 'Something else.' }),
    await moderator.attempt('PUT question', edit),
  ];
  expect(refusals.map(({ reason }) => reason)).toEqual(Array(2).fill('error.revision.review_underway'));
  await decide('reject');
  expect(await nextSuggestion()).toBeUndefined();
});

test('a rejected edit leaves no trace, and nobody reviews their own', async () => {
  const posted = await answer(author, await ask(author));
  await other.call('PUT answer', { id: posted.id, content: 'Vandalism.' });
  const { id } = (await nextSuggestion()).unreviewed_info;
  await setThresholds(site, { 'answer.edit_without_review': 1000 });
  expect(await nextSuggestion(other)).toBeUndefined();
  expect((await other.attempt('PUT revisions/audit', { id, operation: 'approve' })).msg).toContain('your own');

  await author.call('PUT revisions/audit', { id, operation: 'reject' });
  expect(await revisionsOf(posted.id)).toHaveLength(1);
  expect((await author.attempt('GET revisions/edit/check', { id: posted.id })).code).toBe(200);
});

test('an approved edit of a tag applies its name, slug and description, though the editor made the tag', async () => {
  await ask(other, { tags: ['k8'] });
  const { tag_id: id } = await tagNamed(other, 'k8');
  const edit = { tag_id: id, slug_name: 'K8s', display_name: 'Kubernetes', original_text: 'Runs *containers*.' };
  expect(await other.attempt('PUT tag', { ...edit, slug_name: 'support' })).toMatchObject(
    fieldError('slug_name', 'already'),
  );
  expect(await other.call('PUT tag', edit)).toEqual({ wait_for_review: true });
  await decide('approve');

  expect(await tagNamed(other, 'k8s')).toMatchObject({ display_name: 'Kubernetes', description: 'Runs containers.' });
  expect((await other.call('GET personal/rank/page', {})).list[0]).toMatchObject({
    object_type: 'tag',
    title: 'Kubernetes',
    reputation: 2,
  });
});

test('a deleted post cannot be edited, and its waiting edit leaves the queue', async () => {
  const question = await ask(author);
  await other.call('PUT question', editOf(question, { title: 'Suggested' }));
  await author.call('DELETE question', { id: question.id });
  expect(await nextSuggestion()).toBeUndefined();
  expect((await moderator.attempt('PUT question', editOf(question, { title: 'x' }))).reason).toBe(
    'error.question.cannot_update',
  );
});

test('an edit may keep links that its editor could not have added', async () => {
  await setThresholds(site, { 'link.url_limit': 10 });
  const links = (count) => Array.from({ length: count }, (_, index) => `https://example.org/${index}`).join(' ');
  const question = await ask(moderator, { content: links(3) });
  expect((await other.attempt('PUT question', editOf(question, { content: `See ${links(3)}` }))).code).toBe(200);
  expect((await other.attempt('PUT question', editOf(question, { content: links(4) }))).code).toBe(403);
});

test('a rollback restores title, text and tags, renamed ones too, for whoever may edit without review', async () => {
  const question = await ask(author, { title: 'First', content: 'First text.', tags: ['early'] });
  await author.call('PUT question', editOf(question, { title: 'Second', content: 'Second text.', tags: ['late'] }));
  await moderator.call('PUT tag', { tag_id: question.tags[0].tag_id, slug_name: 'renamed' });
  const first = { revision_id: (await revisionsOf(question.id))[1].id };

  expect((await other.attempt('POST revisions/rollback', first)).code).toBe(403);
  expect((await author.attempt('POST revisions/rollback', { ...first, base_version: 1 })).reason).toBe(
    'error.revision.conflict',
  );
  await author.call('POST revisions/rollback', first);
  expect(await reread(author, question)).toMatchObject({
    title: 'First',
    content: 'First text.',
    tags: [{ slug_name: 'renamed' }],
  });
  const { timeline } = await author.call('GET activity/timeline', { object_id: question.id });
  expect(timeline.map((event) => event.activity_type)).toEqual(['rollback', 'edited', 'asked']);
});

test('a rollback to before a tag was required keeps the required tag, even where five were there', async () => {
  const question = await ask(author, { content: 'First text.', tags: ['a', 'b', 'c', 'd', 'e'] });
  await author.call('PUT question', editOf(question, { content: 'Second text.', tags: ['needed'] }));
  await site.admin.call('PUT admin/siteinfo/write', { required_tag: true, recommend_tags: [{ slug_name: 'needed' }] });
  await author.call('POST revisions/rollback', { revision_id: (await revisionsOf(question.id))[1].id });
  await site.admin.call('PUT admin/siteinfo/write', { required_tag: false, recommend_tags: [] });
  const { content, tags } = await reread(author, question);
  expect([content, tags.map((tag) => tag.slug_name).sort()]).toEqual(['First text.', ['a', 'b', 'c', 'd', 'needed']]);
});

test('separators alone make no tag', async () => {
  const question = await ask(author);
  expect(await author.attempt('PUT question', editOf(question, { tags: ['---'] }))).toMatchObject(
    fieldError('tags', 'cannot be a tag'),
  );
});
