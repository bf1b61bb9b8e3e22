// SQLite only: a PostgreSQL database is replaced in one transaction.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runAskloom } from '@askloom/sdk/testing';
import { newFolder } from '#test/dumps';
import { ask, newSite, reread } from '#test/sites';

const KILL_AFTER_SWAP = `
  const files = require('node:fs/promises');
  const { rename } = files;
  files.rename = async (from, to) => {
    await rename(from, to);
    if (to.endsWith('askloom.db')) process.kill(process.pid, 'SIGKILL');
  };`;

test('a restore that is killed after the swap and run again keeps the old site, and says where', async () => {
  const [site, folder] = await Promise.all([newSite(), newFolder()]);
  const inData = (name) => path.join(site.dataDir, name);
  const [archive, preload] = [path.join(folder, 'site.tar.gz'), path.join(folder, 'kill.js')];
  mkdirSync(inData('languages'));
  for (const code of ['de_DE', 'fr_FR']) writeFileSync(inData(`languages/${code}.json`), '{"label":"Backed up"}');
  expect((await site.run('backup', archive)).code).toBe(0);
  const question = await ask(site.admin);
  writeFileSync(inData('languages/de_DE.json'), '{"label":"Rewritten"}');
  await site.stop();

  writeFileSync(preload, KILL_AFTER_SWAP);
  const killed = await runAskloom(['restore', archive, '--force', '--data', site.dataDir], {
    NODE_OPTIONS: `--require ${JSON.stringify(preload)}`,
  });
  expect(killed.stdout).toBe('');
  const { code, stdout } = await site.run('restore', archive, '--force');
  expect(code).toBe(0);
  expect(stdout).toContain(`an earlier restore replaced is still in ${inData('askloom.db.before-restore')}\n`);
  for (const name of ['askloom.db.before-restore-2', 'files.before-restore'])
    expect(stdout).toContain(`this restore replaced is kept in ${inData(name)}\n`);

  expect(readdirSync(site.dataDir).filter((name) => name.startsWith('scratch-'))).toEqual([]);
  expect(readdirSync(inData('files.before-restore/languages'))).toEqual(['de_DE.json']);
  expect(readFileSync(inData('files.before-restore/languages/de_DE.json'), 'utf8')).toContain('Rewritten');
  expect(readFileSync(inData('languages/de_DE.json'), 'utf8')).toContain('Backed up');

  renameSync(inData('askloom.db.before-restore'), inData('askloom.db'));
  await site.start();
  expect((await reread(site.visitor, question)).title).toBe(question.title);
});
