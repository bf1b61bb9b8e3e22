// Every address of the product opens, under a base path, with no script error and no request that leaves the site.
// axe-core finds nothing serious on it, in light or in dark.
import { shortId } from '@askloom/sdk/contract';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { answer, ask, comment, newSite, switchPlugin } from '#test/sites';

let site, ids;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  const question = await ask(site.admin, { title: 'Glaze' });
  const reply = await answer(site.admin, question);
  await site.admin.call('PUT admin/siteinfo/legal', {
    terms_of_service_original_text: 'Terms.',
    privacy_policy_original_text: 'Privacy.',
  });
  await comment(site.admin, reply, 'See [this](https://example.org) and `that`.');
  await switchPlugin(site, 'webhooks', true);
  const group = await site.admin.call('POST admin/group', { name: 'Potters', handle: 'potters', joining: 'open' });
  await site.admin.call('PUT admin/group/members', { group_id: group.id, add_owners: [site.admin.id] });
  const grants = [{ group_id: group.id, level: 'ask' }];
  const space = await site.admin.call('POST admin/space', { name: 'Kiln', slug: 'kiln', icon: '🔥', grants });
  await ask(site.admin, { space: 'kiln' });
  ids = {
    group: group.id,
    space: space.id,
    q: question.id,
    a: reply.id,
    tag: question.tags[0].tag_id,
    badge: shortId('badge', 1),
  };
});

const each = (paths, heading) => Object.fromEntries(paths.map((path) => [path, heading]));
const under = (prefix, pages) =>
  Object.fromEntries(Object.entries(pages).map(([page, heading]) => [`${prefix}/${page}`, heading]));

/** Each with the start of its heading. */
const FOR_VISITORS = {
  ...each(['/', '/questions'], 'Questions'),
  ...each(['/questions/:q', '/questions/:q/glaze', '/questions/:q/glaze/:a'], 'Glaze'),
  ...each(
    ['', '/answers', '/questions', '/comments', '/reputation', '/badges'].map((tab) => `/users/admin${tab}`),
    'admin',
  ),
  '/questions/linked/:q': 'Linked',
  '/search?q=glaze': 'Search',
  '/tags': 'Tags',
  '/tags/support': 'support',
  '/tags/support/info': 'support',
  '/spaces': 'Spaces',
  '/users': 'Users',
  '/badges': 'Badges',
  '/badges/:badge': 'Autobiographer',
  '/tos': 'Terms of service',
  '/privacy': 'Privacy policy',
  '/403': 'No access',
  '/maintenance': 'Under maintenance',
  '/50x': 'Something went wrong',
  '/nowhere': 'Page not found',
  '/users/login': 'Log in',
  '/users/register': 'Join',
  '/users/account-recovery': 'Recover',
  '/users/password-reset?code=old': 'password',
  ...each(
    [
      '/users/account-activation?code=old',
      '/users/confirm-new-email?code=old',
      '/users/confirm-email?binding_key=old',
      '/users/unsubscribe?code=old',
      '/user-center/auth-failed',
    ],
    '',
  ),
};

const FOR_SUSPENDED = { '/users/account-suspended': 'Account suspended' };

const FOR_ADMINS = {
  '/questions/ask': 'Ask',
  '/posts/:q/edit': 'Edit',
  '/posts/:q/:a/edit': 'Edit',
  '/tags/create': 'Create a tag',
  '/tags/:tag/edit': 'Edit',
  ...each(['/posts/:q/timeline', '/posts/:q/:a/timeline', '/tags/:tag/timeline'], 'Timeline'),
  ...each(['/users/admin/bookmarks', '/users/admin/votes'], 'admin'),
  ...each(
    ['', '/profile', '/notify', '/account', '/interface', '/tokens'].map((page) => `/users/settings${page}`),
    'Settings',
  ),
  ...each(
    ['inbox', 'inbox/votes', 'achievement'].map((tab) => `/users/notifications/${tab}`),
    'Notifications',
  ),
  '/spaces/kiln': 'Kiln',
  '/groups': 'Groups',
  '/groups/potters': 'Potters',
  '/review': 'Review',
  '/users/change-email': '',
  '/users/account-activation/success': '',
};

const CONSOLE = {
  '/admin': 'Dashboard',
  ...under('/admin', {
    dashboard: 'Dashboard',
    questions: 'Questions',
    answers: 'Answers',
    users: 'Users',
    'users/1': 'admin',
    groups: 'Groups',
    'groups/:group': 'Potters',
    spaces: 'Spaces',
    'spaces/:space': 'Kiln',
    badges: 'Badges',
    audit: 'Audit log',
    themes: 'Themes',
    'css-html': 'CSS and HTML',
    general: 'General',
    interface: 'Interface',
    branding: 'Branding',
    smtp: 'SMTP',
    legal: 'Legal',
    write: 'Write',
    seo: 'SEO',
    login: 'Login',
    'settings-users': 'Profiles',
    privileges: 'Privileges',
    limits: 'Rate limits',
    maintenance: 'Maintenance',
    backups: 'Backups',
    'installed-plugins': 'Plugins',
    'installed-plugins/add': 'Add plugins',
    webhooks: 'Webhooks',
    'connector-oidc': '',
    'storage-s3': '',
    'reviewer-rules': 'Spam rules',
  }),
};

async function suspendedMember() {
  const member = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'suspended' });
  return member;
}

test.each([
  ['visitors', FOR_VISITORS],
  ['members', FOR_ADMINS],
  ['suspended members', FOR_SUSPENDED],
  ['the console', CONSOLE],
])(
  'the pages for %s open, fit a phone, and are accessible',
  async (_, pages) => {
    const tab = await openTab(site, { width: 360 });
    if (pages !== FOR_VISITORS) await tab.becomes(pages === FOR_SUSPENDED ? await suspendedMember() : site.admin);
    const violations = [];
    for (const [pattern, heading] of Object.entries(pages)) {
      await tab.open(pattern.replace(/:(\w+)/g, (_, name) => ids[name]));
      await tab.has('main:has(h1):not(:has([aria-label^=Loading]))');
      const isTooWide = await tab.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
      expect([pattern, await tab.text('main h1'), isTooWide]).toEqual([
        pattern,
        expect.stringContaining(heading),
        false,
      ]);
      violations.push(...(await violationsOn(tab)));
    }
    expect(violations).toEqual([]);
  },
  400_000,
);

test('with JavaScript off, a list can be paged, and a question read with its answers', async () => {
  for (let count = 0; count < 20; count += 1) await ask(site.admin);
  const tab = await openTab(site);
  await tab.page.setJavaScriptEnabled(false);
  await tab.page.goto(`${site.url}/questions`);
  for (const selector of ['a[rel=next]', `main a[href*="${ids.q}"]`])
    await Promise.all([tab.page.waitForNavigation(), tab.page.click(selector)]);
  expect(await tab.text('main')).toMatch(/Glaze.*The body of question.*Answer number/s);
});
