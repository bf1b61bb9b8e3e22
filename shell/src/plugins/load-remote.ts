import { containerName, PLUGIN_FILES, REMOTE_MODULE, type Remote, type Strings } from '@askloom/sdk/contract';
import type { PluginUi } from '@askloom/sdk/ui';
import type { i18n } from 'i18next';
import { ENGLISH, localeOf } from '../runtime/i18n';

const TIMEOUT_MS = 10_000;

export class RemoteTimeout extends Error {}

/** By slug. A page holds one version of a plugin at a time. */
const loading = new Map<string, { key: string; ui: Promise<PluginUi> }>();

async function loadStrings(folder: string, remote: Remote, instance: i18n): Promise<void> {
  const wanted = remote.languages.filter(
    (language) => language === ENGLISH || localeOf(language) === instance.language,
  );
  await Promise.all(
    wanted.map(async (language) => {
      const response = await fetch(`${folder}/${PLUGIN_FILES.locales}/${language}.json`);
      instance.addResourceBundle(localeOf(language), remote.folder, (await response.json()) as Strings);
    }),
  );
}

async function load(folder: string, remote: Remote, instance: i18n): Promise<PluginUi> {
  // The federation runtime is a chunk of its own, which a visit without any plugin's slot never fetches.
  const { loadModule } = await import('./federation');
  const [ui] = await Promise.all([
    loadModule(containerName(remote.slug_name), `${folder}/${PLUGIN_FILES.remoteEntry}`, REMOTE_MODULE),
    loadStrings(folder, remote, instance),
  ]);
  if (!ui) throw new Error(`${remote.slug_name} must export the result of defineUi() as its default`);
  return ui;
}

/** Fetches a plugin's browser half and its strings, once. After a failure, the next slot to show tries again. */
export function loadRemote(basePath: string, remote: Remote, instance: i18n): Promise<PluginUi> {
  const key = `${remote.folder} ${instance.language}`;
  const known = loading.get(remote.slug_name);
  if (known?.key === key) return known.ui;

  const ui = new Promise<PluginUi>((resolve, reject) => {
    setTimeout(() => reject(new RemoteTimeout(`${remote.slug_name} took too long to load`)), TIMEOUT_MS);
    load(basePath + remote.folder, remote, instance).then(resolve, reject);
  });
  loading.set(remote.slug_name, { key, ui });
  ui.catch(() => loading.get(remote.slug_name)?.ui === ui && loading.delete(remote.slug_name));
  return ui;
}
