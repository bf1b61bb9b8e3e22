import { answer, ask, fieldError, newSite, OPEN_SITE, reputationOf } from '#test/sites';

let site, asker, first, second, question;

beforeAll(async () => (site = await newSite(OPEN_SITE)));

beforeEach(async () => {
  [asker, first, second] = [await site.addMember(), await site.addMember(), await site.addMember()];
  question = await ask(asker);
});

const accept = (client, answerId) =>
  client.attempt('POST answer/acceptance', { question_id: question.id, answer_id: answerId });
const reputations = () => Promise.all([asker, first, second].map(reputationOf));
const post = (client, input) =>
  client.attempt('POST answer', { question_id: question.id, content: 'Another answer', ...input });

test('an answer is counted, and the question says who has answered', async () => {
  const { id } = await answer(first, question);
  expect(await first.call('GET question/info', { id: question.id })).toMatchObject({
    answer_count: 1,
    answered: true,
    first_answer_id: id,
    last_answer_id: id,
    can_accept: false,
  });
  expect(await asker.call('GET question/info', { id: question.id })).toMatchObject({
    answered: false,
    can_accept: true,
  });
});

test('a short answer, and one to no question, are refused', async () => {
  expect(await post(first, { content: 'Yes.' })).toMatchObject(fieldError('content', '6'));
  expect((await post(first, { question_id: '10010000000099999' })).reason).toBe('error.question.not_found');
});

test('a second answer needs restrict_answer to be off, even when both are sent at once', async () => {
  const replies = await Promise.all([post(first, { content: 'One way.' }), post(first, { content: 'Another way.' })]);
  expect(replies.map(({ reason }) => reason).sort()).toEqual(['base.success', 'error.answer.restrict_answer']);
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  expect((await post(first)).code).toBe(200);
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: true });
});

test('the bonus follows the acceptance as it is given, repeated, moved and withdrawn', async () => {
  const [a, b, own] = [await answer(first, question), await answer(second, question), await answer(asker, question)];
  const steps = [
    [a.id, [3, 16, 1]],
    [a.id, [3, 16, 1]],
    [b.id, [3, 1, 16]],
    [own.id, [1, 1, 1]],
    [a.id, [3, 16, 1]],
    ['0', [1, 1, 1]],
  ];
  for (const [answerId, expected] of steps) {
    await accept(asker, answerId);
    expect(await reputations()).toEqual(expected);
    expect((await asker.call('GET question/info', { id: question.id })).accepted_answer_id).toBe(answerId);
  }
});

test('only the asker and staff accept, and only an answer to that question', async () => {
  const given = await answer(first, question);
  const elsewhere = await answer(second, await ask(asker));
  expect((await accept(first, given.id)).code).toBe(403);
  expect((await accept(asker, elsewhere.id)).reason).toBe('error.answer.not_found');
  await accept(await site.addMember('moderator'), given.id);
  expect(await reputations()).toEqual([3, 16, 1]);
});

test('answers come in the order asked for', async () => {
  const [oldest, liked, accepted] = [
    await answer(asker, question),
    await answer(first, question),
    await answer(second, question),
  ];
  await asker.call('POST vote/up', { object_id: liked.id });
  await accept(asker, accepted.id);

  const orders = {
    default: [accepted, liked, oldest],
    vote: [liked, oldest, accepted],
    created: [oldest, liked, accepted],
    updated: [accepted, liked, oldest],
  };
  for (const [order, expected] of Object.entries(orders)) {
    const { list } = await site.visitor.call('GET answer/page', { question_id: question.id, order, page_size: 999 });
    expect(list.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
  }
});

test('each viewer is offered the actions that are theirs', async () => {
  const offered = async (client) =>
    (await client.call('GET question/info', { id: question.id })).member_actions.map(({ action }) => action);
  expect(await offered(site.visitor)).toEqual([]);
  expect(await offered(first)).toEqual(['report', 'edit']);
  expect(await offered(asker)).toEqual(['report', 'edit', 'delete']);
  expect(await offered(site.admin)).toEqual(['report', 'edit', 'close', 'pin', 'hide', 'delete']);
});
