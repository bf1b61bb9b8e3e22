import { advanceClock, advanceToTomorrow, answer, ask, DAY, newSite, reputationOf, setThresholds } from '#test/sites';

let site;

beforeAll(async () => {
  site = await newSite();
  advanceToTomorrow(site);
  await setThresholds(site);
});

/** `up`, `down`, or either after a minus to cancel it. */
const vote = (client, post, step) =>
  client.attempt(`POST vote/${step.replace('-', '')}`, { object_id: post.id, is_cancel: step.startsWith('-') });

/** A member with 11 reputation, so that a penalty shows above the floor. */
async function establishedMember() {
  const member = await site.addMember();
  await vote(site.admin, await ask(member), 'up');
  return member;
}

test.each([
  // type, steps, then the score, the vote that stands, and what the author and the voter gained
  ['question', 'up', 1, 'vote_up', 10, 0],
  ['question', 'up up', 1, 'vote_up', 10, 0],
  ['question', 'up -up', 0, '', 0, 0],
  ['question', 'up -down', 1, 'vote_up', 10, 0],
  ['question', 'down', -1, 'vote_down', -2, 0],
  ['question', 'up down up', 1, 'vote_up', 10, 0],
  ['answer', '-up', 0, '', 0, 0],
  ['answer', 'down', -1, 'vote_down', -2, -1],
  ['answer', 'down -down', 0, '', 0, 0],
  ['answer', 'up down', -1, 'vote_down', -2, -1],
  ['answer', 'down up', 1, 'vote_up', 10, 0],
])('on a %s, "%s" leaves the score at %i', async (type, steps, score, status, authorGain, voterGain) => {
  const [author, voter] = [await establishedMember(), await establishedMember()];
  const question = await ask(author);
  const post = type === 'question' ? question : await answer(author, question);

  let reply;
  for (const step of steps.split(' ')) reply = await vote(voter, post, step);
  expect(reply.data).toMatchObject({ votes: score, vote_status: status });
  const stored = await voter.call(`GET ${type}/info`, { id: post.id });
  expect(stored.info ?? stored).toMatchObject({ vote_count: score, vote_status: status });
  expect([await reputationOf(author), await reputationOf(voter)]).toEqual([11 + authorGain, 11 + voterGain]);
});

test('a penalty stops at the floor, and undoing it gives back only what it took', async () => {
  const author = await site.addMember();
  const question = await ask(author);
  await vote(site.admin, question, 'down');
  expect(await reputationOf(author)).toBe(1);
  await vote(site.admin, question, '-down');
  expect(await reputationOf(author)).toBe(1);
});

test("one's own post, a tag and an unknown post take no vote", async () => {
  const question = await ask(site.admin);
  expect(await vote(site.admin, question, 'up')).toMatchObject({
    reason: 'error.object.disallow_vote_your_self',
    data: { err_type: 'toast' },
  });
  for (const id of [question.tags[0].tag_id, '10020000000099999', 'nonsense'])
    expect((await vote(site.admin, { id }, 'up')).reason).toBe('error.object.not_found');
});

test('fifty votes at once by fifty members give fifty, and by one member give one', async () => {
  const [author, ...voters] = await Promise.all(Array.from({ length: 51 }, () => site.addMember()));
  const outcome = async (clients) => {
    const question = await ask(author);
    const replies = await Promise.all(clients.map((voter) => vote(voter, question, 'up')));
    expect(replies.filter(({ code }) => code !== 200)).toEqual([]);
    return [(await author.call('GET question/info', { id: question.id })).vote_count, await reputationOf(author)];
  };
  expect(await outcome(voters.map(() => voters[0]))).toEqual([1, 11]);
  expect(await outcome(voters)).toEqual([50, 201]);
});

test('a vote needs reputation, and taking it back does not', async () => {
  const voter = await site.addMember();
  const question = await ask(site.admin);
  await vote(voter, question, 'up');
  await site.admin.call('PUT admin/setting/privileges', { level: 2 });
  expect(await vote(voter, question, 'down')).toMatchObject({ code: 403, msg: expect.stringContaining('125') });
  expect((await vote(voter, question, '-up')).data.votes).toBe(0);
});

test('votes stop paying at 200 a day, and pay again the next', async () => {
  const author = await site.addMember();
  const questions = await Promise.all(Array.from({ length: 22 }, () => ask(author)));
  for (const question of questions.slice(0, 21)) await vote(site.admin, question, 'up');
  expect(await reputationOf(author)).toBe(201);
  await vote(site.admin, questions[20], '-up');
  expect(await reputationOf(author)).toBe(201);

  advanceClock(site, DAY);
  await vote(site.admin, questions[21], 'up');
  expect(await reputationOf(author)).toBe(211);
});
