import { readFileSync } from 'node:fs';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

const withAxe = new WeakSet();

/** It is sent once, since Chromium then compiles it once for all of the tab's pages. */
async function addAxe(page) {
  if (withAxe.has(page)) return;
  withAxe.add(page);
  await Promise.all([page.evaluateOnNewDocument(AXE), page.evaluate(AXE)]);
}

/** Runs in the browser. */
async function seriousViolations() {
  // The page learns of its new size while the next frame is drawn.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // A finding has the impact of its rule, so the lesser rules need not run.
  const lesser = window.axe._audit.rules.filter(({ impact }) => ['minor', 'moderate'].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await window.axe.run({ rules, resultTypes: ['violations'] });
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes: [node] }) => `${id} in ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ''}`);
}

/** What axe-core calls serious or critical on the open page: in light as it is, and in dark on a wide screen. */
export async function violationsOn(tab) {
  const { page } = tab;
  const viewport = page.viewport();
  await addAxe(page);
  // A part that arrives while axe-core is at work would be judged half drawn, or not at all.
  await tab.idles();
  const found = [];
  for (const [scheme, width] of [
    ['dark', 1280],
    ['light', viewport.width],
  ]) {
    await page.setViewport({ ...viewport, width });
    await tab.prefers(scheme);
    for (const violation of await page.evaluate(seriousViolations)) found.push(`${tab.path}, ${scheme}: ${violation}`);
  }
  return found;
}
