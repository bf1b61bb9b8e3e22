import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { eventually } from '@askloom/sdk/testing';
import { upload } from '#test/archives';
import { openTab } from '#test/browser';
import { newFolder } from '#test/dumps';
import { linesImporter } from '#test/importers';
import { newSite } from '#test/sites';

const PATIENCE_MS = 90_000;

test('an admin uploads a file in pieces across a reload, checks it with an option, imports it and keeps the report', async () => {
  const [site, folder] = await Promise.all([newSite(), newFolder()]);
  await upload(site, linesImporter());
  const file = path.join(folder, 'list.txt');
  await writeFile(file, `lines from a browser\nHow do I move in?${'\n'.repeat(2_000_000)}`);

  const tab = await (await openTab(site)).becomes(site.admin, '/admin/import-lines');
  await tab.follow('Import…');
  await tab.sees('One title on each line');
  const choose = async () => (await tab.page.waitForSelector('input[type=file]')).uploadFile(file);
  const reaches = (status) => tab.page.waitForSelector(`[data-import=${status}]`, { timeout: PATIENCE_MS });

  // The line breaks after the first piece.
  await tab.page.evaluate(() => {
    const send = window.fetch;
    window.fetch = (url, init) =>
      Number(init?.body?.get?.('offset')) > 0 ? new Promise(() => undefined) : send(url, init);
  });
  await choose();
  await tab.sees('512 kB of 1.9 MB');
  await tab.open('/admin/import');
  await tab.sees('choose list.txt again');
  await choose();

  await reaches('ready');
  await tab.sees('From A list');
  await tab.fill({ Tag: 'moved', 'Old address': 'not one' });
  await tab.press('Check again');
  await tab.sees('Enter the address of a site');
  await tab.fill({ 'Old address': 'old.example' });
  await tab.press('Check again');
  await eventually(async () => expect(await tab.text()).toContain('"old-url":"https://old.example"'), PATIENCE_MS);
  await tab.press('Start the import');
  await tab.press('Start the import', 'dialog');
  await reaches('done');

  const downloads = await newFolder();
  const session = await tab.page.createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath: downloads,
    browserContextId: tab.page.browserContext().id,
  });
  await tab.press('Download the report');
  await eventually(async () => expect(await readdir(downloads)).toEqual(['list.txt-report.txt']));
  expect(await readFile(path.join(downloads, 'list.txt-report.txt'), 'utf8')).toMatch(/^Imported\n[^]* Questions: 1$/m);

  await tab.follow('Look through the questions');
  await tab.sees('How do I move in?');
}, 240_000);
