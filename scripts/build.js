// Builds everything into dist/. With --if-stale, only if a source has changed since the last build.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { shipSdk } = require('./build-sdk');
const { ROOT } = require('./install');

const SOURCES = [
  'core',
  'sdk',
  'shell',
  'plugins',
  'examples',
  'scripts',
  'test/fixtures',
  'webpack.config.ts',
  'package-lock.json',
];
const OUTPUTS = ['dist', '.cache/examples', '.cache/fixtures'].map((name) => path.join(ROOT, name));
const CONFIG = path.join(ROOT, 'webpack.config.ts');
const STAMP = path.join(ROOT, 'dist/.sources');

/** @returns {string[]} */
function filesUnder(/** @type {string} */ entry, skipped = ['dist', 'node_modules']) {
  if (!fs.statSync(entry).isDirectory()) return /(\.test\.ts|api-report\.txt)$/.test(entry) ? [] : [entry];
  return fs
    .readdirSync(entry)
    .filter((name) => !skipped.includes(name))
    .flatMap((name) => filesUnder(path.join(entry, name), skipped));
}

function hashOf(/** @type {string[]} */ files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(path.relative(ROOT, file)).update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** Starts from empty output folders, so that nothing of a removed source is left. */
function createCompiler(/** @type {'development' | 'production'} */ mode) {
  for (const folder of OUTPUTS) fs.rmSync(folder, { recursive: true, force: true });
  require('ts-node').register({ transpileOnly: true, project: path.join(ROOT, 'tsconfig.json') });
  /** @type {import('webpack').Configuration[]} */
  const configs = require(CONFIG).default(mode);
  return require('webpack')(configs);
}

/** Lists and hashes each bundled plugin's files, so that a site need not read them at its start. */
function listBundledPlugins() {
  const root = path.join(ROOT, 'dist/plugins');
  for (const dir of fs.readdirSync(root).map((slug) => path.join(root, slug))) {
    const list = path.join(dir, 'contents.json');
    const files = filesUnder(dir, []).filter((file) => file !== list);
    const names = files.map((file) => path.relative(dir, file).replaceAll(path.sep, '/'));
    const contents = { hash: hashOf(files).slice(0, 16), names: names.filter((name) => !name.startsWith('static/')) };
    fs.writeFileSync(list, JSON.stringify(contents));
  }
}

/** Prints what went wrong, or else completes the build. Says whether the build can be used. */
async function finish(
  /** @type {Error | null} */ error,
  /** @type {import('webpack').MultiStats | undefined} */ stats,
) {
  if (error) console.error(error);
  for (const part of stats?.stats ?? []) {
    if (part.hasErrors() || part.hasWarnings()) console.error(part.toString('errors-warnings'));
  }
  if (error || stats?.hasErrors()) return false;

  fs.chmodSync(path.join(ROOT, 'dist/core/cli.js'), 0o755);
  listBundledPlugins();
  await require(CONFIG).packExamples();
  return true;
}

/** Puts compressed forms beside the shell's scripts and the bundled plugins' styles and libraries, to be sent as they are. */
async function precompress() {
  const ofPlugins = filesUnder(path.join(ROOT, 'dist/plugins'), []);
  const onEveryPage = [
    ...filesUnder(path.join(ROOT, 'dist/shell/browser')).filter((file) => file.endsWith('.js')),
    ...ofPlugins.filter((file) => path.basename(file) === 'styles.css'),
  ];
  // Brotli would take seconds for these.
  const libraries = ofPlugins.filter((file) => file.endsWith('.mjs'));
  await Promise.all(
    [...onEveryPage, ...libraries].map(async (file) => {
      const content = fs.readFileSync(file);
      fs.writeFileSync(`${file}.gz`, await promisify(zlib.gzip)(content, { level: 9 }));
      if (onEveryPage.includes(file)) fs.writeFileSync(`${file}.br`, await promisify(zlib.brotliCompress)(content));
    }),
  );
}

function build({ ifStale = false } = {}) {
  const hash = hashOf(SOURCES.flatMap((name) => filesUnder(path.join(ROOT, name))));
  const isBuilt = [STAMP, ...OUTPUTS].every((entry) => fs.existsSync(entry));
  if (ifStale && isBuilt && fs.readFileSync(STAMP, 'utf8') === hash) return;

  // On standard error, because `npm pack` runs this and its own output is the tarball's name.
  console.error('Building Askloom.');
  const compiler = createCompiler('production');
  const sdk = shipSdk();
  compiler.run(async (error, stats) => {
    await sdk;
    if (!(await finish(error, stats))) return void (process.exitCode = 1);
    await precompress();
    fs.writeFileSync(STAMP, hash);
  });
}

module.exports = { build, createCompiler, finish };

if (require.main === module) build({ ifStale: process.argv.includes('--if-stale') });
