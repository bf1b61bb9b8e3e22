import { eventually } from '@askloom/sdk/testing';
import { archive } from '#test/archives';
import { openSecondTab, openTab } from '#test/browser';
import { answer, ask, comment, newSite, OPEN_SITE, switchPlugin } from '#test/sites';

let site, member, question;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  question = await ask(member, { title: 'Which glaze?', content: '```js\nconst glaze = 1;\n```' });
  await comment(member, await answer(site.admin, question, 'Try celadon.'));
});

const callsOf = (tab) =>
  tab.requests
    .filter((url) => /\/answer\/(admin\/)?api\//.test(url))
    .map((url) => /api\/(?:v1\/)?([^?]*)/.exec(url)[1]);

/** React's production build keeps the server's attributes without a word where its own differ, as ids would. */
function differingAttributes() {
  const names = { id: 'id', htmlFor: 'for', className: 'class', href: 'href', 'aria-controls': 'aria-controls' };
  return [...document.querySelectorAll('#root *')].flatMap((element) => {
    const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps'))?.[1] ?? {};
    const differing = Object.entries(names).filter(
      ([prop, name]) => props[prop] && props[prop] !== element.getAttribute(name),
    );
    return differing.map(([, name]) => `${element.localName} ${name}=${element.getAttribute(name)}`);
  });
}

async function expectTakeOver(person, paths) {
  const tab = await openTab(site);
  // Seeing what is new there is a write, after which it is rightly read again.
  await (person ? tab.becomes(person, '/users/notifications/inbox') : tab.open('/'));
  for (const path of paths) {
    await tab.stopsPolling();
    tab.requests.length = 0;
    await tab.open(path);
    await tab.stopsPolling();
    const given = await tab.page.evaluate(() =>
      JSON.parse(document.getElementById('boot').text).reads.map(({ call }) => call),
    );
    // A poll may have come round on a slow machine.
    const again = callsOf(tab).filter((call) => given.includes(`GET ${call}`) && call !== 'notification/status');
    expect([path, again, await tab.page.evaluate(differingAttributes)]).toEqual([path, [], []]);
  }
}

const PUBLIC = [
  '/',
  '/questions/{}',
  '/tags',
  '/tags/support',
  '/tags/support/info',
  '/users',
  '/users/member1',
  '/badges',
  '/search?q=glaze',
  '/nothing',
  '/users/nobody',
];

const CONSOLE =
  `dashboard users users/1 groups spaces questions answers themes css-html interface branding legal maintenance backups badges audit
  general login settings-users limits write seo smtp privileges installed-plugins installed-plugins/add connector-oidc`
    .split(/\s+/)
    .map((page) => `/admin/${page}`);

test.each([
  ['a visitor', () => undefined, [...PUBLIC, '/users/account-recovery']],
  [
    'a member',
    () => member,
    [
      ...PUBLIC,
      '/questions/ask',
      '/posts/{}/edit',
      '/posts/{}/timeline',
      '/users/notifications/inbox',
      '/users/member1/votes',
      '/users/settings/profile',
      '/admin',
    ],
  ],
  ['an admin', () => site.admin, ['/questions/{}', '/review', '/tags/create', ...CONSOLE]],
])('the browser takes over the pages of %s as they are, and fetches nothing that they came with', (_, who, paths) =>
  expectTakeOver(
    who(),
    paths.map((path) => path.replace('{}', question.id)),
  ),
);

test('code is coloured without any script, by a stylesheet that follows its plugin', async () => {
  const colours = (tab) =>
    tab.page.evaluate(
      () =>
        new Set(['.hljs-keyword', 'pre code'].map((one) => getComputedStyle(document.querySelector(one)).color)).size,
    );
  const tab = await openTab(site);
  await tab.page.setJavaScriptEnabled(false);
  await tab.page.goto(`${site.url}/questions/${question.id}`);
  expect(await colours(tab)).toBe(2);
  await tab.page.setJavaScriptEnabled(true);

  await tab.open('/');
  const spacing = () => tab.page.evaluate(() => getComputedStyle(document.querySelector('h1')).letterSpacing);
  await site.addPlugin(archive('wide', { styles: true, files: { 'styles.css': 'h1 { letter-spacing: 3px }' } }));
  await tab.follow('Tags');
  await eventually(async () => expect(await spacing()).toBe('3px'));
  await switchPlugin(site, 'wide', false);
  await tab.follow('Users');
  await eventually(async () => expect(await spacing()).toBe('normal'));
});

test('a browser that has the cookie but has lost its token becomes a visitor, for the next page too', async () => {
  const tab = await (await openTab(site)).becomes(await site.addMember());
  await tab.page.evaluate(() => localStorage.clear());
  await tab.open('/');
  await tab.sees('Log in', 'header');
  expect(await (await tab.open('/')).text()).toContain('"isMember":false');
});

test('the token decides who is there when the cookie is another member’s', async () => {
  const [first, second] = [await site.addMember(), await site.addMember()];
  const tab = await (await openTab(site)).becomes(first);
  await tab.becomes(second, '/users/settings/profile');
  await tab.has(`input[value=${second.username}]`);
  const other = await openSecondTab(tab, '/');
  expect(await other.page.evaluate(() => document.getElementById('boot').text)).toContain(second.email);
});

// It comes last, so that the tests above have a site without spaces.
test('the browser takes over the pages of spaces and groups in the same way', async () => {
  const { admin } = site;
  const group = await admin.call('POST admin/group', { name: 'Potters', handle: 'potters' });
  await admin.call('PUT admin/group/members', { group_id: group.id, add_owners: [member.id] });
  const grants = [{ group_id: group.id, level: 'ask' }];
  const space = await admin.call('POST admin/space', { name: 'Kiln', slug: 'kiln', grants });
  const { id } = await ask(member, { space: 'kiln' });

  await expectTakeOver(undefined, ['/spaces', '/spaces/kiln']);
  await expectTakeOver(member, [
    '/',
    '/spaces/kiln',
    `/questions/${id}`,
    '/questions/ask?space=kiln',
    '/groups',
    '/groups/potters',
  ]);
  await expectTakeOver(admin, [`/admin/groups/${group.id}`, `/admin/spaces/${space.id}`]);
});
