import {
  containerName,
  languageTagOf,
  PLUGIN_FILES,
  REMOTE_MODULE,
  type Remote,
  type Strings,
} from '@askloom/sdk/contract';
import type { PluginUi } from '@askloom/sdk/ui';
import type { i18n } from 'i18next';
import { ENGLISH } from '../runtime/i18n';
import { loadModule } from './federation';
import { RemoteHost } from './remote-host';

export interface LoadedRemote {
  ui: PluginUi;
  /** It comes along, so that a first visit need not load it. */
  Host: typeof RemoteHost;
}

async function loadStrings(folder: string, remote: Remote, instance: i18n): Promise<void> {
  const wanted = remote.languages.filter(
    (language) => language === ENGLISH || languageTagOf(language) === instance.language,
  );
  const query = remote.translations_hash ? `?translations=${remote.translations_hash}` : '';
  await Promise.all(
    wanted.map(async (language) => {
      const response = await fetch(`${folder}/${PLUGIN_FILES.locales}/${language}.json${query}`);
      instance.addResourceBundle(languageTagOf(language), remote.folder, (await response.json()) as Strings);
    }),
  );
}

export async function fetchRemote(folder: string, remote: Remote, instance: i18n): Promise<LoadedRemote> {
  const [ui] = await Promise.all([
    loadModule(containerName(remote.slug_name), `${folder}/${PLUGIN_FILES.remoteEntry}`, REMOTE_MODULE),
    loadStrings(folder, remote, instance),
  ]);
  if (!ui) throw new Error(`${remote.slug_name} must export the result of defineUi() as its default`);
  return { ui, Host: RemoteHost };
}
