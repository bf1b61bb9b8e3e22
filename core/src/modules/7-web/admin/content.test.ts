import { parseId, shortId } from '@askloom/sdk/contract';
import { delivered, entries, queueCounts, WORD_REVIEWER } from '#test/moderation';
import { answer, ask, idsOf, newSite, OPEN_SITE, reread, tagNamed } from '#test/sites';

let site;
let member;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  await site.addPlugin(WORD_REVIEWER);
});

const found = async (type, input) => idsOf((await site.admin.call(`GET admin/${type}/page`, input)).list);
const setQuestion = ({ id }, status) => site.admin.call('PUT admin/question/status', { question_id: id, status });

test('posts are found by part of a title in any case and script, and by id', async () => {
  const [question, other] = [
    await ask(member, { title: 'Глазурь at 100% Heat' }),
    await ask(member, { title: '100 degrees' }),
  ];
  const reply = await answer(site.admin, question);
  await answer(site.admin, other);
  for (const query of [
    'глазурь',
    ' 100% hEAT ',
    `question:${question.id}`,
    `question: ${shortId('question', parseId(question.id).id)}`,
  ])
    expect([await found('question', { query }), await found('answer', { query })]).toEqual([[question.id], [reply.id]]);
  for (const input of [{ query: `answer:${reply.id}` }, { query: reply.id }, { question_id: question.id }])
    expect(await found('answer', input)).toEqual([reply.id]);
  expect(await found('question', { query: 'question:nonsense' })).toEqual([]);
});

test('a question goes from any status to any other, and its tag’s count and its author’s inbox follow', async () => {
  const question = await ask(member, { content: 'HOLD it', tags: ['moving'] });
  const state = async (status) => [
    await found('question', { status, query: question.id }),
    (await tagNamed(member, 'moving')).question_count,
    (await queueCounts(site.admin)).queued_post,
  ];
  expect(await state('pending')).toEqual([[question.id], 0, 1]);
  for (const [status, count] of [
    ['closed', 1],
    ['deleted', 0],
    ['closed', 1],
    ['available', 1],
  ]) {
    await setQuestion(question, status);
    expect(await state(status.replace('available', 'normal'))).toEqual([[question.id], count, 0]);
    await delivered(site);
  }
  expect((await entries(member)).map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['your_question_was_approved', 'your_question_is_closed', 'your_question_was_deleted']),
  );
});

test('an answer is approved, deleted and recovered, and its question’s count follows', async () => {
  const question = await ask(site.admin);
  const { id } = await answer(member, question, 'HOLD this too');
  for (const [status, count] of [
    ['available', 1],
    ['deleted', 0],
    ['available', 1],
  ]) {
    await site.admin.call('PUT admin/answer/status', { answer_id: id, status });
    expect((await reread(member, question)).answer_count).toBe(count);
  }
  expect(
    (await site.admin.attempt('PUT admin/answer/status', { answer_id: question.id, status: 'deleted' })).reason,
  ).toBe('error.answer.not_found');
  expect(await site.run('check')).toMatchObject({ code: 0 });
});
