import { keyOf } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { inside, probe, remove, stateOf } from '#test/archives';
import { addEchoConnector } from '#test/echo-connector';
import { decoded, openMailbox } from '#test/mailbox';
import { addMembers, entries } from '#test/moderation';
import {
  advanceClock,
  answer,
  ask,
  DAY,
  HOUR,
  newSite,
  OPEN_SITE,
  reputationOf,
  runSql,
  testOnSqlite,
} from '#test/sites';
import { move, newGroup, newTeam, setMembers } from '#test/spaces';

const EVENTS = ['activated', 'suspended', 'unsuspended', 'role_changed', 'logged_in', 'regrouped'];

const CLUB = probe('club', {
  sdk: '^0.2.0',
  name: 'name',
  permissions: ['members', 'groups', 'notify', 'reputation'],
  files: {
    'locales/en_US.json': JSON.stringify({ name: 'The club', prize: 'Prize for {{what}}' }),
    'locales/zh_CN.json': JSON.stringify({ name: '俱乐部', prize: '{{what}}奖' }),
  },
});

let site, mailbox, echo, ann, bob;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [ann, bob] = await addMembers(site, 2);
  mailbox = await openMailbox(site);
  await site.addPlugin(CLUB);
  await site.addPlugin(
    probe('ear', {
      sdk: '^0.2.0',
      permissions: ['notify', 'restricted'],
      events: [...EVENTS.map((name) => `member.${name}`), 'group.created'],
      server: 'onEvents: (events) => void (globalThis.heard ??= []).push(...events)',
    }),
  );
});

const host = (method, ...given) => inside(site.visitor, 'club', `host.${method}(...${JSON.stringify(given)})`);
const idOf = ({ id }) => Number(id);
const prize = (what) => ({ key: 'prize', values: { what } });
const notices = async (member) => (await entries(member)).flatMap(({ notice }) => notice ?? []);
const inChinese = async (client, name, input) =>
  (await client.attempt(name, input, { headers: { 'Accept-Language': 'zh-CN' } })).data;
const setStatus = ({ id }, status, more = {}) =>
  site.admin.call('PUT admin/user/status', { user_id: id, status, ...more });

/** Takes the events that have come since the last time, which must be just these. */
async function expectHeard(...expected) {
  await eventually(async () => expect(await inside(site.visitor, 'ear', 'globalThis.heard')).toMatchObject(expected));
  await inside(site.visitor, 'ear', 'globalThis.heard = []');
}

describe('events', () => {
  const about = (member, name, more = {}) => ({ name: `member.${name}`, userId: idOf(member), ...more });

  test("tell of logins, and of each change of an account's standing once", async () => {
    const member = await site.addMember();
    await expectHeard(about(member, 'activated'), about(member, 'logged_in'));
    await site.admin.call('PUT admin/user/role', { user_id: member.id, role_id: 3 });
    await setStatus(member, 'normal');
    await setStatus(member, 'suspended');
    await setStatus(member, 'suspended', { suspend_until: Math.ceil((Date.now() + HOUR) / 1000) });
    await expectHeard(about(member, 'role_changed'), about(member, 'suspended'));
    await advanceClock(site, 2 * HOUR);
    await expectHeard(about(member, 'activated'), about(member, 'unsuspended'));
  });

  test('call a member activated only when both verified and approved', async () => {
    const login = await site.admin.call('GET admin/siteinfo/login');
    await site.admin.call('PUT admin/siteinfo/login', {
      ...login,
      approve_new_members: true,
      require_email_verification: false,
    });
    const member = await site.visitor.call('POST user/register/email', {
      name: 'waits',
      e_mail: 'w@example.org',
      pass: ADMIN.password,
    });
    await expectHeard(about(member, 'logged_in'));
    const [{ review_id }] = (await site.admin.call('GET review/pending/user/page', {})).list;
    await site.admin.call('PUT review/pending/user', { review_id, status: 'approve' });
    await expectHeard(about(member, 'activated'));
    await site.admin.call('PUT admin/siteinfo/login', login);
  });

  test('tell of a new group, and of joining and leaving it by any way', async () => {
    const group = await newGroup(site, [ann], { joining: 'open' });
    const groupId = idOf(group);
    for (const join of [true, true, false]) await bob.call('PUT group/membership', { group_id: group.id, join });
    await host('groups.add', groupId, [idOf(ann), idOf(bob)]);
    await setMembers(site, group, [], [ann]);
    const moved = (member, isMember, more?) => about(member, 'regrouped', { groupId, isMember, ...more });
    await expectHeard(
      { name: 'group.created', groupId },
      moved(ann, true),
      moved(bob, true),
      moved(bob, false),
      moved(bob, true, { via: ['club'] }),
      moved(ann, false),
    );
  });
});

