import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { ask, newSite, OPEN_SITE } from '#test/sites';

const FILTER = 'Filter by name';

let site;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/forum' });
  await ask(site.admin, { tags: ['glazing', 'throwing'] });
});

/** The list of tags, on a connection that holds the `slow` calls until it `catchesUp`. */
async function slowTagList(slow = /tags\/page/) {
  const tab = await openTab(site);
  await tab.open('/tags');
  const held = [];
  tab.holds.set(slow, held);
  return {
    tab,
    asksFor: (text) => eventually(() => expect(tab.requests.join()).toContain(text)),
    async catchesUp() {
      tab.holds.clear();
      await Promise.all(held.map((request) => request.continue()));
      await tab.idles();
    },
  };
}

test('typing a filter keeps a tab that was chosen and is not drawn yet', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/audit');
  await (await tab.field('Done by')).focus();
  // In one task, so that no frame comes between the two.
  await tab.page.evaluate(() => {
    document.querySelector<HTMLElement>('main a[href$="area=settings"]').click();
    document.execCommand('insertText', false, 'nobody');
  });
  await tab.idles();
  expect(tab.path).toBe('/admin/audit?area=settings&actor=nobody');
});

test('typing a filter keeps a tab whose list is still loading', async () => {
  const { tab, asksFor, catchesUp } = await slowTagList();
  await tab.follow('Newest', 'main');
  await tab.fill({ [FILTER]: 'glaz' });
  await asksFor('slug_name=glaz');
  await catchesUp();
  expect(tab.path).toBe('/tags?order=newest&filter=glaz');
});

test('choosing a tab keeps a filter whose list is still loading', async () => {
  const { tab, catchesUp } = await slowTagList();
  await tab.fill({ [FILTER]: 'glaz' });
  await tab.follow('Newest', 'main');
  await catchesUp();
  expect(tab.path).toBe('/tags?filter=glaz&order=newest');
  expect(await tab.valueOf(FILTER)).toBe('glaz');
  expect(await tab.text('main')).not.toContain('throwing');
});

test('a filter that is erased while its list is loading does not apply', async () => {
  const { tab, asksFor, catchesUp } = await slowTagList();
  await tab.fill({ [FILTER]: 'glaz' });
  await asksFor('slug_name=glaz');
  await tab.fill({ [FILTER]: '' });
  await tab.hit('Tab');
  await catchesUp();
  expect(tab.path).toBe('/tags');
  expect(await tab.text('main')).toContain('throwing');
});

test('a link to the whole list empties a filter that was still loading', async () => {
  const { tab, catchesUp } = await slowTagList();
  await tab.fill({ [FILTER]: 'glaz' });
  await tab.follow('Tags', 'nav');
  await catchesUp();
  expect(tab.path).toBe('/tags');
  expect(await tab.valueOf(FILTER)).toBe('');
});

test('Back takes a filter out of a box that still has the focus', async () => {
  const tab = await openTab(site);
  await tab.open('/tags');
  await tab.follow('Newest', 'main');
  await tab.arrivesAt('/tags?order=newest');
  await tab.fill({ [FILTER]: 'glaz' });
  await tab.arrivesAt('/tags?order=newest&filter=glaz');
  await tab.page.evaluate(() => history.back());
  await tab.arrivesAt('/tags');
  expect(await tab.valueOf(FILTER)).toBe('');
});

test('a filter does not call off the way to another page', async () => {
  const { tab, catchesUp } = await slowTagList(/user\/ranking/);
  await tab.follow('Users', 'nav');
  await tab.fill({ [FILTER]: 'glaz' });
  await tab.hit('Tab');
  await catchesUp();
  expect(tab.path).toBe('/users');
});

test('Back drops a filter that is waiting to apply', async () => {
  const tab = await openTab(site);
  await tab.open('/tags');
  await tab.follow('Newest', 'main');
  await tab.arrivesAt('/tags?order=newest');
  await (await tab.field(FILTER)).focus();
  await tab.page.evaluate(() => {
    history.back();
    // It is typed before the browser has gone back.
    document.execCommand('insertText', false, 'glaz');
  });
  await tab.arrivesAt('/tags');
  await tab.idles();
  expect([tab.path, await tab.valueOf(FILTER)]).toEqual(['/tags', '']);
});
