import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { Manifest, PLUGIN_FILES, SDK_VERSION, type PluginType } from '@askloom/sdk/contract';
import semver from 'semver';
import { messageOf } from '../kernel/errors';
import { violationOf } from '../kernel/validation';

/** A built plugin on disk, with its manifest checked. */
export interface PluginFolder {
  slug: string;
  manifest: Manifest;
  types: PluginType[];
  bundled: boolean;
  /** Its SDK range excludes this version, so it cannot run. */
  outdated: boolean;
  /** Changes whenever any of its files does. */
  hash: string;
  serverFile?: string;
  browserDir?: string;
  languages: string[];
}

async function readManifest(dir: string): Promise<Manifest> {
  const content: unknown = JSON.parse((await readFile(path.join(dir, PLUGIN_FILES.manifest), 'utf8')).trim());
  const violation = violationOf(Manifest, content);
  if (violation) throw new Error(violation);

  const manifest = content as Manifest;
  if (!semver.valid(manifest.version)) throw new Error('version must be a semantic version, such as 1.0.0');
  if (!semver.validRange(manifest.sdk)) throw new Error(`sdk must be a range of versions, such as ^${SDK_VERSION}`);
  return manifest;
}

async function hashOf(dir: string): Promise<string> {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(path.relative(dir, file)).update(await readFile(file));
  return hash.digest('hex').slice(0, 16);
}

export async function readPluginFolder(dir: string, bundled: boolean): Promise<PluginFolder> {
  const manifest = await readManifest(dir).catch((error: unknown) => {
    throw new Error(`${path.join(dir, PLUGIN_FILES.manifest)} is not valid: ${messageOf(error)}`);
  });
  const serverFile = path.join(dir, PLUGIN_FILES.server);
  const browserDir = path.join(dir, PLUGIN_FILES.browser);
  const locales = await readdir(path.join(browserDir, PLUGIN_FILES.locales)).catch(() => []);

  return {
    slug: manifest.slug_name,
    manifest: bundled ? manifest : { ...manifest, bundled: undefined },
    types: [manifest.type].flat(),
    bundled,
    outdated: !semver.satisfies(SDK_VERSION, manifest.sdk),
    hash: await hashOf(dir),
    serverFile: existsSync(serverFile) ? serverFile : undefined,
    browserDir: manifest.slots?.length ? browserDir : undefined,
    languages: locales.map((file) => path.basename(file, '.json')),
  };
}
