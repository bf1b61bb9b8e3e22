import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import type { Checks, ConformanceHints } from './conformance-check';
import { commandChecks } from './conformance-commands';
import { fieldChecks } from './conformance-fields';
import { guardChecks } from './conformance-guards';
import { importerChecks } from './conformance-importer';
import { languageChecks } from './conformance-languages';
import { pageChecks } from './conformance-pages';
import { privacyChecks } from './conformance-privacy';
import { routeChecks } from './conformance-routes';
import { styleChecks } from './conformance-styles';
import { typeChecks } from './conformance-types';
import { viewChecks } from './conformance-views';
import type { TestSite } from './site';

export interface ConformanceCheck {
  name: string;
  /** Rejects unless the plugin, which must be enabled on this site, passes. */
  run(site: TestSite): Promise<void>;
}

/** Gives its last error, which later calls may have made good. */
async function assertActive(site: TestSite, slug: string): Promise<string> {
  const plugin = (await site.admin.call('GET admin/plugins', {})).find((candidate) => candidate.slug_name === slug);
  assert.ok(
    plugin?.enabled && plugin.status !== 'failing',
    `${slug} is ${plugin?.status ?? 'not installed'}. ${plugin?.last_error ?? ''}`,
  );
  return plugin.last_error;
}

const GROUPS: ((manifest: Manifest, hints: ConformanceHints) => Checks)[] = [
  typeChecks,
  (manifest, { inputs }) => routeChecks(manifest, inputs),
  pageChecks,
  guardChecks,
  fieldChecks,
  commandChecks,
  viewChecks,
  styleChecks,
  languageChecks,
  privacyChecks,
  importerChecks,
];

/**
 * What a site relies on from a plugin with this manifest, for any test runner. Since the site falls back
 * when a plugin fails, each check also requires that none of the plugin's calls did.
 */
export function conformanceSuite(manifest: Manifest, hints: ConformanceHints = {}): ConformanceCheck[] {
  const slug = manifest.slug_name;
  const general: Checks = {
    'starts again after being disabled': async (site) => {
      for (const enabled of [false, true])
        await site.admin.call('PUT admin/plugin/status', { plugin_slug_name: slug, enabled });
    },
  };
  const failuresOf = async (site: TestSite): Promise<number> =>
    (await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug })).failures;

  const checks = [general, ...GROUPS.map((checksOf) => checksOf(manifest, hints))].flatMap((group) =>
    Object.entries(group),
  );
  return checks.flatMap(([name, check]) => {
    const run = async (site: TestSite): Promise<void> => {
      const before = await failuresOf(site);
      await check?.(site);
      const lastError = await assertActive(site, slug);
      assert.equal(await failuresOf(site), before, `A call to ${slug} failed. ${lastError}`);
    };
    return check ? { name: `${slug} ${name}`, run } : [];
  });
}
