// Which importers a site has. This loads none of them.
import { FORMATS, type ImporterDefinition } from '@askloom/sdk/contract';
import { type PluginFolder, translateFor } from '../../host';
import { isTimeZone } from '../../kernel/clock';
import { normalizeSiteUrl } from '../../kernel/http';
import { DEFAULT_LANGUAGE } from '../../kernel/languages';
import type { Site } from '../../modules/1-base/site';

export type ImporterOptions = Record<string, string | undefined>;

export interface ImporterEntry extends ImporterDefinition {
  /** Absent for the site's own. */
  plugin?: PluginFolder;
}

export const ARCHIVE: ImporterEntry = {
  name: 'archive',
  title: 'importers.archive.title',
  description: 'importers.archive.description',
};

export const STACK_EXCHANGE: ImporterEntry = {
  name: 'stack-exchange',
  title: 'importers.stack_exchange.title',
  description: 'importers.stack_exchange.description',
  options: {
    'source-url': {
      title: 'importers.stack_exchange.source_url',
      description: 'importers.stack_exchange.source_url_help',
      format: 'url',
    },
  },
};

/** Translates an importer's texts: from its plugin's locales, or else with the site's own `translate`. */
export function textsOf(
  { plugin }: ImporterEntry,
  translate: (key: string) => string,
  language = DEFAULT_LANGUAGE,
): (text: string) => string {
  return (text) => (plugin ? translateFor(plugin, language, text) : translate(text));
}

/** Of two with one name, a bundled one counts, and otherwise the first. */
export function importersAmong(plugins: PluginFolder[]): ImporterEntry[] {
  const bundledFirst = plugins.toSorted((a, b) => Number(b.source === 'bundled') - Number(a.source === 'bundled'));
  const offered = bundledFirst.flatMap((plugin) =>
    plugin.manifest.importer && !plugin.outdated ? { ...plugin.manifest.importer, plugin } : [],
  );
  const all = [ARCHIVE, STACK_EXCHANGE, ...offered];
  return all.filter((importer) => all.find(({ name }) => name === importer.name) === importer);
}

export function importersOf({ plugins, config }: Site): ImporterEntry[] {
  const installed = plugins.states().map(({ plugin }) => plugin);
  return importersAmong(installed.filter(({ source }) => source === 'bundled' || !config.safeMode));
}

/** What an option's value is, as it was typed. Undefined if it does not have the format. */
export const OPTION_FORMATS = {
  text: (typed: string): string | undefined => typed,
  url(typed: string): string | undefined {
    // People leave the scheme off.
    const address = typed.includes('://') ? typed : `https://${typed.trim()}`;
    return FORMATS['site-url'](address) ? normalizeSiteUrl(address) : undefined;
  },
  'time-zone': (typed: string): string | undefined => (isTimeZone(typed) ? typed : undefined),
};
