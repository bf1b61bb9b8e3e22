// SQLite only: it opens a database file of its own.
import { newFolder } from '#test/dumps';
import { defineQueue, Jobs } from '.';
import { openDatabase, raw } from '../database';

test('a job that is handled once is not repeated although the database fails just after its commit', async () => {
  const db = await openDatabase({ dialect: 'sqlite', file: `${await newFolder()}/jobs.db` });
  await db.write((tx) =>
    tx.query(
      raw(`CREATE TABLE jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, queue, payload, via, run_at, claimed_until,
        attempts DEFAULT 0, last_error)`),
    ),
  );
  let [now, runs] = [0, 0];
  const warn = jest.fn();
  // Time races, so that a retry is due at once.
  const jobs = new Jobs(db, () => (now += 60_000), { warn, error: warn });
  const queue = defineQueue('once');
  jobs.handleOnce(queue, async () => {
    runs += 1;
    if (runs === 1) jest.spyOn(db, 'write').mockRejectedValueOnce(new Error('Lost the connection'));
  });

  await db.write((tx) => jobs.enqueue(tx, queue, null));
  jobs.start();
  await jobs.finish();
  await jobs.stop();
  await db.close();
  expect([runs, warn.mock.calls.length]).toEqual([1, 1]);
});
