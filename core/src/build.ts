import { createRequire } from 'node:module';
import path from 'node:path';
import type { EntryScripts, ShellBundle } from '@askloom/sdk/contract';
import { MIGRATIONS } from '../migrations';
import type { Release } from './modules/1-base/site';
import type { ShellBuild } from './modules/7-web/pages';

/** The parts of the built package that the core loads as files. */
export interface Build {
  version: string;
  shell: ShellBuild;
  pluginsDir: string;
  languagesDir: string;
  runnerFile: string;
}

// This code runs as a bundle in `dist/core`.
const inDist = (name: string): string => path.resolve(__dirname, '..', name);

const load = (name: string): unknown => createRequire(__filename)(inDist(name));

/** What a new plugin's project is made from. */
export const AUTHORING = {
  command: inDist('core/cli.js'),
  templatesDir: inDist('templates'),
  sdkTarball: inDist('askloom-sdk.tgz'),
};

export const BUNDLED_PLUGINS_DIR = inDist('plugins');

export function packageVersion(): string {
  return (load('../package.json') as { version: string }).version;
}

export function currentRelease(): Release {
  return {
    version: packageVersion(),
    migrations: MIGRATIONS,
    examplesDir: inDist('examples'),
    commandFile: inDist('core/cli.js'),
    importWorkerFile: inDist('core/import-worker.js'),
    imageWorkerFile: inDist('core/image-worker.js'),
  };
}

export function loadBuild(): Build {
  const server = (load('shell/server.js') as ShellBundle).createShellServer(
    load('shell/browser/entries.json') as EntryScripts,
  );
  return {
    version: packageVersion(),
    shell: { server, assetsDir: inDist('shell/browser') },
    pluginsDir: BUNDLED_PLUGINS_DIR,
    languagesDir: inDist('core/languages'),
    runnerFile: inDist('core/runner.js'),
  };
}
