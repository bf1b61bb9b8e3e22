import { readdirSync } from 'node:fs';
import path from 'node:path';
import { BannerPlugin, sources, type Configuration, type WebpackPluginFunction } from 'webpack';
import { dependencies } from './package.json';
import {
  compileWithSwc,
  copyFiles,
  pluginConfigs,
  writeCatalogue,
  type BuildMode,
  type Lowering,
} from './sdk/src/build';

const at = (...parts: string[]): string => path.join(__dirname, ...parts);

const SDK = Object.fromEntries(
  ['contract', 'server', 'connector', 'ui'].map((part) => [`@askloom/sdk/${part}$`, at('sdk/src', part)]),
);

/** Gives each styled component the same class name on the server and in the browser. */
const STABLE_CLASS_NAMES = {
  plugins: [['@swc/plugin-styled-components', { ssr: true, displayName: false }]],
  cacheRoot: at('.cache/swc'),
};

/** Tells the server which hashed files start each of the shell's programs. */
const listEntries: WebpackPluginFunction = (compiler) => {
  compiler.hooks.thisCompilation.tap('listEntries', (compilation) => {
    compilation.hooks.afterProcessAssets.tap('listEntries', () => {
      const entries = [...compilation.entrypoints].map(([name, entry]) => [
        name,
        entry.getFiles().filter((file) => file.endsWith('.js')),
      ]);
      compilation.emitAsset('entries.json', new sources.RawSource(JSON.stringify(Object.fromEntries(entries))));
    });
  });
};

/** V8 keeps a script's source, at two bytes for every character if a single one is outside Latin-1. */
const asciiOnly: WebpackPluginFunction = (compiler) => {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  compiler.hooks.thisCompilation.tap('asciiOnly', (compilation) => {
    compilation.hooks.afterProcessAssets.tap('asciiOnly', (assets) => {
      for (const [name, asset] of Object.entries(assets).filter(([file]) => file.endsWith('.js')))
        compilation.updateAsset(name, new sources.RawSource(String(asset.source()).replace(/[^\0-~]/g, escaped)));
    });
  });
};

function core(mode: BuildMode): Configuration {
  return {
    ...compileWithSwc(mode),
    target: 'node20',
    entry: {
      cli: at('core/src/cli/main.ts'),
      runner: at('core/src/host/process/runner.ts'),
      'import-worker': at('core/src/operations/import/worker/main.ts'),
      'image-worker': at('core/src/modules/2-members/uploads/images/worker.ts'),
    },
    output: { path: at('dist/core'), clean: true },
    devtool: false,
    node: false,
    externalsType: 'commonjs',
    externals: [new RegExp(`^(${Object.keys(dependencies).join('|')})(/|$)`)],
    optimization: { minimize: false, nodeEnv: false, chunkIds: 'named' },
    plugins: [
      new BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'cli.js' }),
      asciiOnly,
      copyFiles({ languages: at('core/languages') }),
    ],
  };
}

/** React Router's package leads to its development build, whatever the mode. */
const routerFile = (name: string): string =>
  path.join(path.dirname(require.resolve('react-router')), '../production', name);
const LEAN_MODULES = {
  'react-router$': routerFile('index.mjs'),
  'react-router/dom$': routerFile('dom-export.mjs'),
  // A stand-in for what React has had since version 18.
  'use-sync-external-store/shim$': 'react',
};

const LIGHT_ICONS = {
  [require.resolve('lucide-react/dist/esm/createLucideIcon.mjs')]: at('shell/src/ui/create-icon.tsx'),
};

/** In Node.js 20, `{ ...props, more }` makes a new hidden class each time, which only a full collection frees. */
const SPREAD_AS_ASSIGN = {
  env: { targets: { node: '20' }, include: ['transform-object-rest-spread'] },
  loose: true,
};

