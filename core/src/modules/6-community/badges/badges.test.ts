import { parseId } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { addMembers, entries, flag } from '#test/moderation';
import { answer, ask, comment, editOf, idsOf, newSite, OPEN_SITE, reputationOf } from '#test/sites';
import { runSql, setThresholds } from '#test/sites';

let site;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await setThresholds(site, { 'question.edit_without_review': 1000 });
});

const badgesOf = async ({ username }) =>
  (await site.visitor.call('GET badge/user/awards', { username })).list
    .map(({ name, earned_count: count }) => (count > 1 ? `${name} ×${count}` : name))
    .sort();
const badgeNamed = async (name) => (await site.admin.call('GET admin/badges', { q: name })).list[0];
const settled = () =>
  eventually(async () => expect(await runSql(site, "SELECT id FROM jobs WHERE queue LIKE 'events:%'")).toEqual([]));
const vote = (voter, direction, post) =>
  voter.call(`POST vote/${direction}`, { object_id: post.id ?? post.comment_id });
const accept = (asker, question, reply) =>
  asker.call('POST answer/acceptance', { question_id: question.id, answer_id: reply.id });
const open = (question, share) => fetch(`${site.url}/questions/${question.id}?share=${share}`);

test('there are fourteen, in three groups', async () => {
  const groups = await site.visitor.call('GET badges');
  expect(groups.map(({ group_name: name, badges }) => [name, badges.map(({ level }) => level).join('')])).toEqual([
    ['Getting Started', '1111111'],
    ['Community', '1'],
    ['Posting', '123123'],
  ]);
});

test.each([
  ['writing a bio', (actor) => actor.call('PUT user/info', { bio: 'A potter.' }), ['Autobiographer'], []],
  ['saving a profile without one', (actor) => actor.call('PUT user/info', { bio: ' ', location: 'Here' }), [], []],
  [
    'editing one’s own answer',
    async (actor, question) =>
      actor.call('PUT answer', { id: (await answer(actor, question)).id, content: 'Edited text.' }),
    ['Editor'],
    [],
  ],
  [
    'an approved suggestion',
    async (actor, question) => {
      await actor.call('PUT question', editOf(question, { content: 'Suggested.' }));
      const { id } = (await site.admin.call('GET revisions/unreviewed', {})).list[0].unreviewed_info;
      await site.admin.call('PUT revisions/audit', { id, operation: 'approve' });
    },
    ['Editor'],
    [],
  ],
  [
    'a suggestion that waits',
    (actor, question) => actor.call('PUT question', editOf(question, { content: 'Waiting.' })),
    [],
    [],
  ],
  ['flagging', (actor, question) => flag(site, actor, question), ['First Flag'], []],
  [
    'voting up twice',
    async (actor, question, owner) => [await vote(actor, 'up', question), await vote(actor, 'up', await ask(owner))],
    ['First Upvote'],
    [],
  ],
  [
    'voting a comment up',
    async (actor, question, owner) => vote(actor, 'up', await comment(owner, question)),
    ['First Upvote'],
    [],
  ],
  ['voting down', (actor, question) => vote(actor, 'down', question), [], []],
  [
    'reacting',
    (actor, { id }) => actor.call('PUT meta/reaction', { object_id: id, emoji: 'smile', reaction: 'activate' }),
    ['First Reaction'],
    [],
  ],
  ['a shared link being opened', (actor, question) => open(question, actor.username), ['First Share'], []],
  ['a shared link to nothing', (actor) => open({ id: '10010000000099999' }, actor.username), [], []],
  [
    'an accepted answer',
    async (actor, question, owner) => accept(owner, question, await answer(actor, question)),
    ['Solved'],
    ['Scholar'],
  ],
  [
    'an accepted self-answer',
    async (_, question, owner) => accept(owner, question, await answer(owner, question)),
    [],
    ['Scholar', 'Solved'],
  ],
])('who earns what for %s', async (_, act, forActor, forOwner) => {
  const [actor, owner] = await addMembers(site, 2);
  await act(actor, await ask(owner), owner);
  await settled();
  expect([await badgesOf(actor), await badgesOf(owner)]).toEqual([forActor, forOwner]);
});

test.each(['Question', 'Answer'])(
  'a net score of 10, 25 and 50 earns the %s badges, once per post and for good',
  async (type) => {
    const [author, up, down] = await addMembers(site, 3);
    const post = async () => (type === 'Question' ? ask(author) : answer(author, await ask(site.admin)));
    const earned = async (score) => {
      const scored = await post();
      await runSql(site, `UPDATE ${type.toLowerCase()}s SET score = ${score} WHERE id = ${parseId(scored.id).id}`);
      await vote(down, 'down', scored);
      await vote(up, 'up', scored);
      await settled();
      await vote(up, 'down', scored);
      await settled();
      return (await badgesOf(author)).map((name) => name.replace(` ${type}`, ''));
    };
    expect([
      await earned(9),
      await earned(10),
      await earned(24),
      await earned(25),
      await earned(49),
      await earned(50),
    ]).toEqual([
      [],
      ['Nice'],
      ['Nice ×2'],
      ['Good', 'Nice ×3'],
      ['Good ×2', 'Nice ×4'],
      ['Good ×3', 'Great', 'Nice ×5'],
    ]);
    expect(await badgesOf(up)).toEqual(['First Upvote']);
  },
);

test('each award is announced, oldest first, until its notification is read', async () => {
  const member = await site.addMember();
  const question = await ask(site.admin);
  await flag(site, member, question);
  await vote(member, 'up', question);
  await settled();
  const announced = [];
  for (let alert; (alert = (await member.call('GET notification/status')).badge_award);) {
    announced.push(alert.name);
    await member.call('PUT notification/read/state', { id: alert.notification_id });
  }
  expect([announced, await reputationOf(member)]).toEqual([['First Flag', 'First Upvote'], 1]);
});

test('an award names its post only while that is on show, and never what was flagged', async () => {
  const member = await site.addMember();
  const question = await ask(member);
  await member.call('PUT question', editOf(question, { content: 'Edited.' }));
  await flag(site, member, question);
  await settled();
  const titleOn = async (name) =>
    (
      await site.visitor.call('GET badge/awards/page', {
        badge_id: (await badgeNamed(name)).id,
        username: member.username,
      })
    ).list.map((award) => award.url_title);
  expect([await titleOn('Editor'), await titleOn('First Flag')]).toEqual([[question.title], ['']]);
  await site.admin.call('PUT question/operation', { id: question.id, operation: 'hide' });
  expect(await titleOn('Editor')).toEqual(['']);
});

test('an inactive badge is neither awarded nor shown, and its awards return with it', async () => {
  const [early, late] = await addMembers(site, 2);
  const { id } = await badgeNamed('autobio');
  const describe = (member) => member.call('PUT user/info', { bio: 'Hello.' }).then(settled);
  await describe(early);
  await site.admin.call('PUT admin/badge/status', { id, status: 'inactive' });
  await describe(late);
  expect([
    await badgesOf(early),
    await entries(early, 'achievement'),
    (await site.visitor.attempt('GET badge', { id })).code,
  ]).toEqual([[], [], 400]);
  expect(await early.call('GET notification/status')).toMatchObject({ achievement: 0, badge_award: null });
  expect(idsOf((await site.admin.call('GET admin/badges', { status: 'inactive' })).list)).toEqual([id]);

  await site.admin.call('PUT admin/badge/status', { id, status: 'active' });
  expect([await badgesOf(early), await badgesOf(late), (await badgeNamed(`badge:${id}`)).status]).toEqual([
    ['Autobiographer'],
    [],
    'active',
  ]);
});
