import { eventually } from '@askloom/sdk/testing';
import { newSite, runSql } from '#test/sites';
import { openDatabase, raw } from '../database';

let site;

beforeAll(async () => (site = await newSite({ basePath: '/qa' })));

const statusOf = async (path) => (await fetch(new URL(path, site.url))).status;
const becomes = (status) => eventually(async () => expect(await statusOf('/readyz')).toBe(status));

test('a site is ready under its base path and outside it, and the probe leaves nothing behind', async () => {
  expect([await statusOf('/readyz'), await statusOf('/qa/readyz')]).toEqual([200, 200]);
  expect(await runSql(site, "SELECT topic FROM changes WHERE topic LIKE 'probe%'")).toEqual([]);
});

test('while writes hang it is healthy but not ready, and afterwards it is ready again', async () => {
  const { url } = site.database;
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: `${site.dataDir}/askloom.db` },
  );
  try {
    await db.write(async (tx) => {
      if (url) await tx.query(raw('SET LOCAL idle_in_transaction_session_timeout = 0'));
      if (url) await tx.query(raw('LOCK TABLE changes IN EXCLUSIVE MODE'));
      await becomes(503);
      expect([await statusOf('/healthz'), await statusOf('/qa/questions')]).toEqual([200, 200]);
    });
  } finally {
    await db.close();
  }
  await becomes(200);
});

test('it is not ready while the database cannot be read', async () => {
  await runSql(site, 'ALTER TABLE changes RENAME TO misplaced');
  await becomes(503);
  await runSql(site, 'ALTER TABLE misplaced RENAME TO changes');
  await becomes(200);
});
