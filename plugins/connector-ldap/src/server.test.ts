import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { ADMIN, conformanceSuite, eventually, freePort } from '@askloom/sdk/testing';
import { stateOf } from '#test/archives';
import { LDAP_PASSWORD, logInByLdap, SLAPD, startDirectory } from '#test/ldap-server';
import { fieldError, newSite, switchPlugin, testWith } from '#test/sites';
import manifest from '../plugin.json';

const SLUG = 'connector-ldap';
const USUAL = {
  start_tls: true,
  trust_email: true,
  user_filter: '',
  group_base_dn: '',
  nested_groups: true,
  admin_groups: [],
  moderator_groups: [],
};
const REFUSED = { code: 400, reason: 'error.login.refused', msg: 'These details were not accepted.' };
const DOWN = { code: 503, msg: expect.stringContaining('The directory is not answering') };
const ROLES = { 1: 'user', 2: 'admin', 3: 'moderator' };

const ldapTest = testWith(SLAPD);
let site, directory;

const save = (fields = {}) =>
  site.admin.attempt('PUT admin/plugin/config', {
    plugin_slug_name: SLUG,
    config_fields: { ...USUAL, ...directory.settings, ...fields },
  });
const configure = async (fields?) => expect(await save(fields)).toMatchObject({ code: 200 });
const logIn = (name, password?) => logInByLdap(site, name, password);
const tryOut = (name = '') => site.admin.attemptRoute(SLUG, 'POST test', { name });
const roleOf = async (name) => ROLES[(await logIn(name)).data.role_id];
const setLimits = (limits) => site.admin.call('PUT admin/setting/limits', limits);
const logOf = async () =>
  JSON.stringify(await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: SLUG }));

beforeAll(async () => {
  if (!SLAPD) return;
  [site, directory] = await Promise.all([newSite({ env: { RATE_LIMITS: 'on' } }), startDirectory()]);
  await switchPlugin(site, SLUG, true);
  await directory.addPerson('ada', { displayName: 'Ada Lovelace' });
  await setLimits({ failed_logins_per_account: 1000, failed_logins_per_ip: 1000 });
});

beforeEach(() => SLAPD && configure());

for (const check of conformanceSuite(manifest, { credentials: { username: 'ada', password: LDAP_PASSWORD } }))
  ldapTest(check.name, () => check.run(site));

ldapTest(
  'a person logs in by name or address, over StartTLS and LDAPS, and keeps their account when renamed',
  async () => {
    const dn = await directory.addPerson('zoë', { mail: 'zoe@example.org', cn: '李 Zoë' });
    const { data: first } = await logIn(' Zoë ');
    expect(first).toMatchObject({ display_name: '李 Zoë', e_mail: 'zoe@example.org', mail_status: 1 });

    await configure({ servers: [directory.tlsUrl] });
    await directory.change(dn, { mail: 'z.new@example.org' });
    await directory.rename(dn, 'znew');
    for (const name of ['znew', 'Z.New@example.org']) expect((await logIn(name)).data.id).toBe(first.id);
  },
);

ldapTest('an empty or wrong password, an unknown name and filter syntax are refused alike', async () => {
  for (const password of ['', ' ', '\0', '*', 'wrong']) expect(await logIn('ada', password)).toMatchObject(REFUSED);
  for (const name of [
    '',
    'nobody',
    '*',
    'ad*',
    'ada)(uid=*',
    'x)(|(uid=ada',
    '\\61da',
    'CORP\\',
    'ada\0',
    'a'.repeat(4000),
  ])
    expect([name, await logIn(name)]).toMatchObject([name, REFUSED]);

  await directory.addPerson('st*r(1)', { mail: 'star@example.org' });
  expect((await logIn('st*r(1)')).data.e_mail).toBe('star@example.org');
});

ldapTest('a name that two entries share opens neither, and the filter keeps people out', async () => {
  await Promise.all(['twin1', 'twin2', 'twin3'].map((uid) => directory.addPerson(uid, { mail: 'twins@example.org' })));
  expect(await logIn('twins@example.org')).toMatchObject(REFUSED);
  expect(await logOf()).toContain('share its name');
  expect(await tryOut('twins@example.org')).toMatchObject(fieldError('name', 'Several entries'));

  await directory.addPerson('temp', { employeeType: 'contractor', mail: 'none' });
  expect((await logIn('temp')).reason).toBe('error.login.unverified_address');
  await configure({ user_filter: '!(employeeType=contractor)' });
  expect([await logIn('temp'), await logIn('ada')]).toMatchObject([REFUSED, { code: 200 }]);
});

