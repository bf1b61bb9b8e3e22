import { ADMIN, Client } from '@askloom/sdk/testing';
import { addEchoConnector } from '#test/echo-connector';
import { ask, newSite, OPEN_SITE, reputationOf } from '#test/sites';
import { serve } from '#test/web-server';

const START = 'user-center/login/redirect';

let site;
let echo;
let local;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  local = await site.addMember();
  echo = await addEchoConnector(site);
});

const enter = (externalId, more = {}) => echo.logIn({ externalId, displayName: externalId, ...more }, START);
const withPassword = () => site.visitor.attempt('POST user/login/email', { e_mail: local.email, pass: ADMIN.password });

test('the agent’s details follow the plugin’s settings', async () => {
  expect(await site.visitor.call('GET user-center/agent')).toEqual({ enabled: false, agent_info: null });
  await echo.configure({
    links: [{ label: 'Wiki', url: 'https://example.org/wiki' }],
    profileSettingsUrl: 'https://example.org/me',
  });
  expect((await site.visitor.call('GET user-center/agent')).agent_info).toMatchObject({
    display_name: 'Echo',
    login_redirect_url: `${site.url}/answer/api/v1/${START}`,
    enabled_original_user_system: false,
    control_center: [{ label: 'Wiki', url: 'https://example.org/wiki' }],
  });
  expect((await echo.leave('user-center/sign-up/redirect')).url).toMatch(
    /user-center\/login\/callback\?.*intent=sign-up/,
  );
  expect(await (await enter('first')).client.call('GET user-center/user/settings')).toEqual({
    profile_setting_agent: { enabled: true, redirect_url: 'https://example.org/me' },
    account_setting_agent: { enabled: false, redirect_url: '' },
  });
});

test('it replaces the local accounts unless it says to keep them, and unsubscribing goes on working', async () => {
  await echo.configure({});
  const pass = ADMIN.password;
  const refused = await Promise.all([
    withPassword(),
    site.visitor.attempt('POST user/register/email', { name: 'new', e_mail: 'n@example.org', pass }),
    site.visitor.attempt('POST user/password/reset', { e_mail: local.email }),
    local.attempt('PUT user/password', { old_pass: pass, pass: 'another one' }),
    local.attempt('POST user/email/change/code', { e_mail: 'n@example.org', pass }),
    site.admin.attempt('POST admin/user', { display_name: 'new', email: 'n@example.org', password: pass }),
  ]);
  expect(refused.map(({ code, msg }) => [code, msg])).toEqual(refused.map(() => [403, 'This is managed in Echo.']));
  expect((await site.visitor.attempt('PUT user/notification/unsubscribe', { code: 'dead' })).data).toEqual({
    type: 'url_expired',
  });

  await echo.configure({ keepsLocalAccounts: true });
  expect((await withPassword()).code).toBe(200);
});

test('its members are known by id and never by address, and a deleted one is refused', async () => {
  await echo.configure({});
  const { user } = await enter('namesake', { email: local.email, emailVerified: true });
  expect(user).toMatchObject({ username: 'namesake', e_mail: '', mail_status: 1 });
  expect((await enter('namesake')).user.id).toBe(user.id);
  await site.admin.call('PUT admin/user/status', { user_id: user.id, status: 'deleted' });
  expect(await enter('namesake')).toMatchObject({ reason: 'error.login.refused', user: null });
});

test('a login that is under way while an admin changes a plugin is not matched by address either', async () => {
  await echo.configure({ keepsLocalAccounts: true });
  const member = await site.addMember();
  const { url } = await serve({
    '/': (_, response) =>
      echo.configure({ keepsLocalAccounts: true, url: 'https://example.org/desk' }).then(() => response.end()),
  });
  const { user } = await enter('slowcoach', { email: member.email, emailVerified: true, waitsFor: url });
  expect(user).toMatchObject({ username: 'slowcoach', e_mail: '' });
  expect((await site.visitor.call('GET user-center/agent')).agent_info.url).toBe('https://example.org/desk');
});

test('with requiresEmail a first login needs an address', async () => {
  await echo.configure({ requiresEmail: true });
  expect((await enter('bare')).page).toBe('/user-center/auth-failed');
  expect((await enter('bare', { email: 'bare@example.org', emailVerified: true })).user.e_mail).toBe(
    'bare@example.org',
  );
});

test('admins are told what is left to them', async () => {
  const allowed = async () => Object.values(await site.admin.call('GET admin/user-center/agent'));
  await echo.configure({ ownsStatus: true, ownsRole: true });
  expect(await allowed()).toEqual([false, false, false, false]);
  await echo.configure({ keepsLocalAccounts: true });
  expect(await allowed()).toEqual([true, true, true, true]);
});

