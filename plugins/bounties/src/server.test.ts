import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import { inside, probe } from '#test/archives';
import { addMembers, entries } from '#test/moderation';
import {
  advanceClock,
  answer,
  ask,
  DAY,
  fieldError,
  idsOf,
  newSite,
  OPEN_SITE,
  reputationOf,
  reread,
  runSql,
  switchPlugin,
} from '#test/sites';
import { EVERYONE, MEMBERS, move, newSpace, newTeam } from '#test/spaces';
import manifest from '../plugin.json';

let site, asker, staker, helper, rival;

const give = ({ id }, amount) =>
  inside(site.visitor, 'mint', `host.reputation.add({ userId: ${id}, amount: ${amount}, reason: 'A gift' })`);
const configure = (config_fields) =>
  site.admin.attempt('PUT admin/plugin/config', { plugin_slug_name: 'bounties', config_fields });

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [asker, staker, helper, rival] = await addMembers(site, 4);
  await site.addPlugin(probe('mint', { sdk: '^0.2.0', permissions: ['reputation'] }));
  await switchPlugin(site, 'bounties', true);
  // Short, so that logins outlast the moves of the clock.
  await configure({ days: 2 });
  await give(staker, 5000);
});

const run = (member, name, { id, question_id: isAnswer }, input?) =>
  member.attempt('POST plugin/command', {
    plugin_slug_name: 'bounties',
    name,
    object_type: isAnswer ? 'answer' : 'question',
    object_id: id,
    input,
  });
const offer = (question, amount = 100, member = staker) => run(member, 'offer', question, { amount });
const notices = async (member) => (await entries(member)).flatMap(({ notice }) => notice?.message ?? []);
const page = async () => (await fetch(`${site.url}/bounties`)).text();
const reanswer = async (member, { id }) => (await member.call('GET answer/info', { id })).info;
const offered = ({ commands = [] }) => commands.map(({ name }) => name);
const untilEnded = (question) =>
  eventually(async () => expect((await reread(site.admin, question)).fields?.bounty).toBeUndefined());

async function withBounty(member = staker) {
  const question = await ask(asker);
  expect((await offer(question, 100, member)).code).toBe(200);
  return question;
}

/** What bounties have moved in a thread, as pairs of a member and an amount. */
async function paymentsIn({ id }) {
  const key = Number(id.slice(4));
  const rows = await runSql(
    site,
    `SELECT user_id, amount FROM ledger WHERE kind = 'plugin'
    AND (post_id = ${key} OR post_id IN (SELECT id FROM answers WHERE question_id = ${key})) ORDER BY id`,
  );
  return rows.map(({ userId, amount }) => [String(userId), amount]);
}

const paidTo = (member) => [
  [staker.id, -100],
  [member.id, 100],
];

test('a bounty follows its staker into the account with which they are merged', async () => {
  const [from, into] = await addMembers(site, 2);
  await give(from, 200);
  const question = await ask(from);
  await offer(question, 100, from);
  await site.admin.call('POST admin/user/merge', { user_id: from.id, into_user_id: into.id });
  const reply = await answer(helper, question);
  await eventually(async () => expect(offered(await reanswer(into, reply))).toContain('award'));
  expect(await reputationOf(into)).toBe(101);
  expect((await run(site.admin, 'cancel', question)).code).toBe(200);
  expect(await reputationOf(into)).toBe(201);
});

test('a stake is taken at once, and shows on the question, in lists, in filters and on the page', async () => {
  const [plain, question] = [await ask(asker), await ask(asker, { title: 'Is <b> & co. allowed?' })];
  expect((await offer(question)).data.message).toBe('Your bounty of 100 is open.');
  expect(await reputationOf(staker)).toBe(4901);
  expect((await reread(site.visitor, question)).fields).toEqual({ bounty: 100, bounty_ends: expect.any(String) });
  const { list } = await site.visitor.call('GET question/page', { field: ['bounty:*'] });
  expect(list).toMatchObject([{ id: question.id, fields: { bounty: 100 } }]);
  expect(idsOf(list)).not.toContain(plain.id);
  expect(await page()).toContain('Is &lt;b&gt; &amp; co. allowed?</a>');
  expect(await notices(asker)).toEqual([`${staker.username} has offered a bounty of 100 reputation on your question.`]);
});

