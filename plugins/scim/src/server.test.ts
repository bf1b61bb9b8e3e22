import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import { addEchoConnector } from '#test/echo-connector';
import { addApp } from '#test/factors';
import { advanceClock, DAY, newSite, runSql, switchPlugin, withToken } from '#test/sites';
import manifest from '../plugin.json';

let site, token, echo;
let serial = 0;

async function scim(method, path, body?, authorization = `Bearer ${token}`) {
  const response = await fetch(`${site.url}/answer/api/v1/plugins/scim/v2/${path}`, {
    method,
    headers: { Authorization: authorization, 'Content-Type': 'application/scim+json; charset=utf-8' },
    body: body && JSON.stringify(body),
  });
  expect(response.headers.get('content-type')).toContain('application/scim+json');
  const text = await response.text();
  return { ...(text && JSON.parse(text)), code: response.status };
}

const patch = (path, ...Operations) => scim('PATCH', path, { Operations });
const setActive = ({ id }, value) => patch(`Users/${id}`, { op: 'Replace', path: 'active', value });
const find = (kind, filter, more = '') => scim('GET', `${kind}?filter=${encodeURIComponent(filter)}${more}`);
const idsFound = async (kind, filter) => (await find(kind, filter)).Resources.map(({ id }) => id);
const valuesOf = (...people) => people.map(({ id }) => ({ value: id }));

function provision(email = `person${(serial += 1)}@corp.example`, more = {}) {
  return scim('POST', 'Users', { userName: email, emails: [{ value: email, type: 'work', primary: true }], ...more });
}

async function provisionedMember(role?) {
  const member = await site.addMember(role);
  expect(await provision(member.email)).toMatchObject({ code: 201, id: member.id });
  return member;
}

const accountOf = async ({ id }) => (await site.admin.call('GET admin/users/page', { query: `user:${id}` })).list[0];
const setStatus = ({ id }, status, more = {}) =>
  site.admin.call('PUT admin/user/status', { user_id: id, status, ...more });
const configure = (fields) =>
  site.admin.attempt('PUT admin/plugin/config', { plugin_slug_name: 'scim', config_fields: fields });
const membersOf = async (group_id) => (await site.admin.call('GET group/members', { group_id })).count;

beforeAll(async () => {
  site = await newSite();
  await switchPlugin(site, 'scim', true);
  echo = await addEchoConnector(site);
  await site.admin.call('PUT admin/siteinfo/login', {
    login_required: true,
    allow_new_registrations: false,
    approve_new_members: true,
  });
  ({ token } = (await site.admin.attemptRoute('scim', 'POST token')).data);
});

test('only the newest token is accepted, and only its hash is stored', async () => {
  const old = token;
  expect((await (await withToken(site.admin, 'admin')).attemptRoute('scim', 'POST token')).reason).toBe(
    'error.token.needs_login',
  );
  expect((await (await site.addMember()).attemptRoute('scim', 'POST token')).code).toBe(403);
  ({ token } = (await site.admin.attemptRoute('scim', 'POST token')).data);
  for (const wrong of ['', `Bearer ${old}`, `Bearer ${site.admin.token}`])
    expect(await scim('GET', 'Users', undefined, wrong)).toMatchObject({
      code: 401,
      status: '401',
      schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
    });
  expect(await scim('GET', 'ServiceProviderConfig', undefined, token)).toMatchObject({ patch: { supported: true } });
  const { Resources: types } = await scim('GET', 'ResourceTypes');
  for (const { schema, name } of types) expect(await scim('GET', `Schemas/${schema}`)).toMatchObject({ name });
  expect(JSON.stringify(await runSql(site, 'SELECT content FROM documents'))).not.toContain(token);
});

