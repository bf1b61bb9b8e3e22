import { ensureRunsHere, type PluginState, removePlugin } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { ensureWayToLogIn } from '../../2-members/accounts';

export function requirePlugin(site: Site, slug: string): PluginState {
  const state = site.plugins.stateOf(slug);
  if (!state)
    throw new Refusal('error.plugin.not_found', { message: { key: 'error.plugin.unknown', values: { slug } } });
  return state;
}

/** For a change that takes the host several transactions, and so is logged once it is done. */
export function auditPlugin(
  site: Site,
  actorId: number | null,
  action: string,
  slug: string,
  detail?: string,
): Promise<void> {
  return site.db.write((tx) => audit(site, tx, actorId, `plugins.${action}`, { label: slug, detail }));
}

export function auditVersion(
  site: Site,
  actorId: number | null,
  action: 'installed' | 'rolled_back',
  slug: string,
): Promise<void> {
  return auditPlugin(site, actorId, action, slug, site.plugins.stateOf(slug)?.plugin.manifest.version);
}

/** The actor is null for the command line, here and below. */
export async function switchPlugin(site: Site, actorId: number | null, slug: string, enabled: boolean): Promise<void> {
  const { plugin } = requirePlugin(site, slug);
  if (enabled) ensureRunsHere(plugin);

  await site.db.write(async (tx) => {
    await site.plugins.setEnabled(tx, plugin, enabled);
    await audit(site, tx, actorId, enabled ? 'plugins.enabled' : 'plugins.disabled', { label: slug });
    if (!enabled && plugin.types.includes('connector')) await ensureWayToLogIn(site, tx);
  });
}

export function uninstallPlugin(site: Site, actorId: number | null, slug: string, purge: boolean): Promise<void> {
  const state = site.plugins.stateOf(slug);
  return removePlugin(site.plugins, slug, purge, async (tx) => {
    await audit(site, tx, actorId, purge ? 'plugins.purged' : 'plugins.removed', { label: slug });
    if (state?.enabled && state.plugin.types.includes('connector')) await ensureWayToLogIn(site, tx);
  });
}
