import { CALLS } from '@askloom/sdk/contract';
import { Client } from '@askloom/sdk/testing';
import { advanceClock, DAY, fieldError, newSite, OPEN_SITE, runSql, withToken } from '#test/sites';

let site, member;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
});

const ASKING = { title: 'By a script', content: 'Text', tags: [{ slug_name: 'support' }] };
const whoIs = async (client) => (await client.call('GET user/info'))?.id;

test('a token acts as its owner within its scope', async () => {
  const outcomes = {};
  for (const scope of ['read', 'write', 'admin']) {
    const client = await withToken(site.admin, scope);
    const tries = [
      await client.attempt('GET notification/status'),
      await client.attempt('POST question', { ...ASKING, title: scope }),
      await client.attempt('GET admin/siteinfo/general'),
    ];
    outcomes[scope] = tries.map(({ code }) => code);
  }
  expect(outcomes).toEqual({ read: [200, 403, 403], write: [200, 200, 403], admin: [200, 200, 200] });
  expect((await member.attempt('POST user/tokens', { name: 'Mine', scope: 'admin' })).code).toBe(403);
});

test('a read token is refused every call that is not a GET, but for the preview', async () => {
  const client = await withToken(site.admin, 'read');
  const passed = [];
  for (const name of Object.keys(CALLS).filter((one) => !one.startsWith('GET')))
    if ((await client.attempt(name, {})).code !== 403) passed.push(name);
  expect(passed).toEqual(['POST post/render']);
});

test.each([
  'POST user/tokens',
  'GET user/tokens',
  'PUT user/password',
  'POST user/email/change/code',
  'POST connector/user/binding',
  'PUT admin/user/password',
  'GET admin/user/activation',
  'POST admin/plugin/install',
  'PUT admin/plugin/catalogue',
  'PUT admin/setting/smtp',
  'PUT admin/siteinfo/custom-css-html',
])('no token can %s', async (name) =>
  expect((await (await withToken(site.admin, 'admin')).attempt(name, {})).reason).toBe('error.token.needs_login'),
);

test('an admin token cannot open the way to an admin’s login, but makes the same calls to other ends', async () => {
  const [client, { id }] = [await withToken(site.admin, 'admin'), await site.addMember()];
  const { site_url: address } = await client.call('GET admin/siteinfo/general');
  for (const [name, refused, allowed] of [
    ['user/role', { user_id: id, role_id: 2 }, { user_id: id, role_id: 3 }],
    ['siteinfo/general', { site_url: 'https://example.org' }, { name: 'Renamed', site_url: `${address}/` }],
    ['plugin/config', { plugin_slug_name: 'connector-oidc' }, { plugin_slug_name: 'webhooks' }],
    ['plugin/status', { plugin_slug_name: 'connector-oidc', enabled: true }, { plugin_slug_name: 'feeds' }],
  ]) {
    expect((await client.attempt(`PUT admin/${name}`, refused)).reason).toBe('error.token.needs_login');
    await client.call(`PUT admin/${name}`, allowed);
  }
});

test('it is shown once, stored hashed, lists its last use, and only its owner revokes it', async () => {
  const { id, token } = await member.call('POST user/tokens', { name: ' Deploy ', scope: 'read' });
  const client = new Client(site.url, `Bearer ${token}`);
  expect(await member.call('GET user/tokens')).toEqual([
    { id, name: 'Deploy', scope: 'read', created_at: expect.any(Number), expires_at: 0, last_used_at: 0 },
  ]);
  expect(JSON.stringify(await runSql(site, 'SELECT * FROM api_tokens'))).not.toContain(token.slice(10));
  expect((await site.admin.attempt('DELETE user/tokens', { id })).code).toBe(404);
  expect(await whoIs(client)).toBe(member.id);
  expect((await member.call('GET user/tokens'))[0].last_used_at).toBeGreaterThan(0);
  await member.call('DELETE user/tokens', { id });
  expect(await whoIs(client)).toBeUndefined();
});

test('it follows its owner’s role and status, and ends with a password that an admin sets', async () => {
  const owner = await site.addMember('admin');
  const client = await withToken(owner, 'admin');
  await site.admin.call('PUT admin/user/role', { user_id: owner.id, role_id: 1 });
  expect((await client.attempt('GET admin/siteinfo/general')).code).toBe(403);
  await site.admin.call('PUT admin/user/status', { user_id: owner.id, status: 'suspended' });
  expect((await client.attempt('POST question', ASKING)).reason).toBe('error.user.suspended');
  await site.admin.call('PUT admin/user/password', { user_id: owner.id, password: 'another one' });
  expect(await whoIs(client)).toBeUndefined();
});

test('one with an expiry ends then, and one without outlasts a login', async () => {
  const now = Math.floor(Date.now() / 1000);
  expect(await member.attempt('POST user/tokens', { name: 'Old', scope: 'read', expires_at: now - 1 })).toMatchObject(
    fieldError('expires_at'),
  );
  const clients = [
    await withToken(member, 'read', { expires_at: now + 3600 }),
    await withToken(member, 'read'),
    member,
  ];
  expect(await Promise.all(clients.map(whoIs))).toEqual([member.id, member.id, member.id]);
  advanceClock(site, 8 * DAY);
  expect(await Promise.all(clients.map(whoIs))).toEqual([undefined, member.id, undefined]);
});
