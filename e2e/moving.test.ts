import { readdirSync } from 'node:fs';
import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { newFolder, writeDump } from '#test/dumps';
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
