import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { create } from 'tar';
import webpack, { type MultiStats } from 'webpack';
import {
  ARCHIVE_LIMITS,
  PLUGIN_FILES,
  requiredFiles,
  runsOnThisSdk,
  SDK_VERSION,
  textIn,
  type CatalogueEntry,
  type Strings,
} from '../contract';
import { pluginConfigs, readManifest, type PluginBuild } from './plugin-configs';

const SOURCES: Record<string, string | undefined> = {
  [PLUGIN_FILES.server]: 'src/server.ts',
  [PLUGIN_FILES.styles]: 'src/styles.css',
  [`${PLUGIN_FILES.browser}/${PLUGIN_FILES.remoteEntry}`]: 'src/ui/index.ts',
};

export function ensureCompiled(error: Error | null, stats?: MultiStats): void {
  const failed = stats?.stats.filter((part) => part.hasErrors()) ?? [];
  if (error || failed.length > 0)
    throw error ?? new Error(failed.map((part) => part.toString('errors-only')).join('\n'));
}

/** Builds a plugin into an emptied `outDir`. Rejects with what the compiler or the manifest's check had against it. */
export async function buildPlugin(build: PluginBuild): Promise<void> {
  const configs = pluginConfigs(build);
  await rm(build.outDir, { recursive: true, force: true });
  ensureCompiled(
    ...(await new Promise<Parameters<typeof ensureCompiled>>((resolve) =>
      webpack(configs, (...outcome) => resolve(outcome)),
    )),
  );
}

/** Checks a built plugin as a site would, and packs it. The same files give the same bytes. */
export async function archiveOf(builtDir: string): Promise<Buffer> {
  const manifest = readManifest(builtDir);
  if (!runsOnThisSdk(manifest.sdk))
    throw new Error(`The sdk range ${manifest.sdk} leaves out ${SDK_VERSION}, which this is built with`);
  const missing = requiredFiles(manifest).find((name) => !existsSync(path.join(builtDir, name)));
  if (missing) {
    const source = SOURCES[missing] && `${SOURCES[missing]} to build it from`;
    throw new Error(`The manifest needs ${missing}, but there is no ${source ?? 'such file'}`);
  }

  const names = (await readdir(builtDir, { recursive: true })).sort();
  const archive = await create(
    { cwd: builtDir, prefix: 'package', gzip: true, portable: true, noMtime: true, noDirRecurse: true },
    names,
  ).concat();
  if (archive.length > ARCHIVE_LIMITS.bytes || names.length > ARCHIVE_LIMITS.files) {
    throw new Error(
      `An archive may have ${ARCHIVE_LIMITS.bytes / 2 ** 20} MB and ${ARCHIVE_LIMITS.files} files at most`,
    );
  }
  return archive;
}

/** A manifest's texts may be keys of the plugin's locales, which a catalogue does not carry. */
async function textsOf(dir: string): Promise<Pick<CatalogueEntry, 'name' | 'description' | 'translations'>> {
  const manifest = readManifest(dir);
  const folder = path.join(dir, PLUGIN_FILES.locales);
  const locales = new Map<string, Strings>();
  for (const file of existsSync(folder) ? await readdir(folder) : []) {
    const { name, ext } = path.parse(file);
    if (ext === '.json')
      locales.set(name, JSON.parse((await readFile(path.join(folder, file), 'utf8')).trim()) as Strings);
  }
  const textsIn = (language: string): Pick<CatalogueEntry, 'name' | 'description'> => {
    const read = (text: string): string =>
      textIn(locales.get(language), text) ?? textIn(locales.get('en_US'), text) ?? text;
    return { name: read(manifest.name), description: read(manifest.description) };
  };
  const others = [...locales.keys()].filter((language) => language !== 'en_US');
  return {
    ...textsIn('en_US'),
    translations: Object.fromEntries(others.map((language) => [language, textsIn(language)])),
  };
}

/** Packs built plugins into a folder with an `index.json`. Served as static files, that is a catalogue. */
export async function writeCatalogue(builtDirs: string[], outDir: string): Promise<void> {
  await mkdir(outDir, { recursive: true });
  const plugins: CatalogueEntry[] = [];
  for (const dir of builtDirs) {
    const { slug_name: slug, version, sdk } = readManifest(dir);
    const archive = await archiveOf(dir);
    await writeFile(path.join(outDir, `${slug}.tgz`), archive);
    plugins.push({
      slug_name: slug,
      ...(await textsOf(dir)),
      version,
      sdk,
      url: `${slug}.tgz`,
      sha256: createHash('sha256').update(archive).digest('hex'),
    });
  }
  await writeFile(path.join(outDir, 'index.json'), `${JSON.stringify({ plugins }, null, 2)}\n`);
}
