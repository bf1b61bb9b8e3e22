import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { parseManifest, PLUGIN_FILES, requiredFiles, runsOnThisSdk, typesOf } from '@askloom/sdk/contract';
import type { Grants, Manifest, PluginText, PluginType } from '@askloom/sdk/contract';
import type { Message } from '../kernel/errors';
import type { LanguageFiles } from '../kernel/languages';
import { languagesIn, localesIn } from './plugin-languages';
import { PluginTexts } from './plugin-texts';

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
  texts: PluginTexts;
  /** Its translations of the site and of other plugins. */
  languages: LanguageFiles;
}

/** What the build writes into each bundled plugin, so that a start need not read its files. */
const BUNDLED_CONTENTS = 'contents.json';

interface Contents {
  hash: string;
  names: string[];
}

function folderOf(
  { dir, source, manifest }: Pick<PluginFolder, 'dir' | 'source' | 'manifest'>,
  { hash, names }: Contents,
  read: (name: string) => string,
): PluginFolder {
  return {
    slug: manifest.slug_name,
    dir,
    manifest,
    types: typesOf(manifest),
    source,
    outdated: !runsOnThisSdk(manifest.sdk),
    hash,
    serverFile: names.includes(PLUGIN_FILES.server) ? path.join(dir, PLUGIN_FILES.server) : undefined,
    hasBrowserHalf: names.includes(`${PLUGIN_FILES.browser}/${PLUGIN_FILES.remoteEntry}`),
    texts: new PluginTexts(localesIn(names, read, { isChecked: source === 'bundled' })),
    languages: languagesIn(manifest, read),
  };
}

/** Checks a plugin's files, which need not have been written to `dir` yet. None of its code runs. */
export function describePlugin(files: PluginFiles, dir: string, source: 'archive' | 'folder'): PluginFolder {
  const text = files.get(PLUGIN_FILES.manifest)?.toString();
  if (text === undefined) throw new Error(`it has no ${PLUGIN_FILES.manifest}`);
  const manifest = { ...parseManifest(text), bundled: undefined };
  const missing = requiredFiles(manifest).find((name) => !files.has(name));
  if (missing) throw new Error(`it has no ${missing}, which its manifest needs`);

  const hash = createHash('sha256');
  for (const [name, content] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) hash.update(name).update(content);
  const contents = { hash: hash.digest('hex').slice(0, 16), names: [...files.keys()] };
  return folderOf({ dir, source, manifest }, contents, (name) => String(files.get(name)));
}

export async function readPluginFolder(dir: string, source: 'archive' | 'folder'): Promise<PluginFolder> {
  const files: PluginFiles = new Map();
  const read = async (prefix: string): Promise<void> => {
    for (const entry of await readdir(path.join(dir, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (entry.isDirectory()) await read(`${name}/`);
      else if (entry.isFile()) files.set(name, await readFile(path.join(dir, name)));
    }
  };
  await read('');
  return describePlugin(files, dir, source);
}

/** The build has checked it, so one that is off costs a start two small files. */
export function readBundledPlugin(dir: string): PluginFolder {
  const read = (name: string): string => readFileSync(path.join(dir, name), 'utf8');
  const manifest = JSON.parse(read(PLUGIN_FILES.manifest)) as Manifest;
  return folderOf({ dir, source: 'bundled', manifest }, JSON.parse(read(BUNDLED_CONTENTS)) as Contents, read);
}

/** A text from a manifest or a route may be a key of the plugin's locales. If it is none, it is shown as it is. */
export function translateFor({ texts }: PluginFolder, language: string, text: PluginText): string {
  return texts.translate(language, text);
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
