// Rebuilds on every change and restarts the site. Open pages notice the restart, and reload.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { createCompiler, finish } = require('./build');
const { shipSdk } = require('./build-sdk');
const { ROOT } = require('./install');

/** @type {import('node:child_process').ChildProcess | undefined} */
let site;
let turn = Promise.resolve();

async function stopSite() {
  if (site?.kill()) await once(site, 'exit');
}

async function restartSite() {
  await stopSite();
  site = spawn(process.execPath, [path.join(ROOT, 'dist/core/cli.js'), 'start', ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
}

console.log('Building Askloom, and watching for changes.');
createCompiler('development').watch({ aggregateTimeout: 100 }, (error, stats) => {
  turn = turn.then(async () => ((await finish(error, stats)) ? restartSite() : undefined)).catch(console.error);
});
void shipSdk();

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => void turn.then(stopSite).then(() => process.exit()));
}
