import type { InstalledPlugin } from '@askloom/sdk/contract';
import type { PluginState } from '../../host';
import { Refusal } from '../../kernel/errors';
import type { Api } from '../../kernel/http';
import { ensureWayToLogIn } from '../accounts';
import type { Site } from '../site';

function present({ plugin: { slug, manifest, types }, enabled, status, lastError }: PluginState): InstalledPlugin {
  const { name, description, version, link = '' } = manifest;
  return {
    slug_name: slug,
    name,
    description,
    version,
    link,
    types,
    enabled,
    status,
    last_error: lastError,
    have_config: false,
  };
}

/** To clients written for Apache Answer, every plugin is either active or inactive. */
function hasStatus(plugin: InstalledPlugin, status: string): boolean {
  return status === plugin.status || status === (plugin.enabled ? 'active' : 'inactive');
}

export function pluginRoutes(site: Site, api: Api): void {
  api.on('GET admin/plugins', ({ input: { status, have_config: configurable } }) =>
    site.plugins
      .states()
      .map(present)
      .filter((plugin) => (!status || hasStatus(plugin, status)) && (!configurable || plugin.have_config)),
  );

  api.on('PUT admin/plugin/status', async ({ input: { plugin_slug_name: slug, enabled = false } }) => {
    const plugin = site.plugins.installed.find((candidate) => candidate.slug === slug);
    if (!plugin) throw new Refusal('error.plugin.not_found');
    if (enabled && plugin.outdated)
      throw new Refusal('error.plugin.outdated', { values: { range: plugin.manifest.sdk } });

    await site.db.write(async (tx) => {
      await site.plugins.setEnabled(tx, plugin, enabled);
      if (!enabled && plugin.types.includes('connector')) await ensureWayToLogIn(site, tx);
    });
  });
}
