import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import { loadBrowserHalf } from './conformance-browser';
import type { TestSite } from './site';

/** React's `memo` and `lazy` give objects. */
const isComponent = (value: unknown): boolean =>
  typeof value === 'function' || (typeof value === 'object' && value !== null && '$$typeof' in value);

async function assertPageExists(site: TestSite, slug: string, path: string): Promise<void> {
  // The site serves the shell at any address, so this alone says nothing about the plugin.
  assert.equal((await fetch(site.url + path)).status, 200);

  const remotes = await site.visitor.call('GET plugin/remotes');
  const owner = remotes.find(({ pages }) => pages.some((page) => page.path === path));
  assert.ok(owner?.slug_name === slug, `The site gives ${path} to ${owner?.slug_name ?? 'no plugin'}`);

  const { exports, error, source } = await loadBrowserHalf(site.url, owner);
  if (exports) {
    assert.ok(exports.default, 'The browser half must export the result of defineUi() as its default');
    assert.ok(isComponent(exports.default.pages?.[path]), `The browser half has no component for ${path}`);
    return;
  }

  const problem = `The browser half of ${slug} does not load outside a browser (${String(error)})`;
  const isNamed = ['"', "'", '`'].some((quote) => source.includes(quote + path + quote));
  assert.ok(isNamed, `${problem}, and its code does not name ${path}`);
  console.warn(`${problem}. Its code names ${path}, but only a browser can show that the page is there.`);
}

/** One check a page. */
export function pageChecks({
  slug_name: slug,
  pages = [],
}: Manifest): Record<string, (site: TestSite) => Promise<void>> {
  return Object.fromEntries(
    pages.map(({ path }) => [`has its page ${path}`, (site: TestSite) => assertPageExists(site, slug, path)]),
  );
}