test('a closed, private site takes a new person, who can be found, renamed and moved', async () => {
  const ann = await provision('Ann.Lee@corp.example', {
    externalId: 'AbC',
    name: { givenName: 'Ann', familyName: 'Lée' },
    password: 'never kept',
  });
  expect(ann).toMatchObject({ code: 201, active: true, userName: 'Ann.Lee@corp.example' });
  expect(ann.password).toBeUndefined();
  expect(await accountOf(ann)).toMatchObject({ status: 'normal', username: 'ann.lee', display_name: 'Ann Lée' });
  for (const filter of [
    'userName eq "ann.lee@CORP.example"',
    'externalId eq "AbC"',
    'emails[type eq "work"].value eq "ann.lee@corp.example"',
    `id eq "${ann.id}" or id eq "nobody"`,
    'name.familyName sw "lé" and active eq true',
  ])
    expect([filter, await idsFound('Users', filter)]).toEqual([filter, [ann.id]]);
  expect(await find('Users', 'externalId eq "abc"')).toMatchObject({ totalResults: 0, Resources: [] });
  expect(await find('Users', 'userName eq')).toMatchObject({ code: 400, scimType: 'invalidFilter' });

  await patch(
    `Users/${ann.id}`,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'ann.wu@corp.example' },
    { op: 'replace', value: { 'name.familyName': 'Wu' } },
  );
  expect(await accountOf(ann)).toMatchObject({
    username: 'ann.lee',
    display_name: 'Ann Wu',
    e_mail: 'ann.wu@corp.example',
  });
  const { list } = await site.admin.call('GET admin/audit/page', { user: 'ann.lee' });
  expect(list.map(({ action, actor }) => `${actor.username} ${action}`)).toEqual([
    'scim-bot users.edited',
    'scim-bot users.edited',
    'scim-bot users.added',
  ]);
});

test('names and addresses stay unique, even when sent at once, and the list of domains applies', async () => {
  const replies = await Promise.all([1, 2, 3].map((at) => provision(`twin${at}@corp.example`, { userName: 'twin' })));
  expect(replies.map(({ code }) => code).sort()).toEqual([201, 409, 409]);
  const [twin, other] = [replies.find(({ id }) => id), await provision()];
  expect(await provision(other.userName, { userName: 'else' })).toMatchObject({ code: 409, scimType: 'uniqueness' });
  expect(
    (await scim('PUT', `Users/${twin.id}`, { userName: 'twin', emails: [{ value: site.admin.email }] })).code,
  ).toBe(409);
  expect(await scim('POST', 'Users', { userName: 'no-address' })).toMatchObject({
    code: 400,
    scimType: 'invalidValue',
  });

  await site.admin.call('PUT admin/siteinfo/login', { allow_email_domains: ['corp.example'] });
  expect((await provision('eve@other.example')).detail).toContain('domain');
  // A leaver is shut out although the rest of the request is refused.
  expect((await scim('PUT', `Users/${twin.id}`, { userName: 'twin@other.example', active: false })).code).toBe(400);
  expect((await accountOf(twin)).status).toBe('suspended');
  await site.admin.call('PUT admin/siteinfo/login', { allow_email_domains: [] });
});

test('pages cover every user once', async () => {
  const all = await scim('GET', 'Users');
  const pages = [await scim('GET', 'Users?startIndex=0&count=2'), await scim('GET', 'Users?startIndex=3')];
  expect(pages.flatMap(({ Resources }) => Resources)).toEqual(all.Resources);
  expect(await scim('GET', 'Users?count=0')).toMatchObject({ totalResults: all.Resources.length, itemsPerPage: 0 });
  const { Resources } = await scim('POST', 'Users/.search', { attributes: ['userName'], count: 1 });
  expect(Resources.map(Object.keys)).toEqual([['schemas', 'id', 'userName']]);
});

test('deactivating ends logins and tokens at once, and reactivating brings neither back', async () => {
  const member = await provisionedMember();
  const clients = [member, await withToken(member, 'read')];
  const codes = () => Promise.all(clients.map(async (client) => (await client.attempt('GET question/page')).code));
  expect(await codes()).toEqual([200, 200]);
  expect(await setActive(member, 'False')).toMatchObject({ code: 200, active: false });
  expect(await codes()).toEqual([401, 401]);
  await expect(site.logIn(member.email)).rejects.toThrow('suspended');
  await patch(`Users/${member.id}`, { op: 'replace', value: { active: true } });
  expect(await codes()).toEqual([401, 401]);
  await site.logIn(member.email);
});