test('an offer that cannot be made says why, and takes nothing', async () => {
  const [question, closed] = [await ask(asker), await ask(asker)];
  await site.admin.call('PUT question/status', { id: closed.id, close_type: 59, close_msg: 'Off topic' });
  const readOnly = await newSpace(site, [
    [EVERYONE, 'read'],
    [MEMBERS, 'read'],
  ]);
  const before = await reputationOf(staker);
  expect(await offer(question, 49)).toMatchObject(fieldError('amount', 'from 50 to 500'));
  expect(await offer(question, 50, rival)).toMatchObject(fieldError('amount', 'you need 51'));
  expect((await offer(closed)).msg).toContain('open for answers');
  expect((await offer(await ask(site.admin, { space: readOnly.slug }))).msg).toContain('only read');
  expect([await reputationOf(staker), (await reread(staker, question)).fields]).toEqual([before, undefined]);
  expect(await configure({ min_amount: 600 })).toMatchObject(fieldError('max_amount'));
});

test('of offers at once one is taken, and of awards at once one pays', async () => {
  const question = await ask(asker);
  const codes = async (attempts) => (await Promise.all(attempts)).map(({ code }) => code).sort();
  expect(await codes([offer(question), offer(question)])).toEqual([200, 400]);
  const answers = [await answer(helper, question), await answer(rival, question)];
  expect(await codes([...answers, ...answers].map((one) => run(staker, 'award', one)))).toEqual([200, 400, 400, 400]);
  expect([paidTo(helper), paidTo(rival)]).toContainEqual(await paymentsIn(question));
});

test("only the staker awards it, to someone else's published answer, who is told and keeps it", async () => {
  const question = await withBounty();
  const [own, deleted, good] = [
    await answer(staker, question),
    await answer(rival, question),
    await answer(helper, question),
  ];
  await rival.call('DELETE answer', { id: deleted.id });
  expect([offered(await reanswer(staker, good)), offered(await reanswer(asker, good))]).toEqual([['award'], []]);
  expect((await run(asker, 'award', good)).code).toBe(400);
  expect((await run(staker, 'award', own)).msg).toContain('your own answer');
  expect((await run(staker, 'award', deleted)).code).not.toBe(200);

  expect((await run(staker, 'award', good)).code).toBe(200);
  expect((await notices(helper))[0]).toBe('Your answer has won a bounty of 100 reputation.');
  expect(await page()).not.toContain(`${question.title}<`);
  await offer(question, 50);
  await run(staker, 'award', good);
  expect((await reanswer(site.visitor, good)).fields).toEqual({ bounty_won: 150 });
  const earned = await reputationOf(helper);
  await site.admin.call('DELETE answer', { id: good.id });
  expect(await reputationOf(helper)).toBe(earned);
});

test.each([
  ['closed', ({ id }) => site.admin.call('PUT question/status', { id, close_type: 59, close_msg: 'Off topic' })],
  ['deleted', ({ id }) => asker.call('DELETE question', { id })],
  ['turned into an article', ({ id }) => site.admin.call('PUT question/kind', { id, is_article: true })],
  ['cancelled', (question) => run(site.admin, 'cancel', question)],
])('it goes back to the staker when %s', async (word, end) => {
  const question = await withBounty();
  await end(question);
  await untilEnded(question);
  expect(await paymentsIn(question)).toEqual(paidTo(staker));
  expect((await notices(staker))[0]).toContain(word);
});

