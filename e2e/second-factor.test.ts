import { ADMIN } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { addEchoConnector } from '#test/echo-connector';
import { addApp, giveHostName, namedUrlOf, nextCode } from '#test/factors';
import { advanceClock, MINUTE, newSite } from '#test/sites';

const SECURITY = '/users/settings/security';

let site;

beforeAll(async () => {
  site = await newSite();
  await giveHostName(site);
});

const newTab = () => openTab({ url: namedUrlOf(site) });

async function plugInAuthenticator({ session }) {
  await session.send('WebAuthn.enable');
  const options = { protocol: 'ctap2', transport: 'internal', hasResidentKey: true, hasUserVerification: true };
  await session.send('WebAuthn.addVirtualAuthenticator', { options: { ...options, isUserVerified: true } });
}

async function enterPassword(tab, { email }) {
  await tab.open('/users/logout?again');
  await tab.submitLogin(email);
  await tab.sees('One more step');
}

/** From the dialog that shows the QR code to the end. Gives the secret and the recovery codes. */
async function setUpApp(tab) {
  await tab.press('Set up an authenticator app');
  await tab.has('dialog svg[role=img]');
  expect(await violationsOn(tab)).toEqual([]);
  const secret = (await tab.text('[data-secret]')).replaceAll(' ', '');
  await tab.fill({ 'Code from your app': nextCode(site, secret) });
  await tab.press('Add the app');
  await tab.sees('Keep these somewhere safe');
  const codes = (await tab.text('dialog pre')).split('\n');
  await tab.press('I have saved them');
  return { secret, codes };
}

const isIn = (tab) => tab.has('header [aria-haspopup]');

test('a member sets up an app, and logs in with its code and with a recovery code', async () => {
  const member = await site.addMember();
  const tab = await (await newTab()).becomes(member, SECURITY);
  const { secret, codes } = await setUpApp(tab);
  await tab.sees('Unused: 10');

  await enterPassword(tab, member);
  await tab.press('Close', 'dialog');
  await tab.sees('You are not logged in yet');
  await tab.press('Log in', 'main');
  await tab.fill({ 'Code from your app': 'abc' });
  advanceClock(site, 21 * MINUTE);
  await tab.press('Continue');
  await tab.sees('This login took too long', 'main');
  await tab.press('Log in', 'main');
  await tab.fill({ 'Code from your app': 'abc' });
  await tab.press('Continue');
  await tab.sees('That code is not right');
  await tab.fill({ 'Code from your app': nextCode(site, secret) });
  await tab.press('Continue');
  await isIn(tab);

  await enterPassword(tab, member);
  await tab.press('Use a recovery code');
  await tab.fill({ 'Recovery code': codes[0] });
  await tab.press('Continue');
  await isIn(tab);
  await tab.open(SECURITY);
  await tab.sees('Unused: 9');
});

test('a member adds a passkey, and logs in with it after the password and alone', async () => {
  const member = await site.addMember();
  const tab = await newTab();
  await plugInAuthenticator(tab);
  await tab.becomes(member, SECURITY);
  await tab.press('Add a passkey');
  await tab.fill({ Name: 'Work <laptop>' });
  await tab.press('Create the passkey');
  await tab.press('I have saved them');
  await tab.sees('Work <laptop>');

  await tab.press('Add a passkey');
  await tab.fill({ Name: 'The same' });
  await tab.press('Create the passkey');
  await tab.sees('This device already has a passkey');

  await enterPassword(tab, member);
  await tab.press('Use a passkey', 'dialog');
  await isIn(tab);

  await tab.open('/users/logout?again');
  await tab.press('Use a passkey', 'main');
  await isIn(tab);
  await tab.open(SECURITY);
  await tab.sees('Work <laptop>');
});

test('a member ends another login, and logs in again to change their factors', async () => {
  const member = await site.addMember();
  const other = await site.logIn(member.email);
  const tab = await (await newTab()).becomes(member, SECURITY);
  await tab.press('End');
  await tab.sees('That login has ended.');
  expect(await other.call('GET user/info')).toBeNull();

  advanceClock(site, 16 * MINUTE);
  await tab.press('Set up an authenticator app');
  await tab.press('Log in again');
  await tab.submitLogin(member.email);
  await tab.arrivesAt(SECURITY);
  await tab.sees('on Linux');
});

test('once the admin requires it of everyone, someone who comes through a provider adds one to get in', async () => {
  const echo = await addEchoConnector(site);
  const admin = await site.logIn(ADMIN.email);
  const settings = await (await newTab()).becomes(admin, '/admin/security');
  await settings.choose('Everyone', 'radio');
  await settings.press('Save');
  await settings.sees('That would end your own login');
  await addApp(site, admin);
  await settings.press('Save');
  await settings.sees('Saved');

  const { url, cookie } = await echo.leave('connector/login/echo?moved');
  const { ticket } = await echo.comeBack(
    { url, cookie },
    { externalId: 'n', email: 'new@example.org', emailVerified: true },
  );
  const tab = await newTab();
  await tab.open(`/users/auth-landing?ticket=${ticket}`);
  await tab.sees('This site requires a second factor');
  await setUpApp(tab);
  await isIn(tab);
});