test('a leaver is shut out although another value in the request is refused', async () => {
  const refused = { active: false, displayName: 'x'.repeat(501) };
  for (const send of [
    (path) => patch(path, { op: 'replace', value: refused }),
    (path) => scim('PUT', path, { userName: 'leaver', ...refused }),
  ]) {
    const member = await provisionedMember();
    expect(await send(`Users/${member.id}`)).toMatchObject({ code: 400 });
    expect(await member.call('GET user/info')).toBeNull();
    expect(await scim('GET', `Users/${member.id}`)).toMatchObject({ active: false });
  }
});

test('the directory does not lift an admin’s suspension, nor does its end let a leaver in', async () => {
  const [early, late, timed, control] = await Promise.all([1, 2, 3, 4].map(() => provision()));
  await setStatus(early, 'suspended');
  for (const person of [early, late]) await setActive(person, false);
  await setStatus(late, 'suspended');
  for (const person of [early, late]) await setActive(person, true);
  const until = Math.floor((Date.now() + DAY) / 1000);
  await setStatus(timed, 'suspended', { suspend_until: until });
  await setStatus(control, 'suspended', { suspend_until: until + 1 });
  await setActive(timed, false);
  await advanceClock(site, 2 * DAY);
  await eventually(async () => expect((await accountOf(control)).status).toBe('normal'));
  for (const person of [early, late, timed]) expect((await accountOf(person)).status).toBe('suspended');
  await setActive(timed, true);
  expect((await accountOf(timed)).status).toBe('normal');
});

test('the site’s groups follow the directory’s, as Entra and Okta change them', async () => {
  expect((await site.admin.call('GET admin/groups')).providers).toContainEqual({
    key: 'scim',
    label: 'SCIM provisioning',
  });
  const { id: own } = await site.admin.call('POST admin/group', {
    name: 'Sales',
    provider: 'scim',
    provider_groups: ['sales'],
  });
  const [ann, bob, cy, local] = [await provision(), await provision(), await provision(), await site.addMember()];
  const { id } = await scim('POST', 'Groups', { displayName: 'Sales', members: valuesOf(ann, local, { id: 'x' }) });
  const path = `Groups/${id}`;
  expect((await scim('POST', 'Groups', { displayName: 'SALES' })).code).toBe(409);
  await Promise.all([bob, cy].map((one) => patch(path, { op: 'Add', path: 'members', value: valuesOf(one) })));
  expect(await membersOf(own)).toBe(3);
  expect(await idsFound('Groups', `id eq "${id}" and members eq "${bob.id}"`)).toEqual([id]);

  await patch(path, { op: 'Remove', path: 'members', value: [{ $ref: null, value: ann.id }] });
  expect((await patch(path, { op: 'remove', path: `members[value eq "${bob.id}"]` })).code).toBe(204);
  expect(await idsFound('Groups', `members[value eq "${bob.id}"]`)).toEqual([]);
  const { id: ofAny } = await site.admin.call('POST admin/group', { name: 'Any', provider_groups: ['sales'] });
  await patch(path, { op: 'replace', value: { id, displayName: 'Trade' } });
  expect(await scim('GET', path)).toMatchObject({ displayName: 'Trade', members: valuesOf(cy) });
  expect([await membersOf(own), await membersOf(ofAny)]).toEqual([1, 0]);
  const { Resources } = await find('Groups', 'displayName eq "trade"', '&excludedAttributes=members');
  expect(Resources.map(({ members }) => members)).toEqual([undefined]);

  await scim('PUT', path, { displayName: 'Sales', members: valuesOf(ann, bob) });
  expect(await membersOf(own)).toBe(2);
  await scim('DELETE', path);
  expect([await membersOf(own), (await scim('GET', path)).code]).toEqual([0, 404]);
});

