import { ADMIN } from '@askloom/sdk/testing';
import { advanceClock, answer, ask, comment, DAY, newSite, setThresholds } from '#test/sites';

let site;
let ann;
let bob;
let questions;
let answers;

const namesOf = (people) => people.map(({ username }) => username);

beforeAll(async () => {
  site = await newSite();
  await setThresholds(site, { 'tag.synonym': 5000 });
  [ann, bob] = [await site.addMember(), await site.addMember()];
  questions = [await ask(ann), await ask(ann)];
  answers = [await answer(bob, questions[0]), await answer(bob, questions[1])];
  await comment(ann, answers[0], 'Thank *you*.');
  await bob.call('POST vote/up', { object_id: questions[0].id });
  await ann.call('POST answer/acceptance', { question_id: questions[0].id, answer_id: answers[0].id });
  await ann.call('POST vote/up', { object_id: answers[1].id });
  await ann.call('POST vote/down', { object_id: answers[1].id });
  await ann.call('POST vote/up', { object_id: answers[0].id });
});

test('a profile is found in any case, and an unknown or deleted member has none', async () => {
  expect(await site.visitor.call('GET personal/user/info', { username: 'MEMBER2' })).toMatchObject({
    rank: 24,
    answer_count: 2,
    question_count: 0,
  });
  const gone = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: gone.id, status: 'deleted' });
  for (const username of ['nobody', gone.username]) {
    expect((await site.visitor.attempt('GET personal/user/info', { username })).code).toBe(404);
    expect((await site.visitor.attempt('GET personal/answer/page', { username })).code).toBe(400);
    expect(await site.visitor.call('GET personal/qa/top', { username })).toEqual({ question: [], answer: [] });
  }
});

test('questions and answers list newest or best first', async () => {
  const listed = async (type, { username }, order) =>
    (await site.visitor.call(`GET personal/${type}/page`, { username, order })).list.map((one) => one[`${type}_id`]);
  for (const [type, owner, [best, newest]] of [
    ['question', ann, questions],
    ['answer', bob, answers],
  ]) {
    expect(await listed(type, owner)).toEqual([newest.id, best.id]);
    expect(await listed(type, owner, 'score')).toEqual([best.id, newest.id]);
    expect((await site.visitor.call('GET personal/qa/top', { username: owner.username }))[type][0][`${type}_id`]).toBe(
      best.id,
    );
  }
});

test('the reputation tab has the gains that stand, the votes tab the votes, and the comments tab their places', async () => {
  const { list: gains } = await site.visitor.call('GET personal/rank/page', { username: bob.username });
  expect(gains.map((gain) => [gain.reputation, gain.rank_type, gain.answer_id])).toEqual([
    [10, 'Voted up', answers[0].id],
    [15, 'Answer accepted', answers[0].id],
  ]);
  expect((await ann.call('GET personal/vote/page', {})).list.map((vote) => [vote.vote_type, vote.object_id])).toEqual([
    ['Voted up', answers[0].id],
    ['Voted down', answers[1].id],
  ]);
  expect((await ann.call('GET personal/comment/page', {})).list).toMatchObject([
    {
      object_type: 'answer',
      question_id: questions[0].id,
      title: questions[0].title,
      content: '<p>Thank <em>you</em>.</p>\n',
    },
  ]);
});

test('only its owner sees losses of reputation, with which the list adds up to their total', async () => {
  for (const [member, loss] of [
    [bob, -2],
    [ann, -1],
  ]) {
    const { list, other_reputation: other } = await member.call('GET personal/rank/page', {});
    const amounts = list.map(({ reputation }) => reputation);
    expect(amounts).toContain(loss);
    expect(amounts.reduce((sum, amount) => sum + amount, other)).toBe((await member.call('GET user/info')).rank);

    const seen = await site.admin.call('GET personal/rank/page', { username: member.username });
    expect(seen.list.map(({ reputation }) => reputation)).toEqual(amounts.filter((amount) => amount > 0));
    expect(seen).not.toHaveProperty('other_reputation');
  }
});

test('the picker goes by the start of a name, and leaves out oneself and the suspended; the list goes by any part', async () => {
  await site.admin.call('POST admin/user', {
    display_name: 'Zoë before 😕 after',
    email: 'z@example.org',
    password: ADMIN.password,
  });
  const suspended = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });
  expect(namesOf(await ann.call('GET user/info/search', { username: '@Mem' }))).toEqual([bob.username]);
  expect(await ann.call('GET user/info/search', { username: 'zoË' })).toMatchObject([
    { display_name: 'Zoë before 😕 after' },
  ]);
  expect(await ann.call('GET user/info/search', { username: '%' })).toEqual([]);
  expect(namesOf((await site.visitor.call('GET user/page', { query: 'ember', page_size: 2 })).list)).toEqual([
    bob.username,
    ann.username,
  ]);
  expect(namesOf(await site.visitor.call('GET user/staff', {}))).toEqual(['admin']);
});

test('the privileges say what each needs and which the member holds', async () => {
  const privileges = await ann.call('GET user/privileges');
  expect(privileges).toHaveLength(22);
  expect([privileges[0].held, privileges.at(-1)]).toEqual([
    true,
    { action: 'tag.synonym', label: 'Manage tag synonyms', rank: 5000, held: false },
  ]);
});

test('the rankings hold the last seven days: net gains, and votes cast', async () => {
  expect(await site.visitor.call('GET user/ranking')).toMatchObject({
    users_with_the_most_reputation: [
      { username: bob.username, rank: 23 },
      { username: ann.username, rank: 11 },
    ],
    users_with_the_most_vote: [
      { username: ann.username, vote_count: 2 },
      { username: bob.username, vote_count: 1 },
    ],
    staffs: [{ username: 'admin' }],
  });
  advanceClock(site, 7 * DAY);
  expect(await site.visitor.call('GET user/ranking')).toMatchObject({
    users_with_the_most_reputation: [],
    users_with_the_most_vote: [],
  });
});

test('the picker offers an exact username first, however many others have it as their name', async () => {
  const own = await newSite();
  const named = await own.addMember();
  for (const letter of 'abcde') {
    const namesake = await own.addMember();
    await namesake.call('PUT user/info', { username: `a-namesake-${letter}`, display_name: named.username });
  }
  const offered = namesOf(await own.admin.call('GET user/info/search', { username: named.username }));
  expect([offered.length, offered[0]]).toEqual([5, named.username]);
});
