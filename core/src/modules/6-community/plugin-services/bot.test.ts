import { ADMIN, eventually } from '@askloom/sdk/testing';
import { inside, probe, remove, stateOf } from '#test/archives';
import { delivered } from '#test/moderation';
import { advanceClock, ask, editOf, MINUTE, newSite, reputationOf, reread, runSql, switchPlugin } from '#test/sites';
import { newTeam } from '#test/spaces';

let site, member, question, bot;

const plugin = (slug, permissions, more = {}) => probe(slug, { sdk: '^0.2.0', permissions, ...more });
const HELPER = plugin('helper', ['bot', 'content'], { name: 'Friendly helper' });

beforeAll(async () => {
  site = await newSite({ env: { RATE_LIMITS: 'on' } });
  member = await site.addMember();
  question = await ask(await site.addMember('moderator'));
  await site.addPlugin(HELPER);
  await site.addPlugin(plugin('sheriff-bot', ['bot', 'moderate', 'restricted']));
});

const account = (slug = 'helper') => inside(site.visitor, slug, 'host.bot.account()');
const callAs = (slug) => (name, input) =>
  inside(site.visitor, slug, `host.bot.call('${name}', ${JSON.stringify(input)})`);
const [call, moderate] = [callAs('helper'), callAs('sheriff-bot')];
const setStatus = (status) => site.admin.attempt('PUT admin/user/status', { user_id: String(bot.id), status });

test('first uses at once make one account, which is named after the plugin and is no new member', async () => {
  const countMembers = async () => (await site.admin.call('GET admin/dashboard')).user_count;
  const before = await countMembers();
  const accounts = await Promise.all([account(), account(), account()]);
  [bot] = accounts;
  expect(bot).toMatchObject({ username: 'helper-bot', displayName: 'Friendly helper', role: 'user' });
  expect(accounts).toEqual([bot, bot, bot]);
  expect(await countMembers()).toBe(before);
  expect((await account('sheriff-bot')).username).toBe('sheriff-bot');
});

test('it takes part without reputation or captcha, past the rules for newcomers, and is marked as a bot', async () => {
  await switchPlugin(site, 'reviewer-rules', true);
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'reviewer-rules',
    config_fields: { first_posts: 3 },
  });
  await switchPlugin(site, 'captcha-image', true);
  const content = Array.from({ length: 12 }, (_, n) => `https://example.org/${n}`).join(' ');
  for (const title of ['First from the bot', 'Second from the bot']) {
    const asked = await call('POST question', { title, content, tags: [{ slug_name: 'brand-new' }] });
    expect((await reread(site.visitor, asked)).user_info).toMatchObject({ username: 'helper-bot', is_bot: true });
  }
  await switchPlugin(site, 'captcha-image', false);
  await switchPlugin(site, 'reviewer-rules', false);

  const object_id = question.id;
  expect((await call('POST answer', { question_id: object_id, content })).info.user_info.is_bot).toBe(true);
  expect(await call('POST comment', { object_id, original_text: 'A comment.' })).toMatchObject({
    user_is_bot: true,
    username: 'helper-bot',
  });
  expect(await call('POST vote/up', { object_id })).toMatchObject({ votes: 1 });
  expect(await call('PUT meta/reaction', { object_id, emoji: 'heart', reaction: 'activate' })).not.toHaveProperty(
    'error',
  );
  expect((await reread(site.visitor, question)).user_info).not.toHaveProperty('is_bot');
});

test('it is in no ranking or picker, cannot be invited, and gets no badge or inbox entry', async () => {
  const own = await call('POST question', {
    title: 'Vote for the bot',
    content: 'Please do so.',
    tags: [{ slug_name: 'support' }],
  });
  await site.admin.call('POST vote/up', { object_id: own.id });
  await delivered(site);
  const lists = [
    await member.call('GET user/ranking'),
    await member.call('GET user/page', {}),
    await member.call('GET user/info/search', { username: 'helper' }),
  ];
  expect(JSON.stringify(lists)).not.toContain('helper-bot');
  const invitation = { id: question.id, invite_user: ['helper-bot'], remove_user_ids: [] };
  expect((await site.admin.attempt('PUT question/invitees', invitation)).code).toBe(400);
  await eventually(async () =>
    expect(await runSql(site, 'SELECT id FROM badge_awards WHERE user_id = 1 AND badge_id = 4')).toHaveLength(1),
  );
  const rows = `SELECT id FROM badge_awards WHERE user_id = ${bot.id} UNION SELECT id FROM notifications WHERE tab = 'inbox' AND user_id = ${bot.id}`;
  expect(await runSql(site, rows)).toEqual([]);
});

test("a plugin's reading of a question counts no view", async () => {
  const { id } = await ask(member);
  await call('GET question/info', { id });
  const read = await inside(site.visitor, 'helper', `host.content.call('GET question/info', { id: '${id}' })`);
  expect(read.view_count).toBe(0);
});

