// SQLite only: the gate decides in memory, and the search for bad input makes every call on both databases.
import { CALLS } from '@askloom/sdk/contract';
import { ADMIN, Client } from '@askloom/sdk/testing';
import { CALL_ACCESS } from '#test/call-access';
import { newSite, withToken } from '#test/sites';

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
  moderator: [NO_LOGIN, NO_LOGIN, INACTIVE, SUSPENDED, DENIED, IN, IN],
  staff: [NO_LOGIN, NO_LOGIN, INACTIVE, SUSPENDED, DENIED, IN, IN],
  admin: [NO_LOGIN, DENIED, DENIED, DENIED, DENIED, DENIED, IN],
  install: [DENIED, DENIED, DENIED, DENIED, DENIED, DENIED, DENIED],
};

const EXPECTED_IF_PRIVATE = { ...EXPECTED, optional: ACTIVATED };

const TOO_NARROW = '403 error.token.scope';
const NEEDS_LOGIN = '403 error.token.needs_login';

/** What an admin's `read`, `write` and `admin` tokens get, by the scope that the call needs. */
const EXPECTED_FOR_TOKENS = {
  read: [IN, IN, IN],
  write: [TOO_NARROW, IN, IN],
  admin: [TOO_NARROW, TOO_NARROW, IN],
  none: [NEEDS_LOGIN, NEEDS_LOGIN, NEEDS_LOGIN],
};

const ROWS = Object.entries(CALL_ACCESS).flatMap(([level, scopes]) =>
  Object.entries(scopes).flatMap(([scope, names]) => names.map((name) => ({ name, level, scope }))),
);

/** It ends the logins that it is tried with, so it has the last test to itself. */
const LOGOUT = 'GET user/logout';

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
const attempt = (client, name) => client.attempt(name, undefined, name.startsWith('GET') ? {} : { body: '{' });

const isLetIn = ({ code }) => [200, 400, 404].includes(code);

const byCaller = (row) => Object.fromEntries(CALLERS.map((caller, index) => [caller, row[index]]));

async function outcomes(name) {
  const replies = await Promise.all(clients.map((client) => attempt(client, name)));
  return byCaller(
    replies.map((reply) => (isLetIn(reply) ? IN : [reply.code, reply.data?.type].filter(Boolean).join(' '))),
  );
}

const setPrivate = (isPrivate) => site.admin.call('PUT admin/siteinfo/login', { login_required: isPrivate });

test('the table in test/call-access.ts has every call, once', () => {
  expect(ROWS.map(({ name }) => name).sort()).toEqual(Object.keys(CALLS).sort());
});

test('every call lets in exactly the callers of its level', async () => {
  for (const { name, level } of ROWS) {
    if (name !== LOGOUT) expect([name, await outcomes(name)]).toEqual([name, byCaller(EXPECTED[level])]);
  }
});

test('a private site shows its content to activated members only, and keeps its public calls open', async () => {
  await setPrivate(true);
  try {
    for (const { name, level } of ROWS.filter((row) => ['public', 'optional'].includes(row.level)))
      expect([name, await outcomes(name)]).toEqual([name, byCaller(EXPECTED_IF_PRIVATE[level])]);
    expect(await outcomes('GET question/recommend/page')).toEqual(byCaller(ACTIVATED));
  } finally {
    await setPrivate(false);
  }
});

test('every call opens to exactly the API tokens whose scope covers it', async () => {
  const tokens = await Promise.all(['read', 'write', 'admin'].map((scope) => withToken(site.admin, scope)));
  for (const { name, level, scope } of ROWS) {
    const replies = await Promise.all(tokens.map((token) => attempt(token, name)));
    const found = replies.map((reply) => (isLetIn(reply) ? IN : `${reply.code} ${reply.reason}`));
    const expected =
      level === 'install' ? tokens.map(() => '403 error.install.already_installed') : EXPECTED_FOR_TOKENS[scope];
    expect([name, found]).toEqual([name, expected]);
  }
});

test('a token counts in the header, with or without Bearer, and never in the query', async () => {
  expect(await new Client(site.url, `Bearer ${site.admin.token}`).call('GET user/info')).toMatchObject({
    username: 'admin',
  });
  expect((await site.visitor.attempt('GET user/info', { Authorization: site.admin.token })).data).toBeNull();
});

test('logging out lets in exactly the callers of its level', async () => {
  const { level } = ROWS.find(({ name }) => name === LOGOUT);
  expect(await outcomes(LOGOUT)).toEqual(byCaller(EXPECTED[level]));
});