test('members are read and found, without deleted accounts, and groups changed in the name of the plugin', async () => {
  const gone = await site.addMember();
  await setStatus(gone, 'deleted');
  const group = await newGroup(site);
  const groupId = idOf(group);
  await host('groups.add', groupId, [ann, bob, gone, { id: 9999 }].map(idOf));
  await host('groups.remove', groupId, [idOf(bob)]);

  expect(await host('members.get', [gone, ann, { id: 9999 }].map(idOf))).toMatchObject([
    {
      username: ann.username,
      email: ann.email,
      status: 'active',
      isBot: false,
      language: 'en_US',
      groupIds: [groupId],
    },
  ]);
  const names = async (query) => (await host('members.find', query)).map(({ username }) => username);
  expect(await names({ groupId })).toEqual([ann.username]);
  expect(await names({ email: bob.email.toUpperCase() })).toEqual([bob.username]);
  expect(await names({ groupId: 3, limit: 1 })).toEqual([site.admin.username]);
  expect(await names({ orderBy: 'newest', limit: 1 })).toEqual(['waits']);
  expect(await host('members.find', { username: 'Club-Bot' })).toMatchObject([{ isBot: true }]);
  expect(await host('groups.list')).toContainEqual({
    id: groupId,
    handle: group.handle,
    name: group.name,
    isBuiltIn: false,
  });

  const { list } = await site.admin.call('GET admin/audit/page', { area: 'groups' });
  expect(list[0]).toMatchObject({
    action: 'groups.member_removed',
    actor: { display_name: 'The club' },
    user: { id: bob.id },
  });
  expect((await host('groups.add', 3, [idOf(ann)])).error).toContain('built-in');
  expect((await host('groups.add', 9999, [idOf(ann)])).error).toContain('no group');
});

describe('a notice', () => {
  test("comes once for a key, in each member's language, and by mail to those who want that", async () => {
    const [chinese, quiet] = await addMembers(site, 2);
    await chinese.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'default' });
    await quiet.call('PUT user/notification/config', { inbox: { key: 'email', enable: false } });
    const notice = { to: [quiet, chinese, chinese].map(idOf), message: prize('<b>'), path: '/club', key: 'once' };
    await Promise.all([host('notify', notice), host('notify', notice)]);

    expect(await notices(quiet)).toEqual([{ from: 'The club', message: 'Prize for <b>', path: '/club' }]);
    expect((await inChinese(chinese, 'GET notification/page', { type: 'inbox' })).list).toMatchObject([
      { notice: { message: '<b>奖' } },
    ]);
    expect((await quiet.call('GET notification/status')).inbox).toBe(1);
    const { subject, html } = decoded((await mailbox.next(chinese.email)).text);
    expect(subject).toContain('俱乐部');
    expect(html).not.toContain('<b>');
    expect(html).toContain(`${site.url}/club`);
    await eventually(async () =>
      expect(await runSql(site, "SELECT id FROM jobs WHERE queue = 'notice-mail'")).toEqual([]),
    );
    expect(mailbox.mails.filter(({ to }) => [chinese.email, quiet.email].includes(to))).toEqual([]);
  });

  test('about a post is only for those who may read it, then and later', async () => {
    const team = await newTeam(site, ann);
    const [moved, deleted, secret] = [await ask(ann), await ask(ann), await ask(ann, { space: team.slug })];
    const about = ({ id }, message) => ({ to: [ann, bob].map(idOf), message, postId: keyOf('question', id) });
    await host('notify', about(moved, 'Moved'));
    await host('notify', about(deleted, 'Deleted'));
    await host('notify', about(secret, 'Not allowed'));
    await inside(site.visitor, 'ear', `host.notify(${JSON.stringify(about(secret, 'Secret'))})`);
    expect((await entries(bob)).map(({ object_info }) => object_info.title)).toEqual([deleted.title, moved.title]);

    await move(site.admin, moved, team);
    await site.admin.call('DELETE question', { id: deleted.id });
    expect((await notices(ann)).map(({ message }) => message)).toEqual(['Secret', 'Deleted', 'Moved']);
    expect(await notices(bob)).toMatchObject([{ message: expect.stringContaining('no longer read') }]);
    expect(JSON.stringify(await entries(bob))).not.toContain('Deleted');
  });

  test('is dropped after 50 in a day, and not mailed after 10, which the admin is told', async () => {
    const member = await site.addMember();
    const flood = `host.batch((batch) => { for (let n = 0; n < 60; n += 1) batch.notify({ to: [${member.id}], message: 'Spam' }); })`;
    expect(await inside(site.visitor, 'club', flood)).toBe(true);
    expect(await notices(member)).toHaveLength(50);
    expect(await runSql(site, `SELECT id FROM post_mails WHERE user_id = ${member.id}`)).toHaveLength(10);
    expect((await stateOf(site, 'club')).status).toBe('failing');
    await advanceClock(site, DAY);
    await host('notify', { to: [idOf(member)], message: 'Next day' });
    expect(await notices(member)).toHaveLength(51);
  });
});

