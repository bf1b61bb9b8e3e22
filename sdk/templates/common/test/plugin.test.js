const { after, before, test } = require('node:test');
const { conformanceSuite, startSite } = require('@askloom/sdk/testing');
const manifest = require('../plugin.json');

let site;

before(async () => {
  site = await startSite();
  await site.addPlugin(`${manifest.slug_name}.tgz`);
});

after(() => site?.dispose());

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