test('a group of thousands is made and emptied in one request each', async () => {
  await runSql(
    site,
    `WITH RECURSIVE numbers (n) AS (SELECT 100001 UNION ALL SELECT n + 1 FROM numbers WHERE n < 103000)
      INSERT INTO users (id, username, display_name, display_name_key, role, status, verified, created_at, status_changed_at)
      SELECT n, 'u' || n, 'U', 'u', 'user', 'normal', true, 0, 0 FROM numbers`,
  );
  await runSql(
    site,
    "INSERT INTO provisioned_accounts (user_id, plugin, granted_role) SELECT id, 'scim', 'user' FROM users WHERE display_name = 'U'",
  );
  const members = Array.from({ length: 3000 }, (_, at) => ({ value: String(100_001 + at) }));
  const { id, members: stored } = await scim('POST', 'Groups', { displayName: 'All', members });
  expect(stored).toEqual(members);
  await patch(`Groups/${id}`, ...members.map((member) => ({ op: 'Remove', path: 'members', value: [member] })));
  expect((await scim('GET', `Groups/${id}`)).members).toEqual([]);
});

test('roles follow groups, and the last admin is neither demoted nor deactivated', async () => {
  await configure({ admin_groups: ['IT'], moderator_groups: ['Helpers'] });
  const [byHand, ann] = [await provisionedMember('moderator'), await provision()];
  expect(await provision(site.admin.email)).toMatchObject({ id: site.admin.id });
  await scim('POST', 'Groups', { displayName: 'helpers', members: valuesOf(ann) });
  const { id } = await scim('POST', 'Groups', { displayName: 'it', members: valuesOf(ann, site.admin) });
  const roles = () => Promise.all([byHand, ann, site.admin].map(async (one) => (await accountOf(one)).role_name));
  await eventually(async () => expect(await roles()).toEqual(['Moderator', 'Admin', 'Admin']));
  await patch(`Groups/${id}`, { op: 'remove', path: 'members', value: valuesOf(ann) });
  await scim('DELETE', `Groups/${id}`);
  expect(await roles()).toEqual(['Moderator', 'Moderator', 'Admin']);
  for (const refused of [await setActive(site.admin, false), await scim('DELETE', `Users/${site.admin.id}`)])
    expect(refused).toMatchObject({ code: 400, detail: expect.stringContaining('last admin') });
  expect((await site.admin.call('GET user/info')).id).toBe(site.admin.id);
});

test('a renamed group keeps its role, until another takes its name or the settings drop it', async () => {
  const [ann, bob] = [await provisionedMember(), await provision()];
  const roles = () => Promise.all([ann, bob].map(async (one) => (await accountOf(one)).role_name));
  const rename = ({ id }, value) => patch(`Groups/${id}`, { op: 'Replace', path: 'displayName', value });
  const first = await scim('POST', 'Groups', { displayName: 'Stewards', members: valuesOf(ann) });
  await configure({ admin_groups: [], moderator_groups: ['Stewards'] });
  await eventually(async () => expect(await roles()).toEqual(['Moderator', 'User']));

  const logins = () => runSql(site, `SELECT user_id FROM sessions WHERE user_id = ${ann.id}`);
  await echo.logIn({ externalId: 'steward', email: ann.email, emailVerified: true });
  await rename(first, 'Wardens');
  await rename(first, 'Keepers');
  for (const on of [false, true]) await switchPlugin(site, 'scim', on);
  expect(await roles()).toEqual(['Moderator', 'User']);
  expect(await logins()).toHaveLength(1);

  const second = await scim('POST', 'Groups', { displayName: 'stewards', members: valuesOf(bob) });
  expect(await roles()).toEqual(['User', 'Moderator']);
  await rename(second, 'Guides');
  await configure({ moderator_groups: ['Keepers'] });
  await eventually(async () => expect(await roles()).toEqual(['Moderator', 'User']));
  await configure({ moderator_groups: ['Stewards'] });
  await eventually(async () => expect(await roles()).toEqual(['User', 'User']));
});