test('at its end it goes to the newly accepted answer, else to the best new one, else back', async () => {
  const vote = ({ id }, voter = asker) => voter.call('POST vote/up', { object_id: id });
  const accept = ({ id, question_id }) => asker.call('POST answer/acceptance', { question_id, answer_id: id });
  const [accepted, best, none] = [await withBounty(), await withBounty(), await ask(asker)];
  await vote(await answer(rival, accepted));
  await accept(await answer(helper, accepted));

  const [own, better] = [await answer(staker, best), await answer(rival, best)];
  for (const one of [own, better]) for (const voter of [asker, site.admin]) await vote(one, voter);
  await vote(await answer(helper, best));
  await accept(own);

  const old = await answer(helper, none);
  await vote(old);
  await accept(old);
  await offer(none);
  await answer(rival, none);

  await advanceClock(site, DAY);
  await eventually(async () => expect((await notices(staker))[0]).toContain('ends in a day'));
  await advanceClock(site, DAY);
  for (const question of [accepted, best, none]) await untilEnded(question);
  expect(await Promise.all([accepted, best, none].map(paymentsIn))).toEqual([helper, rival, staker].map(paidTo));
  expect(await notices(staker)).toContain(`Your bounty of 100 has ended, and went to the answer by ${rival.username}.`);
});

test('a bounty that is moved to a restricted space leaves the page, and can still be awarded there', async () => {
  const question = await withBounty();
  const good = await answer(helper, question);
  expect(await page()).toContain(`${question.title}<`);
  await move(site.admin, question, await newTeam(site, staker, helper));
  expect(await page()).not.toContain(question.title);
  await run(staker, 'award', good);
  expect(await paymentsIn(question)).toEqual(paidTo(helper));
});

test('what ended or changed while it was off is settled once, even against an award, and check stays sound', async () => {
  const [leaver, ghost] = await addMembers(site, 2);
  await give(leaver, 100);
  const [orphaned, deleted, haunted] = [await withBounty(leaver), await withBounty(), await withBounty()];
  await asker.call('POST vote/up', { object_id: (await answer(ghost, haunted)).id });
  const raced = [await withBounty(), await withBounty(), await withBounty()];
  const answers = await Promise.all(raced.map((question) => answer(helper, question)));

  await switchPlugin(site, 'bounties', false);
  await asker.call('DELETE question', { id: deleted.id });
  for (const { id } of [leaver, ghost])
    await site.admin.call('PUT admin/user/status', { user_id: id, status: 'deleted' });
  await advanceClock(site, 3 * DAY);
  await switchPlugin(site, 'bounties', true);
  await Promise.all(answers.map((one) => run(staker, 'award', one)));

  for (const question of [orphaned, deleted, haunted, ...raced]) await untilEnded(question);
  expect(await paymentsIn(orphaned)).toEqual([[leaver.id, -100]]);
  for (const question of [deleted, haunted]) expect(await paymentsIn(question)).toEqual(paidTo(staker));
  for (const question of raced) expect([paidTo(helper), paidTo(staker)]).toContainEqual(await paymentsIn(question));
  expect(await page()).toContain('No bounty is open');
  expect((await site.run('check')).code).toBe(0);
});

test('staking votes that are then taken back and cast again makes no reputation', async () => {
  const [fred, friend] = await addMembers(site, 2);
  const posts = [];
  while (posts.length < 5) posts.push(await ask(fred));
  const vote = async (cancel) => {
    for (const { id } of posts) await friend.call('POST vote/up', { object_id: id, is_cancel: cancel });
    return reputationOf(fred);
  };
  await vote(false);
  await offer(posts[0], 50, fred);
  expect([await vote(true), await vote(false), await vote(true)]).toEqual([1, 1, 1]);
  await run(site.admin, 'cancel', posts[0]);
  expect([await reputationOf(fred), await vote(false)]).toEqual([1, 51]);

  // Nor does a stake keep down-votes off.
  await offer(posts[1], 50, fred);
  for (const { id } of posts.slice(2)) await site.admin.call('POST vote/down', { object_id: id });
  await site.admin.call('POST vote/down', { object_id: posts[2].id, is_cancel: true });
  expect(await reputationOf(fred)).toBe(1);
  await run(site.admin, 'cancel', posts[1]);
  expect(await reputationOf(fred)).toBe(47);
});

test('a question that was closed while the plugin was off gives its bounty back when that is enabled', async () => {
  const question = await withBounty();
  await switchPlugin(site, 'bounties', false);
  await site.admin.call('PUT question/status', { id: question.id, close_type: 59, close_msg: 'Off topic' });
  await switchPlugin(site, 'bounties', true);
  await untilEnded(question);
});

for (const check of conformanceSuite(manifest, { privacy: true })) test(check.name, () => check.run(site));
