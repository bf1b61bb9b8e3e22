// Makes a release's folder, with that release's own command and SDK. See README.md.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { callsOf, readRecord, writeRecord } = require('./call-record');
const { fillSite, SITE_URL } = require('./fill-site');
const { fillTeam } = require('./fill-team');

const PLUGINS = ['example-render', 'example-route'];

async function makeRelease(checkout, name) {
  const folder = path.join(__dirname, name);
  const sdkPart = (part) => require(path.join(checkout, 'sdk/dist/cjs', part));
  const sdk = { ...sdkPart('contract'), ...sdkPart('testing'), ...sdkPart('build') };
  // Fails if it exists, since a release's files never change.
  fs.mkdirSync(folder);

  const calls = callsOf(sdk);
  const record = writeRecord(calls);
  assert.deepEqual(readRecord(record), calls);
  fs.writeFileSync(
    path.join(folder, 'calls.yaml'),
    `# The calls of ${name}. ../README.md explains the form.\n${record}`,
  );

  for (const slug of PLUGINS)
    fs.copyFileSync(path.join(checkout, 'dist/examples', `${slug}.tgz`), path.join(folder, `${slug}.tgz`));
  const workshop = path.join(folder, 'workshop.tgz');
  fs.writeFileSync(workshop, await sdk.archiveOf(path.join(checkout, '.cache/fixtures/workshop')));

  process.env.ASKLOOM_BIN = path.join(checkout, 'dist/core/cli.js');
  const env = {};
  const site = await sdk.startSite({ env, install: { privilege_level: 1, site_url: SITE_URL } });
  try {
    await fillSite({ site, sdk, env, guestbook: path.join(folder, 'example-route.tgz') });
    await fillTeam({ site, workshop });
    await site.stop();
    for (const command of [['check'], ['backup', path.join(folder, 'site.tar.gz')]]) {
      const { code, stdout, stderr } = await site.run(...command);
      assert.equal(code, 0, stdout + stderr);
    }
  } finally {
    await site.dispose();
  }
}

const [checkout, name] = process.argv.slice(2);
assert.ok(checkout && name, 'Usage: node e2e/releases/make-release.js CHECKOUT NAME');
void makeRelease(path.resolve(checkout), name);
