// Compiles the SDK into sdk/dist, as its package ships it.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');
const { ROOT } = require('./install');

const SDK = path.join(ROOT, 'sdk');

/** Bundlers take the second, of which they keep only what a plugin uses. */
const FORMATS = [
  ['--module', 'commonjs', '--outDir', 'dist/cjs', '--declaration'],
  ['--module', 'esnext', '--outDir', 'dist/esm'],
];

async function buildSdk() {
  fs.rmSync(path.join(SDK, 'dist'), { recursive: true, force: true });
  const tsc = require.resolve('typescript/bin/tsc');
  for (const format of FORMATS)
    await promisify(execFile)(process.execPath, [tsc, '-p', 'tsconfig.build.json', ...format], { cwd: SDK });
}

/** Every text to translate, in the shape of a language file. A translator may have only the package, without its sources. */
function english() {
  const textsOf = (/** @type {string} */ folder) => require(path.join(ROOT, folder, 'locales/en_US.json'));
  const slugs = fs
    .readdirSync(path.join(ROOT, 'plugins'))
    .filter((slug) => fs.existsSync(path.join(ROOT, 'plugins', slug, 'locales')));
  return {
    label: 'English',
    server: textsOf('core/src'),
    shell: textsOf('shell/src'),
    plugins: Object.fromEntries(slugs.map((slug) => [slug, textsOf(`plugins/${slug}`)])),
  };
}

/** Puts what `askloom plugin create` needs into Askloom's own build. */
async function shipSdk() {
  await buildSdk();
  const options = {
    file: path.join(ROOT, 'dist/askloom-sdk.tgz'),
    cwd: SDK,
    prefix: 'package',
    gzip: true,
    portable: true,
  };
  fs.cpSync(path.join(SDK, 'templates'), path.join(ROOT, 'dist/templates'), { recursive: true });
  fs.writeFileSync(path.join(ROOT, 'dist/templates/language/english.json'), `${JSON.stringify(english(), null, 2)}\n`);
  await require('tar').create(options, ['package.json', 'README.md', 'dist']);
}

module.exports = { shipSdk };

if (require.main === module) void buildSdk();
