import { ADMIN } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { LDAP_PASSWORD, SLAPD, startDirectory } from '#test/ldap-server';
import { SAML_PASSWORD, SIMPLESAMLPHP, startSamlProvider } from '#test/saml-provider';
import { ask, newSite, switchPlugin, testWith } from '#test/sites';
import { move, newGroup, newSpace } from '#test/spaces';

const [ldapTest, samlTest] = [testWith(SLAPD), testWith(SIMPLESAMLPHP)];
const [KILNS, PAYROLL] = ['How hot is the kiln?', 'When is payday?'];

let site, directory, provider, kilnQuestion;

const configure = (slug, fields) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: slug, config_fields: fields });

/** A restricted space with one question, for those in a group at any provider. */
async function newTeamSpace(name, title) {
  const space = await newSpace(site, [[await newGroup(site, [], { provider_groups: [name] }), 'ask']]);
  const question = await ask(site.admin, { title });
  await move(site.admin, question, space);
  return question;
}

async function readsOnly(tab, title, hidden) {
  await tab.has('header [aria-haspopup]');
  await tab.open('/questions');
  await tab.sees(title, 'main');
  expect(await tab.text('main')).not.toContain(hidden);
}

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  kilnQuestion = await newTeamSpace('potters', KILNS);
  await newTeamSpace('finance', PAYROLL);
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
});

async function throughDirectory(name, password = LDAP_PASSWORD, path = '/users/login') {
  const tab = await openTab(site);
  await tab.open(path);
  await tab.fill({ Username: name, Password: password });
  await tab.press('Log in', 'main');
  return tab;
}

ldapTest('an admin enters a directory, and the test says what is wrong and then whom it finds', async () => {
  directory = await startDirectory();
  await directory.addGroup('potters', { member: await directory.addPerson('ada') });
  await switchPlugin(site, 'connector-ldap', true);
  const { ca_certificates: authority, bind_dn: dn, bind_password: password, base_dn: base } = directory.settings;
  await configure('connector-ldap', { kind: 'openldap', servers: [] });

  const tab = await (await openTab(site)).becomes(site.admin, '/admin/connector-ldap');
  await tab.sees('Open connections of its own');
  await tab.fill({
    Label: 'Company account',
    Servers: directory.tlsUrl,
    'Service account': dn,
    'Its password': password,
    'Base DN of people': base,
  });
  await tab.press('Save');
  await tab.idles();
  await tab.press('Test');
  await tab.sees('is not trusted');

  await tab.fill({ 'Certificate authority': authority });
  await tab.press('Save');
  await tab.idles();
  await tab.fill({ 'Person to look up': 'ada' });
  await tab.press('Test');
  await tab.sees('cn=potters,ou=groups,dc=example,dc=org');
});

ldapTest('a person logs in through LDAP, into the space of their group and the page that they came for', async () => {
  const tab = await throughDirectory('ada', 'wrong', `/questions/${kilnQuestion.id}`);
  await tab.sees('These details were not accepted.');
  expect(await violationsOn(tab)).toEqual([]);
  await tab.fill({ Password: LDAP_PASSWORD });
  await tab.press('Log in', 'main');
  await tab.sees(KILNS, 'main');
  await readsOnly(tab, KILNS, PAYROLL);
});

ldapTest('someone whose entry has no address is asked for one', async () => {
  await directory.addPerson('temp', { mail: 'none' });
  const tab = await throughDirectory('temp');
  await tab.sees('One more step');
  await tab.fill({ Email: 'temp@example.org' });
  await tab.press('Continue');
  await tab.has('header [aria-haspopup]');
});

ldapTest('while the directory is down the form says so, and the admin logs in on the other tab', async () => {
  await directory.stop();
  const tab = await throughDirectory('ada');
  await tab.sees('The directory is not answering');
  await tab.press('Site account');
  await tab.submitLogin(ADMIN.email);
  await tab.sees(PAYROLL, 'main');
});

async function newSamlTab() {
  const tab = await openTab(site);
  tab.neighbours.push(provider.origin);
  return tab;
}

async function signIn(tab, who) {
  await (await tab.page.waitForSelector('#username')).type(who);
  await tab.page.type('#password', SAML_PASSWORD);
  await tab.hit('Enter');
}

samlTest('an admin copies the site’s addresses for a SAML provider, and adds it by its metadata', async () => {
  await switchPlugin(site, 'connector-saml', true);
  provider = await startSamlProvider(site, { grace: { mail: 'grace@example.org', groups: ['finance', 'other'] } });
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/connector-saml');
  await tab.fill({ 'Name of a new provider': 'company' });
  for (const path of ['connector/redirect', 'plugins/connector-saml/metadata', 'plugins/connector-saml/logout'])
    await tab.sees(`${site.url}/answer/api/v1/${path}/company`);
  expect(await tab.text('main')).not.toContain('user-center');

  await tab.press('Add', '[aria-label=Providers]');
  await tab.fill({ Name: 'company', Label: 'Company', 'Address of its metadata': provider.settings.metadata_url });
  await (await tab.field('Trust every address that it gives')).click();
  await tab.press('Save');
  await tab.sees('Company: single logout');
  await tab.press('Test the saved settings');
  await tab.sees('No mistake found');
});

samlTest(
  'a person logs in through SAML on another site, into the space of their group, and is logged out from there',
  async () => {
    const tab = await newSamlTab();
    await tab.open('/users/login');
    await tab.follow('Continue with Company');
    await signIn(tab, 'grace');
    await tab.page.waitForSelector('header [aria-haspopup]');
    await readsOnly(tab, PAYROLL, KILNS);

    await tab.page.goto(provider.logoutUrl(`${site.url}/questions`));
    await tab.sees('Continue with Company');
  },
);

samlTest('the tile in the provider’s portal logs them in too', async () => {
  const tab = await newSamlTab();
  await tab.page.goto(provider.tileUrl);
  await signIn(tab, 'grace');
  await tab.sees(PAYROLL, 'main');
});
