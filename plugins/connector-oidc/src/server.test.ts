import { stateOf } from '#test/archives';
import { newSite, runSql, switchPlugin } from '#test/sites';
import { serve } from '#test/web-server';

const CLIENT = { client_id: 'askloom', client_secret: 'a secret' };

let site, provider, tokenReply;

const json = (value) => (_request, response) =>
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(value()));

const configure = (...providers) =>
  site.admin.attempt('PUT admin/plugin/config', { plugin_slug_name: 'connector-oidc', config_fields: { providers } });

const logOf = async () =>
  JSON.stringify(await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'connector-oidc' }));

function offerIssuer(path) {
  const { url, paths } = provider;
  paths[`${path.replace(/\/$/, '')}/.well-known/openid-configuration`] = json(() => ({
    issuer: url + path,
    authorization_endpoint: `${url}/authorize`,
    token_endpoint: `${url}/token`,
  }));
  return url + path;
}

/** Goes through a login as a browser would. `replyFor` makes the provider's token reply from the login's nonce. */
async function logIn(replyFor) {
  const left = await fetch(`${site.url}/answer/api/v1/connector/login/company`, { redirect: 'manual' });
  const asked = new URL(left.headers.get('location')).searchParams;
  tokenReply = replyFor(asked.get('nonce'));
  const headers = { Cookie: left.headers.get('set-cookie').split(';')[0] };
  await fetch(`${asked.get('redirect_uri')}?code=1&state=${asked.get('state')}`, { headers, redirect: 'manual' });
}

/** A token that comes straight from the provider needs no signature that can be checked. */
const withIdToken = (iss, claims) => (nonce) => {
  const iat = Math.floor(Date.now() / 1000);
  const payload = {
    iss,
    aud: CLIENT.client_id,
    sub: 'ada',
    email: 'ada@example.org',
    email_verified: true,
    nonce,
    iat,
    exp: iat + 600,
    ...claims,
  };
  const parts = [{ alg: 'RS256' }, payload, 'signature'].map((part) =>
    Buffer.from(JSON.stringify(part)).toString('base64url'),
  );
  return { access_token: 'granted', token_type: 'bearer', id_token: parts.join('.') };
};

beforeAll(async () => {
  site = await newSite();
  const token = json(() => tokenReply);
  provider = await serve({ '/token': token, '/login/oauth/access_token': token });
  await switchPlugin(site, 'connector-oidc', true);
});

test.each([
  ['/o/app/', '/o/app/', 200],
  ['/o/app/', '/o/app', 200],
  ['/o/app/', '/o/app/.well-known/openid-configuration', 200],
  ['/realm', '/realm/', 200],
  ['/realm', '/impostor', 409],
])('the issuer %s, typed as %s, tests as %i', async (path, typed, code) => {
  offerIssuer(path);
  provider.paths['/impostor/.well-known/openid-configuration'] =
    provider.paths['/realm/.well-known/openid-configuration'];
  await configure({ name: 'company', kind: 'oidc', address: provider.url + typed, ...CLIENT });
  expect((await site.admin.attemptRoute('connector-oidc', 'POST test')).code).toBe(code);
});

test('a role stays, with a warning, while the groups are too many to be sent', async () => {
  const issuer = offerIssuer('/o/staff/');
  await configure({ name: 'company', kind: 'oidc', address: issuer.slice(0, -1), ...CLIENT, moderator_groups: 'mods' });
  const roles = [];
  for (const claims of [
    { groups: ['mods'] },
    { _claim_names: { groups: 'src1' } },
    { hasgroups: true },
    { groups: [] },
  ]) {
    await logIn(withIdToken(issuer, claims));
    roles.push((await runSql(site, "SELECT role FROM users WHERE email = 'ada@example.org'"))[0].role);
  }
  expect(roles).toEqual(['moderator', 'moderator', 'moderator', 'user']);
  expect(await logOf()).toContain('left out the groups of ada@example.org');
});

test('a group follows the provider’s at each login, with no role mapped, and stays while they are withheld', async () => {
  const issuer = offerIssuer('/o/teams/');
  await configure({ name: 'company', kind: 'oidc', address: issuer, ...CLIENT });
  const { id } = await site.admin.call('POST admin/group', { name: 'People', provider_groups: ['hr'] });
  const tooMany = Array.from({ length: 2500 }, (_, index) => `team${index}`);
  const sizes = [];
  for (const claims of [{ groups: ['hr'] }, { hasgroups: true }, {}, { groups: ['x'.repeat(501), 'hr', ...tooMany] }]) {
    await logIn(withIdToken(issuer, { sub: 'grace', email: 'grace@example.org', ...claims }));
    sizes.push((await site.admin.call('GET group/members', { group_id: id })).count);
  }
  expect(sizes).toEqual([1, 1, 0, 1]);
  expect(await logOf()).toContain('left out the groups of grace@example.org');
});

test('GitHub’s own error is reported, although it comes with the status 200', async () => {
  await configure({ name: 'company', kind: 'github', address: provider.url, ...CLIENT });
  await logIn(() => ({
    error: 'bad_verification_code',
    error_description: 'The code passed is incorrect or expired.',
  }));
  expect(await logOf()).toContain('bad_verification_code: The code passed is incorrect or expired.');
  expect((await stateOf(site, 'connector-oidc')).status).toBe('active');

  await logIn(() => ({ error: 'incorrect_client_credentials', error_description: 'The secret is incorrect.' }));
  expect((await stateOf(site, 'connector-oidc')).last_error).toContain(
    'incorrect_client_credentials: The secret is incorrect.',
  );
});

test.each([
  { kind: 'entra', tenant: 'common' },
  { kind: 'entra', tenant: 'Organizations' },
  { kind: 'oidc', address: 'https://login.microsoftonline.com/common/v2.0' },
])('trusting every address of %j is refused', async (entry) => {
  const open = { name: 'company', ...entry, ...CLIENT };
  expect((await configure({ ...open, trust_email: true })).data).toMatchObject([
    { error_field: 'providers' },
    { error_field: 'providers.0.trust_email', error_msg: expect.stringContaining('own tenant') },
  ]);
  expect((await configure(open)).code).toBe(200);
});
