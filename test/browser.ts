import { Tab } from './tab';

export { MOD } from './tab';

// From browser-environment.ts, which a test outside the `browser` project names in `@jest-environment`.
const { borrowPage, returnPages } = globalThis.chromium;

let tabs = [];

afterEach(async () => {
  // Taken first, since a page whose requests are cut off may complain of that.
  const problems = tabs.flatMap((tab) => tab.problems);
  tabs = [];
  await returnPages();
  expect(problems).toEqual([]);
});

/** A browser that has never been to the site. It lasts until the end of the test. */
export async function openTab(site, { width = 1280 } = {}) {
  const { page, session } = await borrowPage();
  const tab = new Tab(page, session, site);
  tabs.push(tab);
  await Promise.all([tab.watch(), page.setViewport({ width, height: 900 })]);
  return tab;
}
