import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { answer, ask, newSite, untilFound } from '#test/sites';

let site, question, path;

beforeAll(async () => {
  site = await newSite();
  await site.run('seed', '--questions', '25');
  question = await ask(site.admin, {
    title: `Wide ${'w'.repeat(140)}`,
    content: `\`\`\`\n${'x = 1; '.repeat(300)}\n\`\`\`\n\n${'y'.repeat(500)}`,
    tags: ['f#'],
  });
  path = `/questions/${question.id}/${question.url_title}`;
});

test('a page is hydrated without a second fetch, and links then load no new document', async () => {
  const tab = await openTab(site);
  for (const address of ['/', path]) await tab.open(address);
  expect(tab.requests.filter((url) => url.includes('/answer/api/'))).toEqual([]);

  tab.requests = [];
  await tab.follow('f#');
  await tab.sees('1 question');
  expect(tab.requests).not.toContain(`${site.url}/tags/f%23`);
  expect(await tab.page.title()).toBe('Questions tagged f# - Test site');
});

test('the address holds the order and the page, and Back returns to where one was', async () => {
  const tab = await openTab(site);
  await tab.open('/questions');
  await tab.follow('Score');
  await tab.arrivesAt('/questions?order=score');
  await tab.follow('Next page');
  await tab.arrivesAt('/questions?order=score&page=2');
  await eventually(async () => expect(await tab.count('article')).toBe(8));

  await tab.page.goBack();
  await eventually(async () => expect(await tab.page.evaluate(() => scrollY)).toBeGreaterThan(1000));
  expect(await tab.count('article')).toBe(20);
});

test('a link to an answer lands on it, also when it is on another page', async () => {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  const long = await ask(site.admin, { content: 'Line\n\n'.repeat(60) });
  let last;
  for (let count = 0; count < 21; count += 1) last = await answer(site.admin, long);

  const tab = await openTab(site);
  await tab.open(`/questions/${long.id}/${last.id}`);
  await eventually(async () =>
    expect(await (await tab.page.$(`[data-answer="${last.id}"]`)).isIntersectingViewport()).toBe(true),
  );
});

test("a search's filters are clicked into its query, and typed ones are clicked out of it", async () => {
  const pasted = await ask(site.admin, { title: 'Why is zapdir -rf so slow?', tags: ['zapping'] });
  await untilFound(site.admin, 'zapdir', pasted);
  const tab = await openTab(site, { width: 390 });
  const searches = (q) => tab.arrivesAt(`/search?${new URLSearchParams({ q })}`);
  const choose = async (menu, item) => {
    await tab.press(`Filter by ${menu}`);
    await tab.choose(item, 'menuitem');
  };

  await tab.open('/search?q=zapdir+-rf+score:9');
  await tab.sees('Nothing found');
  await tab.follow('Remove the filter score:9');
  await searches('zapdir -rf');
  await tab.has('[aria-label="Filter by tag"]:focus');
  await tab.follow('"-rf"');
  await tab.sees('zapdir', 'h2 mark');
  await choose('tag', 'zapping');
  await searches('zapdir "-rf" [zapping]');
  await choose('answers', 'Answered');
  await tab.sees('Nothing found');
  await choose('answers', 'Without an answer');
  await searches('zapdir "-rf" [zapping] answered:no');
  await choose('date', 'Past week');
  await tab.sees('1 result for “zapdir "-rf" [zapping] answered:no created:7d..”');
  expect(await tab.valueOf('Search')).toBe('zapdir "-rf" [zapping] answered:no created:7d..');

  await tab.open('/search?q=zapdri');
  await tab.sees('so this searched for “zapdir”');
  await tab.follow('Search for exactly “zapdri”');
  await tab.sees('0 results for “"zapdri"”');

  await tab.open('/search?q=created:2023-02-30');
  await tab.sees('a date that does not exist');
  await choose('tag', 'Find a tag…');
  await tab.fill({ Tag: 'zapping,' });
  await tab.has('dialog [aria-label="Remove zapping"]');
  await tab.press('Apply');
  await searches('created:2023-02-30 [zapping]');
});

test('on a phone nothing scrolls sideways, and the navigation is a drawer', async () => {
  const tab = await (await openTab(site, { width: 360 })).becomes(site.admin);
  for (const address of [
    '/',
    path,
    '/search?q=wide',
    '/tags',
    '/tags/f%23/info',
    '/questions/ask',
    `/posts/${question.id}/edit`,
    `/posts/${question.id}/timeline`,
    '/users',
    '/users/admin',
    '/admin/users',
  ]) {
    await tab.open(address);
    await tab.has('h1');
    expect([address, await tab.page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([address, 360]);
  }
  await tab.open(path);
  expect(await tab.page.$eval('pre code', (code) => code.scrollWidth > code.clientWidth)).toBe(true);
  await tab.open('/admin/users');
  await tab.press('Open the navigation');
  await tab.followUnder('Plugins', 'All plugins');
  await tab.sees('Database search');
  expect(await tab.count('dialog')).toBe(0);
});

test('the colours follow the system while the page is open', async () => {
  const tab = await openTab(site);
  await tab.open('/');
  const background = async (value) => {
    await tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    return tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  };
  expect([await background('light'), await background('dark')]).toEqual(['rgb(255, 255, 255)', 'rgb(20, 23, 28)']);
});

test('a read that fails shows the 50X page, from which it can be tried again', async () => {
  const tab = await openTab(site);
  await tab.open('/');
  tab.faults.set(/tags\/page/, { status: 502, body: 'Bad gateway' });
  await tab.follow('Tags');
  await tab.sees('The server encountered an error');
  // The page reads once more by itself when it appears.
  await tab.idles();
  tab.faults.clear();
  await tab.press('Try again');
  await tab.sees('javascript');
});

test.each([
  ['/no/such/page', "Unfortunately, this page doesn't exist."],
  ['/403', "You don't have permission to access this page."],
  ['/50x', 'The server encountered an error and could not complete your request.'],
  ['/maintenance', "We are under maintenance, we'll be back soon."],
])('%s explains itself and leads home', async (address, message) => {
  const tab = await openTab(site);
  await tab.open(address);
  await tab.sees(message);
  await tab.follow('Back to homepage');
  await tab.sees('Hot questions');
});
