import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { parseManifest, PLUGIN_FILES, requiredFiles, runsOnThisSdk, textIn, typesOf } from '@askloom/sdk/contract';
import type { Grants, Manifest, PluginText, PluginType, Strings } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/server';
import type { Message } from '../kernel/errors';
import { DEFAULT_LANGUAGE } from '../kernel/languages';
import { translatorOf } from './translator';

/** A plugin's files, by their paths from its folder, with forward slashes. */
export type PluginFiles = Map<string, Buffer>;

/** A built plugin on disk, with its manifest checked. */
export interface PluginFolder {
  slug: string;
  dir: string;
  manifest: Manifest;
  types: PluginType[];
  source: 'bundled' | 'archive' | 'folder';
  /** Its SDK range excludes this version, so it cannot run. */
  outdated: boolean;
  /** Changes whenever any of its files does. */
  hash: string;
  serverFile?: string;
  hasBrowserHalf: boolean;
  strings: Map<string, Strings>;
}

const LOCALE_FILE = new RegExp(`^${PLUGIN_FILES.locales}/([a-z]{2,3}_[A-Z]{2})\\.json$`);

function stringsIn(files: PluginFiles): Map<string, Strings> {
  const strings = new Map<string, Strings>();
  for (const [name, content] of files) {
    const language = LOCALE_FILE.exec(name)?.[1];
    try {
      if (language) strings.set(language, JSON.parse(content.toString().trim()) as Strings);
    } catch {
      throw new Error(`${name} is not JSON`);
    }
  }
  return strings;
}

/** Checks a plugin's files, which need not have been written to `dir` yet. None of its code runs. */
export function describePlugin(files: PluginFiles, dir: string, source: PluginFolder['source']): PluginFolder {
  const text = files.get(PLUGIN_FILES.manifest)?.toString();
  if (text === undefined) throw new Error(`it has no ${PLUGIN_FILES.manifest}`);
  // The build has checked the bundled ones, and checking them again would take an eighth of every start.
  const manifest = source === 'bundled' ? (JSON.parse(text) as Manifest) : parseManifest(text);
  const missing = requiredFiles(manifest).find((name) => !files.has(name));
  if (missing) throw new Error(`it has no ${missing}, which its manifest needs`);

  const hash = createHash('sha256');
  for (const [name, content] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) hash.update(name).update(content);
  return {
    slug: manifest.slug_name,
    dir,
    manifest: source === 'bundled' ? manifest : { ...manifest, bundled: undefined },
    types: typesOf(manifest),
    source,
    outdated: !runsOnThisSdk(manifest.sdk),
    hash: hash.digest('hex').slice(0, 16),
    serverFile: files.has(PLUGIN_FILES.server) ? path.join(dir, PLUGIN_FILES.server) : undefined,
    hasBrowserHalf: files.has(`${PLUGIN_FILES.browser}/${PLUGIN_FILES.remoteEntry}`),
    strings: stringsIn(files),
  };
}

export async function readPluginFolder(dir: string, source: PluginFolder['source']): Promise<PluginFolder> {
  const files: PluginFiles = new Map();
  const read = async (prefix: string): Promise<void> => {
    for (const entry of await readdir(path.join(dir, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      // Every start reads the bundled plugins. The build's hash stands for their static files, which may be megabytes.
      if (source === 'bundled' && name === PLUGIN_FILES.static) continue;
      if (entry.isDirectory()) await read(`${name}/`);
      else if (entry.isFile()) files.set(name, await readFile(path.join(dir, name)));
    }
  };
  await read('');
  return describePlugin(files, dir, source);
}

const translators = new WeakMap<PluginFolder, Map<string, Translate>>();

function translatorFor(plugin: PluginFolder, wanted: string): Translate {
  const language = plugin.strings.has(wanted) ? wanted : DEFAULT_LANGUAGE;
  const known = translators.get(plugin) ?? new Map<string, Translate>();
  const translate = known.get(language) ?? translatorOf(Object.fromEntries(plugin.strings), language);
  translators.set(plugin, known.set(language, translate));
  return translate;
}

/** A text from a manifest or a route may be a key of the plugin's locales. If it is none, it is shown as it is. */
export function translateFor(plugin: PluginFolder, language: string, text: PluginText): string {
  if (typeof text !== 'string') return translatorFor(plugin, language)(text.key, text.values);
  return textIn(plugin.strings.get(language), text) ?? textIn(plugin.strings.get(DEFAULT_LANGUAGE), text) ?? text;
}

/** The same, for a refusal, which is translated only when it is sent. */
export function saidBy(plugin: PluginFolder, text: PluginText): Message {
  return { key: 'validation.from_plugin', values: { message: (language) => translateFor(plugin, language, text) } };
}

export function grantsOf({ manifest: { permissions = [], origins = [] } }: PluginFolder): Grants {
  return { permissions, origins };
}

export function readsRestricted({ manifest }: PluginFolder): boolean {
  return manifest.permissions?.includes('restricted') ?? false;
}
