import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import { assertExported } from './conformance-browser';
import type { Checks } from './conformance-check';
import type { TestSite } from './site';

async function assertPageExists(site: TestSite, { slug_name: slug, views }: Manifest, path: string): Promise<void> {
  const remotes = await site.visitor.call('GET plugin/remotes');
  const owner = remotes.find(({ pages }) => pages.some((page) => page.path === path));
  assert.ok(owner?.slug_name === slug, `The site gives ${path} to ${owner?.slug_name ?? 'no plugin'}`);
  // A view needs no component, and has a check of its own.
  if (views?.[path]) return;

  // The site serves the shell at any address, so this alone says nothing about the plugin.
  assert.equal((await fetch(site.url + path)).status, 200);
  await assertExported(site, slug, 'pages', path);
}

/** One check for each page and slot. */
export function pageChecks(manifest: Manifest): Checks {
  const { slug_name: slug, pages = [], slots = [] } = manifest;
  const checks: Checks = {};
  for (const { path } of pages) checks[`has its page ${path}`] = (site) => assertPageExists(site, manifest, path);
  for (const slot of slots) checks[`fills its slot ${slot}`] = (site) => assertExported(site, slug, 'slots', slot);
  return checks;
}
