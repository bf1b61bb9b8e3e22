import { source } from 'axe-core';

/** What axe-core calls serious or critical on the open page: in light as it is, and in dark on a wide screen. */
export async function violationsOn({ page, path }) {
  const viewport = page.viewport();
  await page.evaluate(source);
  const found = [];
  for (const [scheme, width] of [
    ['dark', 1280],
    ['light', viewport.width],
  ]) {
    await page.setViewport({ ...viewport, width });
    await page.emulateMediaFeatures([
      { name: 'prefers-color-scheme', value: scheme },
      { name: 'prefers-reduced-motion', value: 'reduce' },
    ]);
    // The page learns of its new size while the next frame is drawn.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)))
      found.push(`${path}, ${scheme}: ${id} in ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message ?? ''}`);
  }
  return found;
}
