// What a plugin has said to a member, for a row that may outlast the plugin or its text.
import type { PluginText } from '@askloom/sdk/contract';
import { LimitError } from '../kernel/errors';
import { type PluginFolder, translateFor } from './plugin-folder';
import type { PluginHost } from './plugin-host';

const MAX_GIVEN_CHARACTERS = 2500;
const LONGEST_SHOWN = 2000;

interface Said {
  /** The plugin's name. */
  from: string;
  text: string;
}

interface KeptText extends Said {
  slug: string;
  given: PluginText;
}

function said(plugin: PluginFolder, language: string, given: PluginText): Said {
  return {
    from: translateFor(plugin, language, plugin.manifest.name),
    text: translateFor(plugin, language, given).slice(0, LONGEST_SHOWN).toWellFormed(),
  };
}

/** Returns JSON to store, with the text as it now reads in this language. */
export function keepText(plugin: PluginFolder, language: string, given: PluginText): string {
  if (typeof given !== 'string' && JSON.stringify(given).length > MAX_GIVEN_CHARACTERS)
    throw new LimitError(`A text's key and values may have ${MAX_GIVEN_CHARACTERS} characters together`);
  return JSON.stringify({ slug: plugin.slug, given, ...said(plugin, language, given) } satisfies KeptText);
}

/** In the reader's language while the plugin still has the text, and otherwise as it read at first. */
export function readKeptText(host: PluginHost, language: string, json: string): Said {
  const { slug, given, from, text } = JSON.parse(json) as KeptText;
  const plugin = host.stateOf(slug)?.plugin;
  if (!plugin) return { from, text };
  const key = typeof given === 'string' ? given : given.key;
  const now = said(plugin, language, given);
  return now.text === key ? { from: now.from, text } : now;
}
