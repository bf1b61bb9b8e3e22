import { decideOn, delivered, entries, heldItem, queueCounts, WORD_REVIEWER } from '#test/moderation';
import { answer, ask, idsOf, newSite, OPEN_SITE, reread, switchPlugin, tagNamed } from '#test/sites';
import { editOf, untilFound } from '#test/sites';

let site;
let author;
let moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [author, moderator] = [await site.addMember(), await site.addMember('moderator')];
  await site.addPlugin(WORD_REVIEWER);
});

const listed = async () => idsOf((await site.visitor.call('GET question/page', { page_size: 100 })).list);
const waiting = async () => (await queueCounts(moderator)).queued_post;

test('a held question is seen by its author and staff alone, and counts nowhere, until it is approved', async () => {
  const question = await ask(author, { content: 'HOLD this zyzzyva', tags: ['held'] });
  expect(question).toMatchObject({ status: 11, operation: { msg: expect.stringContaining('waiting for review') } });
  expect((await site.visitor.attempt('GET question/info', { id: question.id })).code).toBe(404);
  expect([await listed(), (await tagNamed(author, 'held')).question_count]).toEqual([
    expect.not.arrayContaining([question.id]),
    0,
  ]);
  expect(await heldItem(moderator, question)).toMatchObject({
    submitter_display_name: 'Word reviewer',
    reason: 'It has the word',
    author_user_info: { id: author.id },
  });
  expect(await author.call('GET review/pending/post/page', {})).toEqual({ count: 0, list: [] });

  await decideOn(moderator, question, 'approve');
  expect([await listed(), (await tagNamed(author, 'held')).question_count]).toEqual([
    expect.arrayContaining([question.id]),
    1,
  ]);
  await untilFound(site.visitor, 'zyzzyva', question);
  expect(await waiting()).toBe(0);
});

test('a post that was edited after the moderator read it is not approved', async () => {
  const question = await ask(author, { content: 'HOLD this harmless text' });
  const approve = ({ review_id: id, version }) =>
    moderator.attempt('PUT review/pending/post', { review_id: id, status: 'approve', base_version: version });
  const read = await heldItem(moderator, question);
  await author.call('PUT question', editOf(question, { content: 'Buy pills.' }));

  expect((await approve(read)).reason).toBe('error.revision.conflict');
  expect(await listed()).not.toContain(question.id);
  expect((await approve(await heldItem(moderator, question))).code).toBe(200);
});

test('approving a held answer takes the count from 0 to 1, and only then tells the asker', async () => {
  const asker = await site.addMember();
  const question = await ask(asker);
  const held = await answer(author, question, 'HOLD this answer');
  await delivered(site);
  expect([(await reread(asker, question)).answer_count, await entries(asker)]).toEqual([0, []]);
  expect((await author.attempt('POST answer', { question_id: question.id, content: 'A second one' })).code).toBe(403);

  await decideOn(moderator, held, 'approve');
  await delivered(site);
  expect((await reread(asker, question)).answer_count).toBe(1);
  expect(await entries(asker)).toMatchObject([{ kind: 'answer_the_question', user_info: { id: author.id } }]);
  expect((await entries(author))[0].kind).toBe('your_answer_was_approved');
});

test.each([
  ['rejected', (post) => decideOn(moderator, post, 'reject')],
  ['deleted by its author', ({ id }) => author.call('DELETE question', { id })],
  ['deleted from its own page', ({ id }) => moderator.call('DELETE question', { id })],
])('the queue is empty once its only post is %s', async (_, remove) => {
  const question = await ask(author, { content: 'HOLD me' });
  expect(await waiting()).toBe(1);
  await remove(question);
  expect([await waiting(), (await reread(author, question)).status]).toEqual([0, 10]);
});

test('a held answer sleeps while its question is deleted', async () => {
  const question = await ask(site.admin);
  const held = await answer(author, question, 'HOLD on');
  await moderator.call('DELETE question', { id: question.id });
  expect(await waiting()).toBe(0);
  await moderator.call('POST question/recover', { question_id: question.id });
  expect(await waiting()).toBe(1);
  await decideOn(moderator, held, 'reject');
});

test('a post that is deleted outright waits nowhere, and recovering it announces it', async () => {
  const asker = await site.addMember();
  const dropped = await answer(author, await ask(asker), 'DROP this one');
  expect([dropped.status, await waiting()]).toEqual([10, 0]);
  await moderator.call('POST answer/recover', { answer_id: dropped.id });
  await delivered(site);
  expect(await entries(asker)).toMatchObject([{ kind: 'answer_the_question' }]);
});

test('an answer to one’s own held question waits too', async () => {
  const { info, question } = await author.call('POST question/answer', {
    title: 'Both',
    content: 'HOLD both',
    answer_content: 'Harmless words.',
    tags: [{ slug_name: 'support' }],
  });
  expect([question.status, info.status]).toEqual([11, 11]);
  for (const post of [question, info]) await decideOn(moderator, post, 'approve');
  expect((await reread(site.visitor, question)).answer_count).toBe(1);
});

test('of two moderators who decide at once, one wins and the other is told', async () => {
  const question = await ask(author, { content: 'HOLD for two' });
  const { review_id: id } = await heldItem(moderator, question);
  const [approval, rejection] = await Promise.all([
    moderator.attempt('PUT review/pending/post', { review_id: id, status: 'approve' }),
    site.admin.attempt('PUT review/pending/post', { review_id: id, status: 'reject' }),
  ]);
  expect([approval.reason, rejection.reason].sort()).toEqual(['base.success', 'error.review.settled']);
  expect((await reread(author, question)).status).toBe(approval.code === 200 ? 1 : 10);
});

test('a reviewer sees the post, its sender and their record', async () => {
  const member = await site.addMember();
  await ask(member);
  const input = { title: 'Seen', content: 'ECHO [a](http://x.example/?a&b)', tags: [{ slug_name: 'Support' }] };
  const { data } = await member.attempt('POST question', input, { headers: { 'User-Agent': 'A browser' } });
  expect(JSON.parse((await heldItem(moderator, data)).reason)).toEqual({
    type: 'question',
    title: 'Seen',
    tags: ['support'],
    markdown: input.content,
    text: 'ECHO a',
    links: ['http://x.example/?a&b'],
    ip: '127.0.0.1',
    userAgent: 'A browser',
    author: { id: Number(member.id), role: 'user', reputation: 1, questionCount: 1, answerCount: 0 },
  });
});

test('when the reviewer fails, the post waits; with none, it is published', async () => {
  const question = await ask(author, { content: 'CRASH now' });
  expect((await heldItem(moderator, question)).reason).toContain('The plugin failed');
  await switchPlugin(site, 'word-reviewer', false);
  expect((await ask(author, { content: 'HOLD nothing' })).status).toBe(1);
  expect(await site.run('check')).toMatchObject({ code: 0 });
});