ldapTest(
  'groups of each kind, nested and in a circle, give roles and the site’s groups, until the person leaves them',
  async () => {
    const dn = await directory.addPerson('grace');
    const team = await directory.addGroup('team', { member: dn });
    const circle = await directory.addGroup('Ops\\, Europe', { objectClass: 'groupOfUniqueNames', uniqueMember: team });
    await directory.change(team, { member: [dn, circle] });
    await directory.addGroup('unix', { objectClass: 'posixGroup', gidNumber: '7', memberUid: 'grace' });
    await directory.addGroup('impostor', { cn: ['impostor', 'cn=chiefs,ou=groups,dc=example,dc=org'], member: dn });

    const { providers } = await site.admin.call('GET admin/groups');
    expect(providers).toEqual([{ key: SLUG, label: 'LDAP directory' }]);
    const groups = await Promise.all(
      ['Ops, Europe', 'UNIX', team].map((name, index) =>
        site.admin.call('POST admin/group', { name: `Group ${index}`, provider: SLUG, provider_groups: [name] }),
      ),
    );
    const sizes = () =>
      Promise.all(groups.map(async ({ id }) => (await site.admin.call('GET group/members', { group_id: id })).count));
    const roles = {
      admin_groups: ['cn=chiefs,ou=groups,dc=example,dc=org'],
      moderator_groups: ['CN=Ops\\, Europe, OU=Groups, DC=example, DC=org'],
    };
    await configure(roles);
    expect([await roleOf('grace'), await sizes()]).toEqual(['moderator', [1, 1, 1]]);
    expect((await tryOut('grace')).data.person).toMatchObject({
      dn,
      role: 'moderator',
      groups: expect.arrayContaining([team]),
    });

    await configure({ ...roles, nested_groups: false });
    expect([await roleOf('grace'), await sizes()]).toEqual(['user', [0, 1, 1]]);
    await configure(roles);
    await directory.change(team, { member: circle });
    expect([await roleOf('grace'), await sizes()]).toEqual(['user', [0, 1, 0]]);
  },
);

ldapTest('Active Directory’s names, binary IDs, groups and disabled accounts', async () => {
  await configure({ kind: 'active_directory', moderator_groups: ['Helpdesk'] });
  const addUser = (name, hex, more = {}) =>
    directory.addPerson(`ad-${name}`, {
      objectClass: 'user',
      sAMAccountName: name,
      userPrincipalName: `${name}@corp.example.org`,
      objectGUID: Buffer.from(hex, 'hex'),
      userAccountControl: '512',
      ...more,
    });
  const dn = await addUser('alan', 'ff0102030405060708090a0b0c0d0e0f');
  await directory.addGroup('Helpdesk', { objectClass: 'group', member: dn });
  await addUser('text', '4142434445464748494a4b4c4d4e4f50');
  await addUser('pc$', 'aa'.repeat(16), { objectClass: 'computer' });

  const logins = await Promise.all(['alan', 'CORP\\Alan', 'alan@corp.example.org'].map((name) => logIn(name)));
  expect(logins.map(({ data }) => [data.id, data.username, data.role_id])).toEqual(
    Array(3).fill([logins[0].data.id, 'alan', 3]),
  );
  expect((await tryOut('alan')).data.person.id).toBe('030201ff-0504-0706-0809-0a0b0c0d0e0f');
  expect((await tryOut('text')).data.person.id).toBe('44434241-4645-4847-494a-4b4c4d4e4f50');
  expect(await logIn('pc$')).toMatchObject(REFUSED);

  await directory.change(dn, { userAccountControl: '514' });
  expect((await logIn('alan')).msg).toContain('disabled');
  expect(await logIn('alan', 'wrong')).toMatchObject(REFUSED);
});

ldapTest('the login page has its form only once there is a server', async () => {
  const slots = async () =>
    (await site.admin.call('GET plugin/remotes')).find(({ slug_name: slug }) => slug === SLUG).slots;
  await configure({ servers: [] });
  expect(await slots()).toEqual(['admin']);
  await configure();
  expect(await slots()).toEqual(['login', 'admin']);
});

ldapTest('the test names what is wrong, and a login then says that it is not the person’s fault', async () => {
  expect((await tryOut()).data).toEqual({ isEncrypted: true });
  for (const [fields, said] of [
    [{ ca_certificates: '' }, 'is not trusted'],
    [{ ca_certificates: '', servers: [directory.tlsUrl] }, 'is not trusted'],
    [{ servers: [directory.url.replace('127.0.0.1', 'localhost')] }, 'is not trusted'],
    [{ bind_password: 'wrong' }, 'refused the service account'],
    [{ base_dn: 'ou=nobody,dc=example,dc=org' }, 'has no ou=nobody'],
    [{ group_base_dn: 'ou=none,dc=example,dc=org' }, 'has no ou=none'],
    [{ servers: [] }, 'No server'],
  ]) {
    await configure(fields);
    expect((await tryOut()).msg).toContain(said);
    expect(await logIn('ada')).toMatchObject({ code: 503, msg: expect.stringContaining('as it is set up') });
  }
  await configure({ kind: 'active_directory', user_filter: '(uid=ada)' });
  expect((await tryOut()).msg).toContain('nobody under the base DN');
  await configure({ start_tls: false, bind_dn: '', bind_password: '', group_base_dn: 'ou=groups,dc=example,dc=org' });
  expect((await tryOut()).msg).toContain('may not read it');
  await configure({ start_tls: false, bind_dn: '', bind_password: '', group_base_dn: 'ou=people,dc=example,dc=org' });
  expect([(await tryOut()).data, (await logIn('ada')).code]).toEqual([{ isEncrypted: false }, 200]);
});

