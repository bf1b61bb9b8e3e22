// Runs Jest, with a browser for the tests that need one. Arguments go to Jest.
const { findBrowser } = require('./find-browser');

const browser = findBrowser();
if (!browser) {
  console.error('No browser could be installed. Install Chromium, or name one in PUPPETEER_EXECUTABLE_PATH.');
  process.exit(1);
}
console.log(`Browser tests use ${browser}.`);

process.env.PUPPETEER_EXECUTABLE_PATH = browser;
void require('jest').run(process.argv.slice(2));
