import { type CatalogueEntry, categoryOf, type InstalledPlugin } from '@askloom/sdk/contract';
import semver from 'semver';
import { grantsOf, guardPolicyOf, type PluginState, translateFor } from '../../../host';

const CAPABILITIES = ['guards', 'fields', 'roles', 'commands', 'views', 'styles', 'languages', 'importer'] as const;

/** The keys of a manifest that enabling has no effect on. */
const INERT_KEYS = 'slug_name name description version sdk link category bundled importer'.split(' ');

export function presentPlugin(state: PluginState, offered: CatalogueEntry[], language: string): InstalledPlugin {
  const { plugin, record, previous, monitor } = state;
  const { slug, manifest, source } = plugin;
  const newer = offered.filter(
    (entry) => source === 'archive' && entry.slug_name === slug && semver.gt(entry.version, manifest.version),
  );
  const [newest] = semver.rsort(newer.map(({ version }) => version));
  return {
    slug_name: slug,
    name: translateFor(plugin, language, manifest.name),
    description: translateFor(plugin, language, manifest.description),
    version: manifest.version,
    link: manifest.link ?? '',
    types: plugin.types,
    category: categoryOf(manifest),
    source,
    enabled: state.enabled,
    status: newest && state.status !== 'failing' ? 'outdated' : state.status,
    runs_here: !plugin.outdated,
    last_error: monitor.lastError,
    have_config: manifest.settings !== undefined,
    lacks_settings: manifest.settings?.required?.some((name) => state.settings[name] === undefined) ?? false,
    ...grantsOf(plugin),
    capabilities: CAPABILITIES.filter((name) => manifest[name]),
    only_imports: manifest.importer && Object.keys(manifest).every((key) => INERT_KEYS.includes(key)),
    guard_policy: manifest.guards && guardPolicyOf(state),
    newer_version: newest,
    previous: previous && {
      version: previous.manifest.version,
      loses_data: record.previousGeneration !== record.generation,
    },
  };
}

/** For the admin's search. Those inside a group count too, as a provider's "Client ID" does. */
export function settingTitlesOf({ plugin }: PluginState, language: string): string[] {
  const titles = Object.values(plugin.manifest.settings?.properties ?? {})
    .flatMap((setting) => [
      setting,
      ...(setting.items?.type === 'object' ? Object.values(setting.items.properties) : []),
    ])
    .flatMap(({ title }) => (title ? translateFor(plugin, language, title) : []));
  return [...new Set(titles)];
}
