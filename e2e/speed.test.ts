import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { english } from '../shell/src/runtime/english';
import whole from '../shell/src/locales/en_US.json';
import { openTab } from '#test/browser';
import { answer, ask, comment, newSite, OPEN_SITE, reread } from '#test/sites';

let site, question, withCode;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await site.run('seed', '--questions', '20');
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  withCode = await ask(site.admin, { content: '```js\nconst answer = 42;\n```' });
  await comment(site.admin, await answer(site.admin, withCode));
  const photo = sharp({ create: { width: 600, height: 400, channels: 3, background: 'teal' } });
  const { data: image } = await site.admin.upload('POST file', await photo.png().toBuffer(), { source: 'post' });
  question = await ask(site.admin, { title: 'A long thread', content: `Look:\n\n![A pot](${image})` });
  for (let count = 0; count < 8; count += 1) await comment(site.admin, await answer(site.admin, question));
});

const callsOf = (tab) =>
  tab.requests.filter((url) => url.includes('/answer/api/')).map((url) => /v1\/([^?]*)/.exec(url)[1]);

/** The scripts and styles of a first visit to an address, as they are sent to a browser that takes gzip. */
async function filesOfFirstVisit(address) {
  const tab = await openTab(site);
  await tab.open(address);
  await tab.idles();
  const urls = tab.requests.filter((url) => /\.(js|css)$/.test(url));
  const files = await Promise.all(urls.map((url) => fetch(url, { headers: { 'Accept-Encoding': 'gzip' } })));
  return {
    files,
    kilobytes: files.reduce((sum, { headers }) => sum + Number(headers.get('content-length')), 0) / 1024,
  };
}

/** Every string that these scripts name came with them. */
async function expectStringsIn(files, bundled) {
  const source = (await Promise.all(files.map((file) => file.text()))).join();
  const lookUp = (strings, key) => key.split('.').reduce((part, name) => part?.[name], strings);
  const named = Array.from(source.matchAll(/["`]([a-z_]+(?:\.[a-z_]+)*?)(?:"(?<=\..*?")|\.\$\{)/g), ([, key]) => key);
  const used = named.filter((key) => key.includes('.') && lookUp(whole, key));
  expect(used.length).toBeGreaterThan(40);
  expect(used.filter((key) => !lookUp(bundled, key))).toEqual([]);
}

test('a first visit to a question with code loads at most 220 KB of gzip scripts and styles', async () => {
  const { files, kilobytes } = await filesOfFirstVisit(`/questions/${withCode.id}`);
  expect(kilobytes).toBeLessThanOrEqual(220);
  const { comments, draft, history, thread } = whole;
  await expectStringsIn(files, { ...english, comments, draft, history, thread });
});

test('a first visit to the home page loads at most 190 KB of them, which are precompressed and immutable', async () => {
  const { files, kilobytes } = await filesOfFirstVisit('/');
  expect(
    new Set(files.map(({ headers }) => `${headers.get('content-encoding')}; ${headers.get('cache-control')}`)),
  ).toEqual(new Set(['gzip; public, max-age=31536000, immutable']));
  expect(kilobytes).toBeLessThanOrEqual(190);
  await expectStringsIn(files, english);
});

test('a thread is read while the pointer rests on its link, in a few calls, and counts as viewed only once it is opened', async () => {
  const tab = await openTab(site);
  await tab.open('/');
  const views = async () => (await site.admin.call('GET question/page', {})).list[0].view_count;
  const before = (await reread(site.admin, question)).view_count;
  await tab.page.hover('main h2 a');
  await eventually(() => expect(callsOf(tab)).toContain('answer/page'));
  await tab.idles();
  expect((await reread(site.admin, question)).view_count).toBe(before);

  await tab.follow('A long thread', 'main article');
  await tab.sees('Comment number');
  expect(callsOf(tab).filter((name) => name === 'answer/page' || /comment|reaction/.test(name))).toEqual([
    'answer/page',
  ]);
  await eventually(async () => expect(await views()).toBe(before + 1));
});

test.each([1280, 390])(
  'nothing moves while a page loads at %d px, for a visitor, a member or an admin',
  async (width) => {
    const shifts = [];
    const OWN_PAGES = [['/users/register'], ['/questions/ask'], ['/admin', `/posts/${withCode.id}/edit`]];
    for (const [index, tab] of [
      await openTab(site, { width }),
      await (await openTab(site, { width })).becomes(await site.addMember()),
      await (await openTab(site, { width })).becomes(site.admin),
    ].entries()) {
      for (const address of ['/', `/questions/${question.id}`, ...OWN_PAGES[index]]) {
        await tab.open(address);
        await tab.idles();
        shifts.push(
          await tab.page.evaluate(() => {
            const observer = new PerformanceObserver(() => undefined);
            observer.observe({ type: 'layout-shift', buffered: true });
            return Number(
              observer
                .takeRecords()
                .reduce((sum, { value }) => sum + value, 0)
                .toFixed(2),
            );
          }),
        );
      }
    }
    expect(shifts).toEqual(Array(10).fill(0));
  },
);

test.each([1280, 390])('an image that is on its way has its room at %d px', async (width) => {
  const tab = await openTab(site, { width });
  await tab.page.setRequestInterception(true);
  const held = new Promise((resolve) =>
    tab.page.on('request', (request) => (request.url().includes('/uploads/') ? resolve(request) : request.continue())),
  );
  const box = () => tab.page.$eval('[data-post-body] img', (image) => [image.offsetWidth, image.offsetHeight]);
  await tab.page.goto(`${site.url}/questions/${question.id}`, { waitUntil: 'domcontentloaded' });
  const request = await held;
  const before = await box();
  await request.continue();
  await tab.page.$eval('[data-post-body] img', (image) => image.decode());
  expect(await box()).toEqual(before);
  expect(before[0] / before[1]).toBeCloseTo(1.5, 1);
});

test('a page that arrives in pieces is first painted whole', async () => {
  const tab = await openTab(site);
  await tab.page.emulateNetworkConditions({ download: 20_000, upload: -1, latency: 0 });
  await tab.page.evaluateOnNewDocument(() => {
    window.firstFrame = new Promise((resolve) =>
      requestAnimationFrame(() => resolve(document.querySelectorAll('main article').length)),
    );
  });
  const opening = tab.open(`/questions/${question.id}`);
  await tab.page.waitForSelector('main');
  const painted = await tab.page.evaluate(() => window.firstFrame);
  await tab.page.emulateNetworkConditions(null);
  await opening;
  expect(painted).toBe(9);
});
