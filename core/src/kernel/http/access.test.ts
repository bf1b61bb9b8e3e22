import { CALLS } from '@askloom/sdk/contract';
import { ADMIN, Client } from '@askloom/sdk/testing';
import { newSite } from '#test/sites';

const IN = 'let in';
const NO_LOGIN = '401';
const INACTIVE = '403 inactive';
const SUSPENDED = '403 suspended';
const DENIED = '403';

const CALLERS = ['visitor', 'dead token', 'unverified', 'suspended', 'user', 'moderator', 'admin'];

const ACTIVATED = [NO_LOGIN, NO_LOGIN, INACTIVE, SUSPENDED, IN, IN, IN];

const EXPECTED = {
  public: [IN, IN, IN, IN, IN, IN, IN],
  optional: [IN, IN, IN, IN, IN, IN, IN],
  login: [NO_LOGIN, NO_LOGIN, IN, IN, IN, IN, IN],
  activated: ACTIVATED,
  staff: [NO_LOGIN, NO_LOGIN, INACTIVE, SUSPENDED, DENIED, IN, IN],
  admin: [NO_LOGIN, DENIED, DENIED, DENIED, DENIED, DENIED, IN],
  install: [DENIED, DENIED, DENIED, DENIED, DENIED, DENIED, DENIED],
};

let site;
let clients;

beforeAll(async () => {
  site = await newSite();
  const signUp = await site.visitor.call('POST user/register/email', {
    name: 'waiting',
    e_mail: 'w@example.org',
    pass: ADMIN.password,
  });
  const suspended = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });
  const others = [await site.addMember(), await site.addMember('moderator'), site.admin];
  clients = [
    site.visitor,
    new Client(site.url, 'dead'),
    new Client(site.url, signUp.access_token),
    suspended,
    ...others,
  ];
});

/** The body is broken, so a caller who is let in changes nothing, and one who is not proves that access comes first. */
async function outcomes(name) {
  const found = {};
  for (const [index, client] of clients.entries()) {
    const { code, data } = await client.attempt(name, undefined, name.startsWith('GET') ? {} : { body: '{' });
    found[CALLERS[index]] = [200, 400, 404].includes(code) ? IN : [code, data?.type].filter(Boolean).join(' ');
  }
  return found;
}

const byCaller = (row) => Object.fromEntries(CALLERS.map((caller, index) => [caller, row[index]]));

test('every call lets in exactly the callers of its level', async () => {
  for (const [name, { access }] of Object.entries(CALLS)) {
    if (name !== 'GET user/logout') expect([name, await outcomes(name)]).toEqual([name, byCaller(EXPECTED[access])]);
  }
});

test('a private site shows its content to activated members only', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  for (const [name, { access }] of Object.entries(CALLS)) {
    if (access === 'optional') expect([name, await outcomes(name)]).toEqual([name, byCaller(ACTIVATED)]);
  }
  expect(await outcomes('GET question/recommend/page')).toEqual(byCaller(ACTIVATED));
});

test('a token counts in the header, with or without Bearer, and never in the query', async () => {
  expect(await new Client(site.url, `Bearer ${site.admin.token}`).call('GET user/info')).toMatchObject({
    username: 'admin',
  });
  expect((await site.visitor.attempt('GET user/info', { Authorization: site.admin.token })).data).toBeNull();
});
