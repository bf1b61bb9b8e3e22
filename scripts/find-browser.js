// Finds a Chromium for the browser tests, or gets one.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const path = require('node:path');

/** The headless shell is Chromium without its windows and toolbars, and takes about a third less CPU. */
const COMMANDS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];
const APPLICATIONS = ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'];

function onPath(/** @type {string} */ command) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.join(folder, command)).find((file) => existsSync(file));
}

function installedBrowser() {
  const candidates = [...COMMANDS.map(onPath), ...APPLICATIONS, require('puppeteer').executablePath()];
  return candidates.find((file) => file && existsSync(file));
}

function getBrowser() {
  const asDebianRoot = process.getuid?.() === 0 && onPath('apt-get');
  console.log(
    `No browser was found. ${asDebianRoot ? "Installing Debian's chromium-headless-shell." : "Downloading Puppeteer's Chrome."}`,
  );
  const command = asDebianRoot
    ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-liberation'
    : 'npx puppeteer browsers install chrome';
  spawnSync(command, { stdio: 'inherit', shell: true, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  return installedBrowser();
}

function findBrowser() {
  return process.env.PUPPETEER_EXECUTABLE_PATH || installedBrowser() || getBrowser();
}

module.exports = { findBrowser };
