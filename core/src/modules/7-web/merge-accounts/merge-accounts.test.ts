import { ROLE_IDS } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { inside, probe } from '#test/archives';
import { addEchoConnector } from '#test/echo-connector';
import { addApp } from '#test/factors';
import { addMembers, entries } from '#test/moderation';
import {
  advanceClock,
  answer,
  ask,
  comment,
  HOUR,
  newSite,
  OPEN_SITE,
  reputationOf,
  reread,
  runSql,
  setThresholds,
  switchPlugin,
  testOnSqlite,
  withToken,
} from '#test/sites';
import { newGroup } from '#test/spaces';
import { MEMBER_COLUMNS } from './move-rows';

let site, echo;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await setThresholds(site);
  echo = await addEchoConnector(site);
  await site.addPlugin(
    probe('notebook', {
      sdk: '^0.2.0',
      permissions: ['storage'],
      collections: { notes: {} },
      server: `privacy: { mergeMember: (merge, host) => host.collection('notes').put(String(merge.userId), merge) }`,
    }),
  );
});

const pairOf = (from, into) => ({ user_id: from.id, into_user_id: into.id });
const merge = (from, into) => site.admin.attempt('POST admin/user/merge', pairOf(from, into));
const vote = (voter, post, way = 'up', is_cancel = false) =>
  voter.call(`POST vote/${way}`, { object_id: post.id, is_cancel });
const managed = ({ id }) => site.admin.call('GET admin/user', { user_id: id });
const scoreOf = async (question) => (await reread(site.admin, question)).vote_count;

