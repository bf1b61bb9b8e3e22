import { Tab } from './tab';

export { MOD } from './tab';

// From browser-environment.ts, which a test outside the `browser` project names in `@jest-environment`.
const { borrowPage, returnPages } = globalThis.chromium;

let tabs = [];
const extraPages = [];

afterEach(async () => {
  // Taken first, since a page whose requests are cut off may complain of that.
  const problems = tabs.flatMap((tab) => tab.problems);
  await Promise.all(extraPages.splice(0).map((page) => page.isClosed() || page.close()));
  tabs = [];
  await returnPages();
  expect(problems).toEqual([]);
});

/**
 * A browser that has never been to the site. It lasts until the end of the test. Give its size here: resized in the
 * frame in which a lazy part inserts its styles, Chromium keeps the old width's media queries.
 */
export async function openTab(site, { width = 1280, height = 900 } = {}) {
  const { page, session } = await borrowPage();
  const tab = new Tab(page, session, site);
  tabs.push(tab);
  await Promise.all([tab.watch(), page.setViewport({ width, height })]);
  return tab;
}

/** Another tab in the same browser, with which it shares its login and its storage. */
export async function openSecondTab({ page: first, site }, path) {
  const page = await first.browserContext().newPage();
  extraPages.push(page);
  const tab = new Tab(page, await page.createCDPSession(), site);
  tabs.push(tab);
  await Promise.all([tab.watch(), page.setViewport(first.viewport())]);
  await tab.open(path);
  return tab;
}
