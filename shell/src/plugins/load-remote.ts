import type { Remote } from '@askloom/sdk/contract';
import type { i18n } from 'i18next';
import type { LoadedRemote } from './fetch-remote';

const TIMEOUT_MS = 10_000;

export class RemoteTimeout extends Error {}

/** By slug. A page holds one version of a plugin at a time. */
const loading = new Map<string, { key: string; ui: Promise<LoadedRemote> }>();

/** Fetches a plugin's browser half and its strings, once. After a failure, the next slot to show tries again. */
export function loadRemote(basePath: string, remote: Remote, instance: i18n): Promise<LoadedRemote> {
  const key = `${remote.folder} ${instance.language}`;
  const known = loading.get(remote.slug_name);
  if (known?.key === key) return known.ui;

  const ui = new Promise<LoadedRemote>((resolve, reject) => {
    setTimeout(() => reject(new RemoteTimeout(`${remote.slug_name} took too long to load`)), TIMEOUT_MS);
    // With the federation runtime it is a chunk of its own, which a visit without any plugin's slot never fetches.
    import('./fetch-remote')
      .then(({ fetchRemote }) => fetchRemote(basePath + remote.folder, remote, instance))
      .then(resolve, reject);
  });
  loading.set(remote.slug_name, { key, ui });
  ui.catch(() => loading.get(remote.slug_name)?.ui === ui && loading.delete(remote.slug_name));
  return ui;
}