describe('after a merge', () => {
  let from, into, other, token, group, own, kept, both, single, mention, article, ledger;

  beforeAll(async () => {
    [from, into, other] = await addMembers(site, 3);
    [own, kept, both, single] = [await ask(from), await ask(into), await ask(other), await ask(other)];
    const [accepted, deleted] = [await answer(from, kept), await answer(other, own)];
    await into.call('POST answer/acceptance', { question_id: kept.id, answer_id: accepted.id });
    const remark = await comment(other, own);
    for (const member of [from, into]) {
      for (const post of [both, deleted, { id: remark.comment_id }]) await vote(member, post);
      await member.call('POST collection/switch', { object_id: both.id, group_id: '0', bookmark: true });
      await member.call('POST follow', { object_id: both.id, is_cancel: false });
      await member.call('PUT meta/reaction', { object_id: both.id, emoji: 'heart', reaction: 'activate' });
    }
    await site.admin.call('DELETE answer', { id: deleted.id });
    for (const [voter, post] of [
      [from, single],
      [from, kept],
      [into, own],
      [other, own],
    ])
      await vote(voter, post);
    mention = await ask(other, { content: `Ask @${from.username}, or see [this](/users/${from.username}).` });
    article = await ask(other);
    await runSql(
      site,
      `UPDATE questions SET named_editors = '{"userIds":[${from.id},${into.id}],"groupIds":[]}' WHERE id = ${Number(article.id.slice(4))}`,
    );
    group = await newGroup(site, [from]);
    token = await withToken(from, 'read');
    await echo.link(from, { externalId: 'from' });
    await eventually(async () => expect((await entries(from)).length).toBeGreaterThan(3));
    await switchPlugin(site, 'notebook', true);
    await inside(site.admin, 'notebook', `host.collection('notes').put('0', {})`);
    await switchPlugin(site, 'notebook', false);

    expect(await site.admin.call('POST admin/user/merge/preview', pairOf(from, into))).toMatchObject({
      ...{ questions: 1, answers: 1, comments: 0, votes: 5, dropped_votes: 5 },
      e_mail: into.email,
      is_unproven: false,
    });
    ledger = await runSql(site, 'SELECT * FROM ledger ORDER BY id');
    expect((await merge(from, into)).code).toBe(200);
  });

  test('one person has one vote on a post, and earns nothing from their own', async () => {
    expect(await Promise.all([own, kept, both, single].map(scoreOf))).toEqual([1, 0, 1, 1]);
    expect([await reputationOf(into), await reputationOf(other), (await managed(from)).rank]).toEqual([11, 31, 0]);
    expect((await runSql(site, 'SELECT * FROM ledger ORDER BY id')).slice(0, ledger.length)).toEqual(ledger);
  });

  test('a vote by or for the closed account can still be taken back', async () => {
    await vote(into, single, 'up', true);
    await vote(other, own, 'up', true);
    expect([await reputationOf(into), await reputationOf(other)]).toEqual([1, 21]);
  });

  test('the kept account has the posts, the groups and the providers', async () => {
    expect((await reread(other, own)).user_info.id).toBe(into.id);
    expect(await reread(other, kept)).toMatchObject({ accepted_answer_id: expect.stringMatching(/^1002/) });
    expect(await reread(into, both)).toMatchObject({ collection_count: 1, collected: true, is_followed: true });
    expect((await into.call('GET group/page', { mine: true })).list.map(({ id }) => id)).toContain(group.id);
    expect((await echo.logIn({ externalId: 'from' })).user.id).toBe(into.id);
    const [{ namedEditors }] = await runSql(
      site,
      'SELECT named_editors FROM questions WHERE named_editors IS NOT NULL',
    );
    expect(JSON.parse(namedEditors).userIds).toEqual([Number(into.id)]);
  });

  test('only the ledger and the audit log still name the closed account, and every total is right', async () => {
    const others = MEMBER_COLUMNS.filter((name) => !/^(ledger|audit_entries|reputations)\./.test(name));
    const selects = others.map(
      (name) => `SELECT '${name}' AS name FROM ${name.split('.')[0]} WHERE ${name} = ${from.id}`,
    );
    expect(await runSql(site, selects.join(' UNION '))).toEqual([]);
    expect(await site.run('check')).toMatchObject({ code: 0 });
  });

  test('its logins and tokens have ended', async () => {
    for (const client of [from, token]) expect(await client.call('GET user/info')).toBeNull();
    expect(
      (await site.visitor.attempt('POST user/login/email', { e_mail: from.email, pass: ADMIN.password })).code,
    ).toBe(400);
  });

  test('its mentions and its profile lead to the kept one', async () => {
    const links = async (post) => (await reread(other, post)).html.match(/\/users\/[\w-]+/g);
    const path = `/users/${into.username}`;
    await eventually(async () => expect(await links(mention)).toEqual([path, path]));
    expect(await links(await ask(other, { content: `Is @${from.username} still here?` }))).toEqual([path]);
    const { status, headers } = await fetch(`${site.url}/users/${from.username}/answers`, { redirect: 'manual' });
    expect([status, headers.get('location')]).toEqual([301, `${path}/answers`]);
  });

  test('a plugin that was off hears of it', async () => {
    await switchPlugin(site, 'notebook', true);
    await eventually(async () =>
      expect(await inside(site.admin, 'notebook', `host.collection('notes').get('${from.id}')`)).toEqual({
        userId: Number(from.id),
        intoUserId: Number(into.id),
      }),
    );
  });

  test('erasing the kept account erases the closed one too', async () => {
    await site.admin.call('POST admin/user/erase', { user_id: into.id });
    expect(await managed(from)).toMatchObject({
      is_erased: true,
      username: expect.not.stringContaining(from.username),
    });
  });
});

test('an account without an address gets the other’s, with its password, its second factor and its role', async () => {
  const [from, into] = await addMembers(site, 2);
  await addApp(site, from);
  await site.admin.call('PUT admin/user/role', { user_id: from.id, role_id: ROLE_IDS.moderator });
  await runSql(site, `UPDATE users SET email = NULL, email_key = NULL, password_hash = NULL WHERE id = ${into.id}`);
  await merge(from, into);
  expect(await managed(into)).toMatchObject({
    e_mail: from.email,
    has_second_factor: true,
    rank: 1,
    role_id: ROLE_IDS.moderator,
  });
  const login = await site.visitor.attempt('POST user/login/email', { e_mail: from.email, pass: ADMIN.password });
  expect(login.data).toHaveProperty('ticket');
});