test('nobody can be given a way into it', async () => {
  const user_id = String(bot.id);
  const replies = [
    await site.admin.attempt('PUT admin/user/password', { user_id, password: ADMIN.password }),
    await site.admin.attempt('PUT admin/user/profile', {
      user_id,
      display_name: 'Taken over',
      email: 'mine@example.org',
    }),
    await site.admin.attempt('PUT admin/user/role', { user_id, role_id: 2 }),
    await site.admin.attempt('GET admin/user/activation', { user_id }),
    await setStatus('inactive'),
  ];
  expect(replies.map(({ msg }) => msg)).toEqual(replies.map(() => expect.stringContaining('a plugin’s account')));

  const server = `connector: { authenticate: () => ({ userId: ${bot.id} }) }`;
  await site.addPlugin(probe('door', { type: 'connector', permissions: ['passwords'], server }));
  const login = await site.visitor.attempt('POST connector/credentials', { slug_name: 'door', credentials: {} });
  expect(login.reason).toBe('error.login.refused');
});

test('a call that it may not make names the permission, and with that it moderates, in the audit log', async () => {
  const theirs = await ask(member);
  const team = await newTeam(site, member);
  const calls = [
    ['PUT question', editOf(theirs, { title: 'A better title', tags: ['retagged'] })],
    ['PUT question/status', { id: theirs.id, close_type: 59, close_msg: 'Off topic' }],
    ['PUT question/space', { id: theirs.id, space: team.slug }],
    ['DELETE question', { id: theirs.id }],
  ];
  for (const [name, input] of calls.filter(([name]) => name !== 'PUT question/space'))
    expect((await call(name, input)).error).toContain('needs the permission "moderate"');
  for (const [name, input] of calls) expect((await moderate(name, input))?.error).toBeUndefined();
  expect(await reread(site.admin, theirs)).toMatchObject({
    title: 'A better title',
    space: { slug: team.slug },
    status: 10,
  });
  const { list } = await site.admin.call('GET admin/audit/page', { actor: 'sheriff-bot' });
  expect(list.map(({ action }) => action)).toEqual(['posts.deleted', 'posts.moved', 'posts.closed', 'posts.edited']);

  const secret = { object_id: (await ask(member, { space: team.slug })).id, original_text: 'May I?' };
  expect((await call('POST comment', secret)).error).toContain('needs the permission "restricted"');
  expect(await moderate('POST comment', secret)).toMatchObject({ original_text: 'May I?' });
  expect(
    (await moderate('POST tag', { slug_name: 'own', display_name: 'Own', original_text: 'Its own.' })).error,
  ).toContain('and not this');
  expect((await moderate('GET admin/users/page', {})).error).toContain('not among the calls');
  const asItself = await inside(site.visitor, 'helper', `host.content.call('POST comment', ${JSON.stringify(secret)})`);
  expect(asItself.error).toMatch(/host\.bot\.call.*"bot"/);
});

test("it works on a private site, and does nothing in an upgrade's trial", async () => {
  const login = await site.admin.call('GET admin/siteinfo/login');
  await site.admin.call('PUT admin/siteinfo/login', { ...login, login_required: true });
  const { id } = await ask(member);
  const server = `migrations: { 1: async (host) => {
    await host.bot.call('POST comment', { object_id: '${id}', original_text: 'From ' + (await host.bot.account()).username });
    await host.notify({ to: [${member.id}], message: 'Too early' });
    await host.groups.remove(4, [${member.id}]);
    if (await host.reputation.add({ userId: ${member.id}, amount: 5, reason: 'Too early' })) throw new Error('It paid');
  } }`;
  const permissions = ['bot', 'notify', 'groups', 'reputation'];
  expect((await site.addPlugin(plugin('tried', permissions, { data_version: 1, server }))).status).toBe('active');
  const traces = `SELECT id FROM users WHERE bot_of = 'tried' UNION ALL SELECT id FROM notifications WHERE plugin = 'tried'`;
  expect([await runSql(site, traces), await reputationOf(member)]).toEqual([[], 1]);

  await call('POST comment', { object_id: id, original_text: 'In private.' });
  expect((await member.call('GET comment/page', { object_id: id })).list).toMatchObject([
    { original_text: 'In private.' },
  ]);
});

test("members' rate limits bound it, and the error and the admin say so", async () => {
  const { id } = await ask(member);
  const flood = `{ for (let n = 0; n < 40; n += 1) await host.bot.call('POST comment', { object_id: '${id}', original_text: 'Number ' + n }); }`;
  expect((await inside(site.visitor, 'helper', flood)).error).toContain('rate limit');
  expect((await stateOf(site, 'helper')).status).toBe('failing');
  await advanceClock(site, 2 * MINUTE);
});

test('a suspension stops it and outlasts a reinstall, and it can be deleted only while its plugin is off', async () => {
  await setStatus('suspended');
  await remove(site, 'helper');
  await site.addPlugin(HELPER);
  expect((await call('GET question/page', {})).error).toContain('suspended');
  await setStatus('normal');
  expect(
    (await call('POST answer', { question_id: (await ask(member)).id, content: 'Back again.' })).info.user_info.id,
  ).toBe(String(bot.id));

  expect((await setStatus('deleted')).msg).toContain('Suspend it instead');
  await switchPlugin(site, 'helper', false);
  expect((await setStatus('deleted')).code).toBe(200);
  await switchPlugin(site, 'helper', true);
  expect((await account()).username).toMatch(/^helper-bot\w{4}$/);
});
