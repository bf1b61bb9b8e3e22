// Checks the site that .ci/try-package has started, from the folder where it is installed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

async function until(what, check) {
  for (let tries = 0; tries < 600; tries += 1, await delay(100)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`Gave up waiting for ${what}`);
}

const url = await until('the link', () => /running at (\S+)/.exec(readFileSync('output', 'utf8'))?.[1]);
const read = async (path) => (await fetch(new URL(path, url))).text();

assert.equal(await read('healthz'), 'OK');
const page = await read('questions/10010000000000002');
assert.match(page, /<strong>one to five<\/strong>/);
assert.match(await read(/<script defer="" src="([^"]+)"/.exec(page)[1]), /webpackChunk/);
await until('search', async () => JSON.parse(await read('answer/api/v1/search?q=reputation')).data.count > 0);
const [login] = JSON.parse(await read('answer/api/v1/plugin/remotes')).data;
assert.match(await read(`${login.folder}/remote-entry.js`), /askloom_login/);
for (const file of ['askloom-sdk.tgz', 'examples/example-route.tgz', 'templates/common/.gitignore.template']) {
  assert.ok(readFileSync(`node_modules/askloom/dist/${file}`).length > 0);
}
console.log(`The installed package serves pages, search and plugins on Node.js ${process.version}.`);
