import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import manifest from '../examples/example-connector/plugin.json';
import { openTab } from '#test/browser';
import { newSite } from '#test/sites';

const ARCHIVE = 'dist/examples/example-connector.tgz';
const SCAN_POLL_MS = 2000;
const person = { id: '1', name: 'Night shift', code: 'a personal code', email: 'night@example.org', team: 'Kilns' };
const people = [person, { id: '2', name: 'No address', code: 'another personal code' }];

let site;

const configure = (fields) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'example-connector', config_fields: fields });

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  await site.addPlugin(ARCHIVE, { people, requires_email: true });
});

afterEach(() => configure({ people }));

async function confirm(tab, code = person.code) {
  await tab.fill({ 'Personal code': code });
  await tab.press('Confirm');
}

/** A screen that shows the code, and a phone that has scanned it. */
async function scan() {
  const [screen, phone] = [await openTab(site), await openTab(site, { width: 360 })];
  await screen.open('/tags');
  await screen.follow('Log in');
  await screen.follow('Continue with Staff directory');
  await screen.has('main svg[role=img]');
  await phone.page.goto(await screen.page.$eval('main a[href*="phone"]', (link) => link.href));
  return { screen, phone };
}

async function inApp(userAgent, path) {
  const tab = await openTab(site, { width: 360 });
  await tab.page.setUserAgent(`Mozilla/5.0 (iPhone) ${userAgent}`);
  await tab.page.goto(site.url + path);
  return tab;
}

test('confirming on the phone logs in the screen and not the phone, and a suspension holds at the next call', async () => {
  const { screen, phone } = await scan();
  await confirm(phone);
  await phone.sees('You are now logged in on the screen that showed the code.');
  expect(await phone.count('header [aria-haspopup]')).toBe(0);
  await screen.hurries(SCAN_POLL_MS, screen.arrivesAt('/tags'));

  await screen.stopsPolling();
  await configure({ people: [{ ...person, suspended: true }], owns_status: true });
  await screen.press('Follow');
  await screen.arrivesAt('/users/account-suspended');
});

test.each([
  ['a wrong code', 'not the right one', 'The provider did not confirm who you are'],
  ['no address', 'another personal code', 'Allow the app to access your email information'],
])('with %s the phone is told, and the screen offers a new code', async (_name, code, message) => {
  const { screen, phone } = await scan();
  await confirm(phone, code);
  await phone.sees(message);
  await screen.hurries(SCAN_POLL_MS, screen.press('Show a new code'));
  await screen.has('main svg[role=img]');
});

test.each(['MicroMessenger/7.0 wxwork/4.1', 'MicroMessenger/8.0', 'AliApp(DingTalk/7.0)', 'SegmentFault/5'])(
  'inside %s there is no code to scan',
  async (userAgent) => {
    const tab = await inApp(userAgent, '/user-center/auth');
    await confirm(tab);
    await tab.has('header [aria-haspopup]');
    await eventually(async () =>
      expect(await tab.page.$eval('header [aria-haspopup]', (menu) => menu.ariaLabel)).toContain(person.name),
    );
  },
);

test('inside the user center’s own app a visitor is logged in on arrival, and inside another is left to read', async () => {
  await configure({ app: 'wecom' });
  const own = await inApp('MicroMessenger/7.0 wxwork/4.1', '/users');
  await confirm(own);
  await own.arrivesAt('/users');

  const other = await inApp('MicroMessenger/8.0', '/users');
  await other.has('html[data-ready]');
  await other.follow('Everyone');
  await other.arrivesAt('/users?show=all');
});

for (const check of conformanceSuite(manifest)) test(`example-connector ${check.name}`, () => check.run(site));
