import { ensureRunsHere, removePlugin, type PluginState } from '../../host';
import { Refusal } from '../../kernel/errors';
import { ensureWayToLogIn } from '../accounts';
import type { Site } from '../site';

export function requirePlugin(site: Site, slug: string): PluginState {
  const state = site.plugins.stateOf(slug);
  if (!state)
    throw new Refusal('error.plugin.not_found', { message: { key: 'error.plugin.unknown', values: { slug } } });
  return state;
}

export async function switchPlugin(site: Site, slug: string, enabled: boolean): Promise<void> {
  const { plugin } = requirePlugin(site, slug);
  if (enabled) ensureRunsHere(plugin);

  await site.db.write(async (tx) => {
    await site.plugins.setEnabled(tx, plugin, enabled);
    if (!enabled && plugin.types.includes('connector')) await ensureWayToLogIn(site, tx);
  });
}

export function uninstallPlugin(site: Site, slug: string, purge: boolean): Promise<void> {
  const state = site.plugins.stateOf(slug);
  return removePlugin(site.plugins, slug, purge, async (tx) => {
    if (state?.enabled && state.plugin.types.includes('connector')) await ensureWayToLogIn(site, tx);
  });
}