ldapTest('an address that is not trusted opens no account', async () => {
  await configure({ trust_email: false });
  await directory.addPerson('claimant', { mail: ADMIN.email });
  const { reason, data } = await logIn('claimant');
  expect(reason).toBe('error.login.unverified_address');
  const given = await site.visitor.call('POST connector/binding/email', {
    binding_key: data.binding_key,
    email: ADMIN.email,
  });
  expect(given).toEqual({ email_exist_and_must_be_confirmed: true, access_token: '' });
});

ldapTest('settings that cannot work are not saved', async () => {
  for (const [field, value] of [
    ['user_filter', '(&(uid=a)'],
    ['user_filter', '(uid=a)(sn=b)'],
    ['user_filter', '(uid=%s)'],
    ['ca_certificates', '-----BEGIN CERTIFICATE-----AAAA-----END CERTIFICATE-----'],
    ['bind_password', ''],
    ['base_dn', 'example.org'],
    ['servers', ['ldap://host:port']],
  ])
    expect(await save({ [field]: value })).toMatchObject(fieldError(field));
});

ldapTest('a connection that is lost after StartTLS is not replaced by one in the clear', async () => {
  let [connections, cutAfter] = [0, 0];
  const proxy = createServer((near) => {
    connections += 1;
    const far = connect(new URL(directory.url).port, '127.0.0.1');
    let replies = 0;
    near
      .on('error', () => far.destroy())
      .pipe(far)
      .on('error', () => near.destroy());
    far.on('data', (chunk) => near.writable && ((replies += 1) === cutAfter ? near.end(chunk) : near.write(chunk)));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  await configure({ servers: [`ldap://127.0.0.1:${proxy.address().port}`] });
  try {
    do expect([200, 503]).toContain(((cutAfter += 1), await logIn('ada')).code);
    while (cutAfter < 9);
    expect(connections).toBe(9);
  } finally {
    proxy.close();
  }
});

ldapTest('guesses are limited for each account, however its name is spelled', async () => {
  await directory.addPerson('edsger');
  await setLimits({ failed_logins_per_account: 3 });
  for (const name of ['edsger', 'CORP\\EDSGER', 'edsger@example.org'])
    expect((await logIn(name, 'wrong')).code).toBe(400);
  expect([(await logIn(' ｅdsger')).code, (await logIn('grace')).code]).toEqual([429, 200]);
});

ldapTest('the next server is asked when one is down', async () => {
  const dead = `ldap://127.0.0.1:${await freePort()}`;
  await configure({ servers: [dead, directory.url.replace('ldap:', 'LDAP:')] });
  expect((await logIn('grace')).code).toBe(200);
  expect((await tryOut()).msg).toContain(`${dead} could not be reached`);
});

ldapTest('a slow directory is reported, counts as no guess and no failure, and holds up no other login', async () => {
  const failuresOf = async () => JSON.parse(await logOf()).failures;
  directory.freeze();
  try {
    const waiting = Promise.all([1, 2, 3].map(() => logIn('grace')));
    expect(await Promise.race([waiting, site.logIn(ADMIN.email)])).toMatchObject({ email: ADMIN.email });
    expect(await waiting).toMatchObject([DOWN, DOWN, DOWN]);

    // One of these finds out whether it is back, and is still waiting when the other has its answer.
    const again = [logIn('grace'), logIn('grace')];
    expect(await Promise.race(again)).toMatchObject(DOWN);
    directory.thaw();
    expect((await Promise.all(again)).map(({ code }) => code).sort()).toEqual([200, 503]);
  } finally {
    directory.thaw();
  }
  expect([(await stateOf(site, SLUG)).status, await failuresOf()]).toEqual(['active', 0]);
  expect(await logOf()).toContain('did not answer in time');
});

ldapTest(
  'the last admin keeps their role, and gets back in when passwords are off and the directory is down',
  async () => {
    const switchPasswordsOff = () => site.admin.attempt('PUT admin/siteinfo/login', { allow_password_login: false });
    expect((await switchPasswordsOff()).reason).toBe('error.login.last_method');
    await directory.addPerson('boss', { mail: ADMIN.email });
    await configure({ admin_groups: ['a group that they are not in'] });
    expect(await roleOf('boss')).toBe('admin');
    expect((await switchPasswordsOff()).code).toBe(200);

    await directory.stop();
    expect(await logIn('boss')).toMatchObject(DOWN);
    await site.run('config', '-w', 'allow_password_login');
    await eventually(() => site.logIn(ADMIN.email));
    await directory.start();
    expect(await roleOf('boss')).toBe('admin');
  },
);
