// Installs the dependencies unless they are there. Like every script that runs before that, it needs only Node.js.
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const path = require('node:path');

const ROOT = path.join(__dirname, '..');

/** @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(/** @type {string} */ lockfile) {
  try {
    return JSON.parse(readFileSync(path.join(ROOT, lockfile), 'utf8')).packages;
  } catch {
    return {};
  }
}

function installIfMissing() {
  // npm writes this file last, so an install that was cut short does not count.
  const installed = packagesIn('node_modules/.package-lock.json');
  const wanted = Object.entries(packagesIn('package-lock.json')).filter(([name, { optional }]) => name && !optional);
  if (wanted.every(([name, { version }]) => installed[name]?.version === version)) return;

  console.log('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.');
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund', {
    cwd: ROOT,
    stdio: 'inherit',
    shell: true,
  });
  if (status !== 0) process.exit(status ?? 1);
}

module.exports = { installIfMissing, ROOT };

if (require.main === module) installIfMissing();