test('a preview warns of an address that nobody has proved', async () => {
  const [from, into] = await addMembers(site, 2);
  await runSql(site, `UPDATE users SET address_unproven = true WHERE id = ${into.id}`);
  expect(await site.admin.call('POST admin/user/merge/preview', pairOf(from, into))).toMatchObject({
    is_unproven: true,
  });
});

test('surplus votes beyond the first batch are taken back by a job', async () => {
  const [from, into, other] = await addMembers(site, 3);
  const postId = Number((await ask(other)).id.slice(4));
  const numbers = 'WITH RECURSIVE numbers (n) AS (SELECT 9001 UNION ALL SELECT n + 1 FROM numbers WHERE n < 9150)';
  for (const statement of [
    `posts (id, type, excerpt, html, markdown) ${numbers} SELECT n, 'comment', '', '', '' FROM numbers`,
    `comments (id, post_id, question_id, author_id, status, score, created_at)
      ${numbers} SELECT n, ${postId}, ${postId}, ${other.id}, 'normal', 2, 0 FROM numbers`,
    `votes (object_type, object_id, user_id, value, created_at)
      ${numbers} SELECT 'comment', n, id, 1, 0 FROM numbers, users WHERE id IN (${from.id}, ${into.id})`,
  ])
    await runSql(site, `INSERT INTO ${statement}`);
  await merge(from, into);
  await eventually(async () =>
    expect(await runSql(site, 'SELECT DISTINCT score FROM comments WHERE id > 9000')).toEqual([{ score: 1 }]),
  );
});

testOnSqlite('every column that names a member has its rule', async () => {
  const columns = await runSql(
    site,
    `SELECT t.name || '.' || c.name AS name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
      WHERE t.type = 'table' AND (c.name LIKE '%user_id' OR c.name IN ('author_id', 'actor_id', 'member_id')
        OR c.name IN (SELECT "from" FROM pragma_foreign_key_list(t.name) WHERE "table" = 'users'))`,
  );
  expect(columns.length).toBeGreaterThan(30);
  expect(columns.filter(({ name }) => !MEMBER_COLUMNS.includes(name))).toEqual([]);
});

test('a merge waits for an import to finish', async () => {
  const [from, into] = await addMembers(site, 2);
  await runSql(
    site,
    "INSERT INTO imports (source, digest, post_base, user_base, cursors, report) VALUES ('A forum', '', 0, 0, '{}', '{}')",
  );
  expect((await merge(from, into)).msg).toContain('An import is unfinished');
  await runSql(site, 'UPDATE imports SET finished_at = 1');
  expect((await merge(from, into)).code).toBe(200);
});

test('what makes no sense is refused, and so is an old login', async () => {
  const [member, bot, gone, provisioned] = await addMembers(site, 4);
  await runSql(site, `UPDATE users SET bot_of = 'notebook' WHERE id = ${bot.id}`);
  await runSql(
    site,
    `INSERT INTO provisioned_accounts (user_id, plugin, granted_role) VALUES (${provisioned.id}, 'scim', 'user')`,
  );
  await site.admin.call('PUT admin/user/status', { user_id: gone.id, status: 'deleted' });
  for (const [from, into] of [
    [member, member],
    [site.admin, member],
    [bot, member],
    [member, bot],
    [provisioned, member],
  ])
    expect(await merge(from, into)).toMatchObject({ reason: 'error.user.cannot_merge' });
  for (const [from, into] of [
    [gone, member],
    [member, gone],
    [member, { id: '9'.repeat(20) }],
  ])
    expect(await merge(from, into)).toMatchObject({ reason: 'error.user.not_found' });

  advanceClock(site, HOUR);
  expect(await merge(member, provisioned)).toMatchObject({ reason: 'error.login.again' });
});
