import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import {
  BannerPlugin,
  container,
  NormalModule,
  WebpackError,
  type Configuration,
  type WebpackPluginFunction,
} from 'webpack';
import {
  chunksName,
  containerName,
  parseManifest,
  PLUGIN_FILES,
  REMOTE_MODULE,
  SHARED_PACKAGES,
  type Manifest,
} from '../contract';
import { copyFiles } from './copy-files';
import { RELOADER } from './dev-reload';
import { writeSettingsTypes } from './settings-types';
import { copyStaticFiles } from './static-files';
import { compileWithSwc, type BuildMode } from './swc';

export interface PluginBuild {
  /** Holds `plugin.json`, and any of `src/server.ts`, `src/ui/index.ts`, `src/styles.css`, `src/static/`, `locales/` and `languages/`. */
  sourceDir: string;
  outDir: string;
  mode: BuildMode;
}

const SINGLETON_FILE = /[/\\]node_modules[/\\](react|react-dom|styled-components)[/\\]/;

/** A second React in a page breaks hooks, in ways that are hard to trace back to the import. */
const refuseSingletons: WebpackPluginFunction = (compiler) => {
  compiler.hooks.thisCompilation.tap('refuseSingletons', (compilation) => {
    compilation.hooks.finishModules.tap('refuseSingletons', (modules) => {
      const files = [...modules].flatMap((module) => (module instanceof NormalModule ? module.resource : []));
      for (const name of new Set(files.flatMap((file) => SINGLETON_FILE.exec(file)?.[1] ?? []))) {
        const advice = `Import only ${SHARED_PACKAGES.join(', ')}, which the shell lends, and no path inside them.`;
        compilation.errors.push(new WebpackError(`The bundle contains its own copy of ${name}. ${advice}`));
      }
    });
  });
};

export function readManifest(dir: string): Manifest {
  return parseManifest(readFileSync(path.join(dir, PLUGIN_FILES.manifest), 'utf8'));
}

const ENTRY_STEMS = { server: 'src/server', ui: 'src/ui/index' };

const candidatesFor = (sourceDir: string, stem: string): string[] =>
  ['ts', 'tsx', 'js'].map((extension) => path.join(sourceDir, `${stem}.${extension}`));

/** The file that each half starts from, if it has that half. */
export function entriesOf(sourceDir: string): { server?: string; ui?: string } {
  const find = (stem: string): string | undefined => candidatesFor(sourceDir, stem).find((file) => existsSync(file));
  return { server: find(ENTRY_STEMS.server), ui: find(ENTRY_STEMS.ui) };
}

/** Has a watcher notice a half that is added. */
const watchEntries: WebpackPluginFunction = (compiler) => {
  compiler.hooks.thisCompilation.tap('watchEntries', (compilation) => {
    const files = Object.values(ENTRY_STEMS).flatMap((stem) => candidatesFor(compiler.context, stem));
    compilation.missingDependencies.addAll(files.filter((file) => !existsSync(file)));
  });
};

function serverConfig({ sourceDir, outDir, mode }: PluginBuild): Configuration {
  return {
    ...compileWithSwc(mode),
    context: sourceDir,
    target: 'node20',
    devtool: false,
    entry: entriesOf(sourceDir).server ?? {},
    output: { path: outDir, filename: PLUGIN_FILES.server, library: { type: 'commonjs2' }, asyncChunks: false },
    // Stack traces in the site's log should be readable.
    optimization: { minimize: false },
    plugins: [
      copyFiles({
        [PLUGIN_FILES.manifest]: path.join(sourceDir, PLUGIN_FILES.manifest),
        [PLUGIN_FILES.styles]: path.join(sourceDir, 'src', PLUGIN_FILES.styles),
        [PLUGIN_FILES.locales]: path.join(sourceDir, PLUGIN_FILES.locales),
        [PLUGIN_FILES.languages]: path.join(sourceDir, PLUGIN_FILES.languages),
      }),
      copyStaticFiles(sourceDir),
      watchEntries,
    ],
  };
}

/** Stylesheets list older formats after WOFF2, and no browser that can run the site asks for those. */
const isSupersededFont = (file: string): boolean =>
  /\.(woff|ttf)$/.test(file) && existsSync(file.replace(/\w+$/, 'woff2'));

function browserConfig(
  { sourceDir, outDir, mode }: PluginBuild,
  name: string,
  entry: string,
  reloads: boolean,
): Configuration {
  const lent = { import: false, singleton: true, requiredVersion: false } as const;
  const compiling = compileWithSwc(mode);
  const skipOldFonts = { test: isSupersededFont, generator: { emit: false } };
  return {
    ...compiling,
    module: { ...compiling.module, rules: [...(compiling.module?.rules ?? []), skipOldFonts] },
    experiments: { css: true },
    context: sourceDir,
    target: ['web', 'es2022'],
    devtool: mode === 'development' && 'source-map',
    entry: {},
    output: {
      path: path.join(outDir, PLUGIN_FILES.browser),
      publicPath: 'auto',
      uniqueName: name,
      chunkLoadingGlobal: chunksName(name),
      chunkFilename: '[contenthash:12].js',
      cssChunkFilename: '[contenthash:12].css',
      clean: true,
    },
    plugins: [
      new container.ModuleFederationPlugin({
        name,
        filename: PLUGIN_FILES.remoteEntry,
        exposes: { [`./${REMOTE_MODULE}`]: entry },
        shared: Object.fromEntries(SHARED_PACKAGES.map((shared) => [shared, lent])),
      }),
      refuseSingletons,
      reloads && new BannerPlugin({ banner: RELOADER, raw: true, include: PLUGIN_FILES.remoteEntry }),
    ],
  };
}

/** The webpack configurations that turn a plugin's source folder into one that a site can load. */
export function pluginConfigs(build: PluginBuild, { reloads = false } = {}): Configuration[] {
  const manifest = readManifest(build.sourceDir);
  writeSettingsTypes(build.sourceDir, manifest);
  const { ui } = entriesOf(build.sourceDir);
  return [serverConfig(build), ...(ui ? [browserConfig(build, containerName(manifest.slug_name), ui, reloads)] : [])];
}