test('single sign-on opens the provisioned account, by its ids only through the directory’s own provider', async () => {
  const [ann, bob, cy] = [await provision(), await provision(undefined, { externalId: '00uBob' }), await provision()];
  const opened = async (who) => (await echo.logIn(who)).user?.id;
  expect(await opened({ externalId: 'a', email: ann.userName, emailVerified: true })).toBe(ann.id);
  expect(await opened({ externalId: '00uBob' })).toBeUndefined();

  expect((await configure({ login_provider: 'typo' })).data[0].error_msg).toContain('echo');
  await configure({ login_provider: ' Echo ' });
  await eventually(async () => expect(await opened({ externalId: '00uBob', email: 'else@corp.example' })).toBe(bob.id));
  expect(await opened({ externalId: 'c', email: cy.userName })).toBeUndefined();
  expect(await opened({ externalId: 'c', aliases: [cy.userName.toUpperCase()] })).toBe(cy.id);
  expect(await opened({ externalId: 'successor', aliases: [cy.userName] })).toBeUndefined();
});

test('a user center opens the provisioned account too, and cannot reactivate it', async () => {
  await echo.configure({ ownsStatus: true, keepsLocalAccounts: true });
  const ann = await provision('center@corp.example', { userName: 'center' });
  const who = { externalId: 'z', email: 'center@corp.example', emailVerified: true, status: 'normal' };
  const opened = async () => (await echo.logIn(who, 'user-center/login/redirect')).user?.id;
  await eventually(async () => expect(await opened()).toBe(ann.id));
  await setActive(ann, false);
  expect(await opened()).toBeUndefined();
  await echo.configure(null);
});

test('DELETE keeps the account, suspended and out of its groups, for when the person comes back', async () => {
  const ann = await provision();
  const group = await scim('POST', 'Groups', { displayName: 'Leavers', members: valuesOf(ann) });
  expect((await scim('DELETE', `Users/${ann.id}`)).code).toBe(204);
  expect([(await scim('GET', `Users/${ann.id}`)).code, (await accountOf(ann)).status]).toEqual([404, 'suspended']);
  expect(await provision(ann.userName)).toMatchObject({ id: ann.id, active: true });
  expect([(await accountOf(ann)).status, (await scim('GET', `Groups/${group.id}`)).members]).toEqual(['normal', []]);
});

test("a deleted person's password, second factor and linked login do not open the account once its address is added again", async () => {
  const leaver = await provisionedMember();
  await echo.link(leaver, { externalId: 'their own' });
  await addApp(site, leaver);
  await scim('DELETE', `Users/${leaver.id}`);
  await provision(leaver.email);
  expect(await accountOf(leaver)).toMatchObject({ status: 'normal', has_second_factor: false });
  await expect(site.logIn(leaver.email)).rejects.toMatchObject({
    envelope: { reason: 'error.object.email_or_password_incorrect' },
  });
  expect(await echo.logIn({ externalId: 'their own' })).toMatchObject({ page: '/users/confirm-email' });
});

test('a member who is deleted on the site is gone for the directory, which may add them anew', async () => {
  const ann = await provision('deleted@corp.example');
  await setStatus(ann, 'deleted');
  expect([(await setActive(ann, true)).code, await idsFound('Users', `userName eq "${ann.userName}"`)]).toEqual([
    404,
    [],
  ]);
  await eventually(async () =>
    expect(JSON.stringify(await runSql(site, 'SELECT content FROM documents'))).not.toContain(ann.userName),
  );
  const again = await provision(ann.userName);
  expect([again.code, again.id === ann.id]).toEqual([201, false]);
});

test('a member who is erased while the plugin is off leaves no name in its data or in the site’s', async () => {
  const ann = await provision('erased@corp.example', { userName: 'erased-login' });
  await switchPlugin(site, 'scim', false);
  await (await site.logIn(site.admin.email)).call('POST admin/user/erase', { user_id: ann.id });
  await switchPlugin(site, 'scim', true);
  await eventually(async () => {
    for (const table of ['documents', 'document_fields', 'login_names', 'audit_entries'])
      expect(JSON.stringify(await runSql(site, `SELECT * FROM ${table}`))).not.toMatch(/erased[@-]/);
  });
});

for (const check of conformanceSuite(manifest, { privacy: true })) test(check.name, () => check.run(site));