function compileShell(mode: BuildMode, alias?: Record<string, string>, lowering?: Lowering): Configuration {
  const compiling = compileWithSwc(mode, STABLE_CLASS_NAMES, lowering);
  return { ...compiling, resolve: { ...compiling.resolve, alias: { ...LIGHT_ICONS, ...alias } } };
}

const SHORTEST_IDS = { moduleIds: 'size', chunkIds: 'size', mangleExports: 'size' } as const;

function shellForBrowsers(mode: BuildMode): Configuration {
  const reloader = mode === 'development' ? [at('shell/src/app/dev-reload.ts')] : [];
  return {
    ...compileShell(mode),
    target: ['web', 'es2022'],
    entry: {
      app: [...reloader, at('shell/src/app/browser.tsx')],
      wizard: [...reloader, at('shell/src/app/wizard.tsx')],
    },
    // With 'auto', chunks load from wherever the first script came, so one build serves any base path.
    output: {
      path: at('dist/shell/browser'),
      filename: '[name].[contenthash:12].js',
      publicPath: 'auto',
      chunkLoadTimeout: 120_000,
      clean: true,
    },
    devtool: mode === 'development' && 'source-map',
    // What a first visit needs is one file, which compresses best.
    // Every release replaces the files anyway, so ids may be short rather than stable.
    optimization: { splitChunks: { chunks: 'async' }, ...(mode === 'production' && SHORTEST_IDS) },
    plugins: [listEntries, copyFiles({ 'favicon.svg': at('shell/src/app/favicon.svg') })],
  };
}

function shellForServer(mode: BuildMode): Configuration {
  return {
    ...compileShell(
      mode,
      { [at('shell/src/runtime/redux.ts')]: at('shell/src/app/server/redux.ts') },
      SPREAD_AS_ASSIGN,
    ),
    target: 'node20',
    entry: at('shell/src/app/server/index.ts'),
    output: { path: at('dist/shell'), filename: 'server.js', library: { type: 'commonjs2' }, asyncChunks: false },
    devtool: false,
    // Slots are filled, and the editor is made, in browsers only.
    externals: {
      '@module-federation/enhanced/runtime': 'var undefined',
      './codemirror/create-editor': 'var undefined',
    },
    // The source stays in memory. Names are kept, for the stack traces in the log.
    optimization: {
      minimize: mode === 'production' && { javascript: { mangle: false, compress: { keep_fnames: true } } },
    },
    plugins: [asciiOnly],
  };
}

function pluginsIn(folder: string, outFolder: string, mode: BuildMode): Configuration[] {
  return readdirSync(at(folder)).flatMap((slug) =>
    pluginConfigs({ sourceDir: at(folder, slug), outDir: at(outFolder, slug), mode }),
  );
}

/** Runs after a build, and makes the catalogue that a new site offers. */
export function packExamples(): Promise<void> {
  return writeCatalogue(
    readdirSync(at('examples')).map((slug) => at('.cache/examples', slug)),
    at('dist/examples'),
  );
}

export function bench(): Configuration {
  const config = core('production');
  return {
    ...config,
    entry: at('bench/main.ts'),
    output: { path: at('.cache/bench') },
    externals: [/^(?!@askloom)[@a-z]/],
    resolve: {
      ...config.resolve,
      alias: {
        ...SDK,
        '@askloom/sdk/testing$': at('sdk/src/testing'),
        [at('sdk/src/testing/reply-checks.ts')]: at('bench/no-reply-checks.ts'),
      },
    },
  };
}

export default function configs(mode: BuildMode): Configuration[] {
  return [
    core(mode),
    shellForBrowsers(mode),
    shellForServer(mode),
    ...pluginsIn('plugins', 'dist/plugins', mode),
    ...pluginsIn('examples', '.cache/examples', mode),
    ...pluginsIn('test/fixtures', '.cache/fixtures', mode),
  ].map((config) => ({
    context: __dirname,
    ...config,
    resolve: {
      ...config.resolve,
      alias: { ...config.resolve?.alias, ...SDK, ...(mode === 'production' && LEAN_MODULES) },
    },
  }));
}