describe('reputation', () => {
  const add = (member, amount, more = {}) =>
    host('reputation.add', { userId: idOf(member), amount, reason: prize('x'), ...more });
  const listOf = async (member, reader = member) =>
    (await reader.call('GET personal/rank/page', { username: member.username })).list;

  test('moves past the daily cap without using it up, and stays when its post goes', async () => {
    const member = await site.addMember();
    const question = await ask(ann);
    const reply = await answer(member, question);
    expect(await add(member, 500, { postId: keyOf('answer', reply.id) })).toBe(true);
    await ann.call('POST vote/up', { object_id: reply.id });
    expect(await reputationOf(member)).toBe(511);
    expect(await listOf(member, bob)).toMatchObject([
      { reputation: 10 },
      { reputation: 500, rank_type: 'Prize for x', title: question.title },
    ]);

    await ann.call('POST answer/acceptance', { question_id: question.id, answer_id: reply.id });
    await ann.call('POST answer/acceptance', { question_id: question.id });
    await ann.call('POST vote/up', { object_id: reply.id, is_cancel: true });
    await site.admin.call('DELETE answer', { id: reply.id });
    expect(await reputationOf(member)).toBe(501);
    expect(await listOf(member, bob)).toMatchObject([{ reputation: 500, rank_type: 'From a plugin' }]);
  });

  test('is taken whole or not at all, and is listed without a post too', async () => {
    const member = await site.addMember();
    await add(member, 10);
    expect((await Promise.all([add(member, -6), add(member, -6)])).sort()).toEqual([false, true]);
    expect([await add({ id: 9999 }, 1), await add(member, 1, { postId: 9999 })]).toEqual([false, false]);
    expect(await inChinese(member, 'GET personal/rank/page', { username: member.username })).toMatchObject({
      list: [-6, 10].map((reputation) => ({ reputation, rank_type: 'x奖', title: '俱乐部' })),
      other_reputation: 1,
    });
    expect((await site.run('check', '--repair')).code).toBe(0);
    expect(await reputationOf(member)).toBe(5);
  });

  test('and notices read as they did once their plugin is gone', async () => {
    const member = await site.addMember();
    await add(member, 3);
    await host('notify', { to: [idOf(member)], message: prize('y'), path: '/club' });
    await remove(site, 'club');
    expect(await listOf(member)).toMatchObject([{ rank_type: 'Prize for x' }]);
    expect(await notices(member)).toEqual([{ from: 'The club', message: 'Prize for y', path: '' }]);
  });

  testOnSqlite('cannot be changed while a user center owns it', async () => {
    await site.addPlugin(CLUB);
    echo = await addEchoConnector(site);
    await echo.configure({ ownsReputation: true, keepsLocalAccounts: true });
    expect((await add(ann, 1)).error).toContain('"Echo" owns reputation');
  });
});

testOnSqlite("a user center's change of a role is announced too", async () => {
  await echo.configure({ keepsLocalAccounts: true });
  const enter = (more) => echo.logIn({ externalId: 'eve', displayName: 'Eve', ...more }, 'user-center/login/redirect');
  const { client } = await enter({});
  const userId = idOf(await client.call('GET user/info'));
  await enter({ role: 'moderator' });
  await eventually(async () =>
    expect(await inside(site.visitor, 'ear', 'globalThis.heard')).toContainEqual(
      expect.objectContaining({ name: 'member.role_changed', userId }),
    ),
  );
});
