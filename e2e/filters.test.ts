import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { ask, newSite, OPEN_SITE } from '#test/sites';

const FILTER = 'Filter by name';

let site;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await ask(site.admin, { tags: ['glazing', 'throwing'] });
});

/** The list of tags, on a connection that delivers nothing until it `catchesUp`. */
async function slowTagList() {
  const tab = await openTab(site);
  await tab.open('/tags');
  const held = [];
  tab.holds.set(/tags\/page/, held);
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