test('what it says of a member holds from their next call: name, bio, links, suspension and role', async () => {
  const center = { ownsStatus: true, ownsRole: true };
  await echo.configure(center);
  const { client, user } = await enter('staffer');
  await client.call('PUT user/info', { bio: 'My own.' });
  const links = [{ label: 'Desk', url: 'https://example.org/desk' }];
  await echo.configure(center, { staffer: { displayName: 'Head <b>', bio: 'Floor <2>', links } });

  expect(await client.call('GET user/info')).toMatchObject({
    display_name: 'Head <b>',
    bio_html: '<p>Floor &lt;2&gt;</p>\n<p>My own.</p>\n',
  });
  expect(
    (await site.visitor.call('GET user-center/personal/branding', { username: 'staffer' })).personal_branding,
  ).toMatchObject(links);
  expect((await site.admin.attempt('PUT admin/user/status', { user_id: user.id, status: 'suspended' })).code).toBe(403);
  expect((await site.admin.attempt('PUT admin/user/role', { user_id: user.id, role_id: 3 })).code).toBe(403);

  const mayAct = async () => (await client.attempt('GET permission', {})).reason;
  for (const [status, outcome] of [
    ['suspended', 'error.user.suspended'],
    ['normal', 'base.success'],
    ['deleted', 'error.user.suspended'],
  ]) {
    await echo.configure(center, { staffer: { status } });
    expect(await mayAct()).toBe(outcome);
  }
  await echo.configure(center, { staffer: { status: 'normal', role: 'moderator' } });
  expect(await mayAct()).toBe('base.unauthorized_error');
  expect((await enter('staffer')).user.role_id).toBe(3);
});

test('with ownsReputation only its figure counts, and the books still balance', async () => {
  await echo.configure({ ownsReputation: true });
  const { client } = await enter('ranked', { reputation: 500 });
  await local.call('POST vote/up', { object_id: (await ask(client)).id });
  expect(await reputationOf(client)).toBe(500);
  expect((await client.call('GET personal/rank/page', {})).count).toBe(0);
  expect(await client.call('GET user/ranking')).toMatchObject({
    users_with_the_most_reputation: [],
    users_with_the_most_vote: [],
  });
  expect((await site.run('check')).code).toBe(0);
});

test('a QR code logs in the screen that showed it, once, and not the phone', async () => {
  await echo.configure({});
  expect((await site.visitor.attempt('GET wecom/login/url')).code).toBe(404);
  await echo.configure({ qrCode: true });
  const { key, redirect_url: url } = await site.visitor.call('GET wecom/login/url');
  const check = () => site.visitor.call('GET wecom/login/check', { key });
  expect(await check()).toEqual({ is_login: false, token: '', expired: false });

  expect(await echo.comeBack({ url }, { externalId: 'phone', displayName: 'phone' })).toMatchObject({
    page: '/user-center/auth',
    user: null,
  });
  expect((await echo.comeBack({ url }, { externalId: 'latecomer' })).reason).toBe('error.login.lapsed');
  expect((await new Client(site.url, (await check()).token).call('GET user/info')).username).toBe('phone');
  expect(await check()).toEqual({ is_login: false, token: '', expired: true });
});

test('a member who came in before linking can link once an admin has deleted their second account', async () => {
  await echo.configure({ keepsLocalAccounts: true });
  const member = await site.addMember();
  const who = { externalId: 'early', email: member.email, emailVerified: true };
  const { user: second } = await enter('early', who);
  expect((await echo.link(member, who)).reason).toBe('error.login.taken');

  await site.admin.call('PUT admin/user/status', { user_id: second.id, status: 'deleted' });
  expect((await echo.link(member, who)).page).toBe('/users/settings/account');
  expect((await enter('early', who)).user).toMatchObject({ username: member.username, e_mail: member.email });
});

test('when it is the only way in, a member who is still logged in can link it, and cannot unlink it', async () => {
  await echo.configure({});
  expect(await local.call('GET connector/user/info')).toMatchObject([{ slug_name: 'echo', binding: false }]);
  await echo.link(local, { externalId: 'late' });
  for (const named of [{ slug_name: 'echo' }, {}]) {
    const { code } = await local.attempt('DELETE connector/user/unbinding', { external_id: 'late', ...named });
    expect(code).toBe(400);
  }
  expect((await enter('late')).user.username).toBe(local.username);
});
