import * as guards from './guards';
import { PATHS, pathOfCachedPage } from './paths';

const member = { mail_status: 1, status: 'normal', role_id: 1 };
const USERS = [
  null,
  { ...member, mail_status: 2, status: 'inactive' },
  { ...member, status: 'suspended' },
  member,
  { ...member, role_id: 3 },
  { ...member, role_id: 2 },
];

const IN = undefined;
const BACK = '/back';
const { login, inactive, suspended, forbidden, home } = PATHS;

test.each([
  // For a visitor, an unverified member, a suspended one, a member, a moderator and an admin.
  ['activated', {}, [login, inactive, suspended, IN, IN, IN]],
  ['staff', {}, [login, inactive, suspended, forbidden, IN, IN]],
  ['admin', {}, [login, inactive, suspended, forbidden, forbidden, IN]],
  ['loggedOut', {}, [IN, inactive, suspended, BACK, BACK, BACK]],
  ['signUp', { allow_new_registrations: false }, [home, inactive, suspended, BACK, BACK, BACK]],
  ['unverified', {}, [login, IN, BACK, BACK, BACK, BACK]],
  ['notActivated', {}, [login, IN, home, home, home, home]],
  ['suspended', {}, [home, home, IN, home, home, home]],
  ['site', {}, [IN, IN, suspended, IN, IN, IN]],
  ['site', { login_required: true }, [login, inactive, suspended, IN, IN, IN]],
  ['site', { login_required: true, path: PATHS.passwordReset }, [IN, IN, suspended, IN, IN, IN]],
  ['site', { login_required: true, path: PATHS.logout }, [IN, IN, IN, IN, IN, IN]],
])('the guard %s, given %j', (name, { path = '/tags', ...settings }, expected) => {
  const navigation = { login: { allow_new_registrations: true, ...settings }, path, returnTo: BACK };
  expect(USERS.map((user) => guards[name]({ ...navigation, user }))).toEqual(expected);
});

test("a search engine's cached page is traced to its path on the site", () => {
  expect(pathOfCachedPage('?q=cache:abc:https://example.org/qa/tags+&hl=en', 'https://example.org/qa')).toBe(
    '/qa/tags',
  );
  expect(pathOfCachedPage('?q=example.org/qa', 'https://example.org/qa')).toBeUndefined();
});
