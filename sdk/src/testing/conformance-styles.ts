import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import type { Checks } from './conformance-check';
import type { TestSite } from './site';

async function textAt(url: string): Promise<string> {
  const response = await fetch(url);
  assert.ok(response.ok, `${url} gave ${response.status}`);
  return response.text();
}

async function assertStylesServed(site: TestSite, slug: string): Promise<void> {
  const remote = (await site.visitor.call('GET plugin/remotes')).find((one) => one.slug_name === slug);
  const links = (await textAt(`${site.url}/`)).match(/<link [^>]*rel="stylesheet"[^>]*>/g) ?? [];
  const { stylesheet, folder } = remote ?? {};
  assert.ok(
    stylesheet && links.some((link) => link.includes(stylesheet)),
    'The first HTML does not link its stylesheet',
  );

  const rules = (await textAt(site.url + stylesheet)).replace(/\/\*.*?\*\//gs, '');
  for (const [, , quoted, bare = ''] of rules.matchAll(/url\(\s*(?:(["'])(.*?)\1|([^)\s]*))/g)) {
    const url = URL.parse(quoted ?? bare, site.url + stylesheet)?.href;
    if (url?.startsWith(site.url + folder)) await textAt(url);
  }
}

export function styleChecks({ slug_name: slug, styles }: Manifest): Checks {
  return {
    'has its stylesheet in the first HTML, and the files that it names': styles
      ? (site) => assertStylesServed(site, slug)
      : undefined,
  };
}
