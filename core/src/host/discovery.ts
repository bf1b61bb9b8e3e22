import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, OperatorError } from '../kernel/errors';
import { readBundledPlugin, readPluginFolder, type PluginFolder } from './plugin-folder';

function read(dir: string): Promise<PluginFolder> {
  return readPluginFolder(dir, 'folder').catch((error: unknown) => {
    throw new OperatorError(`Cannot load the plugin in ${dir}: ${messageOf(error)}`);
  });
}

/** The bundled plugins, then those in the folders that the operator named. */
export async function discoverPlugins(bundledDir: string, otherDirs: string[]): Promise<PluginFolder[]> {
  const bundledDirs = (await readdir(bundledDir)).sort().map((name) => path.join(bundledDir, name));
  const plugins = [...bundledDirs.map(readBundledPlugin), ...(await Promise.all(otherDirs.map(read)))];

  const repeated = plugins.find(({ slug }, index) => plugins.findIndex((other) => other.slug === slug) !== index);
  if (repeated) throw new OperatorError(`Two plugins have the slug_name ${repeated.slug}.`);
  return plugins;
}
