import type { Remote } from '@askloom/sdk/contract';
import { Router } from 'express';
import { immutableFiles } from '../kernel/http';
import type { PluginFolder } from './plugin-folder';
import type { PluginHost } from './plugin-host';

/** A browser keeps a container for as long as its address stays the same, so the address holds the hash. */
const addressOf = ({ slug, hash }: PluginFolder): string => `/static/plugins/${slug}/${hash}`;

export function listRemotes(host: PluginHost): Remote[] {
  return host
    .states()
    .filter(({ plugin, enabled }) => enabled && !plugin.outdated && plugin.browserDir)
    .map(({ plugin }) => ({
      slug_name: plugin.slug,
      name: plugin.manifest.name,
      folder: addressOf(plugin),
      slots: plugin.manifest.slots ?? [],
      languages: plugin.languages,
    }));
}

export function remoteFiles(host: PluginHost): Router {
  const router = Router();
  for (const plugin of host.installed) {
    if (plugin.browserDir) router.use(addressOf(plugin), immutableFiles(plugin.browserDir));
  }
  return router;
}
