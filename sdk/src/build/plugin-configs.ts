import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { container, type Configuration } from 'webpack';
import { containerName, PLUGIN_FILES, REMOTE_MODULE, SHARED_PACKAGES, type Manifest } from '../contract';
import { copyFiles } from './copy-files';
import { compileWithSwc, type BuildMode } from './swc';

interface PluginBuild {
  /** Holds `plugin.json`, and any of `src/server.ts`, `src/ui/index.ts` and `locales/`. */
  sourceDir: string;
  outDir: string;
  mode: BuildMode;
}

function serverConfig({ sourceDir, outDir, mode }: PluginBuild): Configuration {
  const entry = path.join(sourceDir, 'src/server.ts');
  return {
    ...compileWithSwc(mode),
    target: 'node20',
    devtool: false,
    entry: existsSync(entry) ? entry : {},
    output: { path: outDir, filename: PLUGIN_FILES.server, library: { type: 'commonjs2' }, asyncChunks: false },
    // Stack traces in the site's log should be readable.
    optimization: { minimize: false },
    plugins: [copyFiles({ [PLUGIN_FILES.manifest]: path.join(sourceDir, PLUGIN_FILES.manifest) })],
  };
}

function browserConfig({ sourceDir, outDir, mode }: PluginBuild, entry: string): Configuration {
  const manifest = JSON.parse(readFileSync(path.join(sourceDir, PLUGIN_FILES.manifest), 'utf8')) as Manifest;
  const name = containerName(manifest.slug_name);
  const localesDir = path.join(sourceDir, PLUGIN_FILES.locales);
  const locales = existsSync(localesDir) ? readdirSync(localesDir) : [];
  const lent = { import: false, singleton: true, requiredVersion: false } as const;

  return {
    ...compileWithSwc(mode),
    target: ['web', 'es2022'],
    devtool: mode === 'development' && 'source-map',
    entry: {},
    output: { path: path.join(outDir, PLUGIN_FILES.browser), publicPath: 'auto', uniqueName: name, clean: true },
    plugins: [
      new container.ModuleFederationPlugin({
        name,
        filename: PLUGIN_FILES.remoteEntry,
        exposes: { [`./${REMOTE_MODULE}`]: entry },
        shared: Object.fromEntries(SHARED_PACKAGES.map((shared) => [shared, lent])),
      }),
      copyFiles(
        Object.fromEntries(locales.map((file) => [`${PLUGIN_FILES.locales}/${file}`, path.join(localesDir, file)])),
      ),
    ],
  };
}

/** The webpack configurations that turn a plugin's source folder into one that a site can load. */
export function pluginConfigs(build: PluginBuild): Configuration[] {
  const ui = path.join(build.sourceDir, 'src/ui/index.ts');
  return existsSync(ui) ? [serverConfig(build), browserConfig(build, ui)] : [serverConfig(build)];
}
