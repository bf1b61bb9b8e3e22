import { readdirSync } from 'node:fs';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { hashSync } from 'bcryptjs';
import { openTab } from '#test/browser';
import { newFolder, writeDump } from '#test/dumps';
import { writeRecords } from '#test/neutral-archives';
import { newSite } from '#test/sites';

let site;

beforeAll(async () => (site = await newSite()));

test('an imported post shows its licence and leads to its original', async () => {
  const post = {
    PostTypeId: 1,
    Title: 'From elsewhere',
    Body: '<p>Text</p>',
    OwnerDisplayName: 'Ann Lee',
    ContentLicense: 'CC BY-SA 4.0',
  };
  await site.run(
    'import',
    'stack-exchange',
    await writeDump({ Posts: [post] }),
    '--source-url',
    'https://tea.example.org',
  );
  const tab = await openTab(site);
  await tab.open('/');
  await tab.follow('From elsewhere');
  await tab.sees('CC BY-SA 4.0 · Original post');
  expect(await tab.page.$$eval('[data-credit] a', (links) => links.map(({ href }) => href))).toEqual([
    'https://creativecommons.org/licenses/by-sa/4.0/',
    'https://tea.example.org/q/1',
  ]);
});

test('an admin makes, downloads and deletes a backup', async () => {
  const downloadPath = await newFolder();
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/backups');
  const browserContextId = tab.page.browserContext().id;
  await (
    await tab.page.browser().target().createCDPSession()
  ).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath, browserContextId });
  await tab.press('Back up now');
  await tab.press('Download');
  await eventually(() => expect(readdirSync(downloadPath)).toEqual([expect.stringMatching(/^askloom-.*\.tar\.gz$/)]));
  await tab.press('Delete');
  await tab.press('Delete', 'dialog');
  await tab.sees('There is no backup yet.');
});

test('on a private site, old links lead through the login to their posts, also to a restricted one', async () => {
  const ann = { id: 'ann', name: 'Ann', email: 'ann@old.example.org', password: hashSync(ADMIN.password, 4) };
  const asked = { type: 'question', body: 'Text', tags: ['work'], author: 'ann' };
  const archive = await writeRecords([
    { type: 'member', ...ann },
    { type: 'group', id: 'hr', name: 'HR' },
    { type: 'membership', group: 'hr', member: 'ann' },
    { type: 'space', id: 'hr', name: 'People', grants: [{ group: 'hr', level: 'ask' }] },
    { ...asked, id: 1, title: 'Where is lunch?' },
    { ...asked, id: 2, title: 'Who earns what?', space: 'hr' },
    ...[1, 2].map((post) => ({ type: 'address', path: `/t/${post}`, post })),
  ]);
  expect((await site.run('import', 'archive', archive)).code).toBe(0);
  const login = await site.admin.call('GET admin/siteinfo/login');
  await site.admin.call('PUT admin/siteinfo/login', { ...login, login_required: true });

  for (const [link, title] of Object.entries({ '/t/1': 'Where is lunch?', '/t/2': 'Who earns what?' })) {
    const tab = await openTab(site);
    await tab.open(link);
    await tab.arrivesAt('/users/login');
    await tab.submitLogin(ann.email);
    await tab.sees(title, 'h1');
  }
});
