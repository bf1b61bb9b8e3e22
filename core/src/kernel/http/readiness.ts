import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { RequestHandler } from 'express';
import { SECOND } from '../clock';
import { type Database, sql } from '../database';
import type { Log } from '../log';

/** Longer than a plugin can hold up a write. */
const DEADLINE_MS = 4 * SECOND;
/** Anyone can ask, so a result is used for this long. */
const RESULT_LASTS_MS = SECOND;

/** The row is the probe's own, so no other node can hold a lock on it. It goes past the caches, which it leaves valid. */
async function probe(db: Database): Promise<void> {
  await db.query(sql`SELECT 1 FROM changes LIMIT 1`);
  const values = [`probe ${randomUUID()}`];
  await db.driver.transaction(async ({ execute }) => {
    await execute({ text: 'INSERT INTO changes VALUES ($1, 0)', values });
    await execute({ text: 'DELETE FROM changes WHERE topic = $1', values });
  });
}

/** Says whether the database can be read and written. */
export function answerReady(db: Database, log: Log): RequestHandler {
  // A probe that hangs stays the only one, so they do not pile up behind it.
  let result: Promise<boolean> | undefined;
  const check = async (): Promise<boolean> => {
    try {
      await probe(db);
      return true;
    } catch (err) {
      log.error({ err }, 'The database cannot be read or written');
      return false;
    } finally {
      setTimeout(() => (result = undefined), RESULT_LASTS_MS).unref();
    }
  };

  return async (_request, response) => {
    const isReady = await Promise.race([(result ??= check()), delay(DEADLINE_MS, false, { ref: false })]);
    response
      .status(isReady ? 200 : 503)
      .set('Cache-Control', 'no-store')
      .type('text');
    response.send(isReady ? 'OK' : 'The database cannot be read or written');
  };
}
