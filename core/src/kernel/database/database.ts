import { messageOf, OperatorError } from '../errors';
import { currentVia, runVia } from '../via';
import { Cache } from './cache';
import type { Write } from './dependencies';
import { type DatabaseConfig, type Driver, type Execute, UNSYNCED, type WriteOptions } from './driver';
import { isOutage } from './failures';
import { Reader } from './reader';
import { Tx } from './transaction';

/** Reads directly; writes through `write`. */
export class Database extends Reader {
  /** For searches and background work, which must not hold up pages. */
  readonly backgroundReader: Reader;
  declare readonly cache: Cache;
  /** How many queries `this` has run, for the metrics. */
  readonly tally: { reads: number };

  constructor(readonly driver: Driver) {
    const tally = { reads: 0 };
    const counted =
      (execute: Execute): Execute =>
      (statement) => ((tally.reads += 1), execute(statement));
    super(driver.dialect, counted(driver.read), new Cache());
    this.backgroundReader = new Reader(driver.dialect, driver.readInBackground);
    this.tally = tally;
  }

  /**
   * Runs `work` as one transaction, durable when this returns. It may run more than once and holds
   * up other writers, so it calls no plugin and no network, and reads only through its `tx`.
   */
  async write<Result>(work: (tx: Tx) => Promise<Result>, options?: WriteOptions): Promise<Result> {
    let written: Write[] = [];
    const via = currentVia();
    const { result, callbacks } = await this.driver
      .transaction(async (session) => {
        const tx = new Tx(this.dialect, session, via);
        const outcome = { result: await work(tx), callbacks: tx.callbacks };
        for (const step of tx.lastSteps) await step();
        written = [...tx.writes.values()].flat();
        if (written.length > 0) await this.driver.signalWrites(session, written);
        return outcome;
      }, options)
      // Also after a failure, since a commit whose reply was lost may have happened.
      .finally(() => written.length > 0 && this.cache.invalidate(written));
    for (const callback of callbacks) await runVia(undefined, callback);
    return result;
  }

  /** For bookkeeping on the way to a read, which should go on when the disk is full. */
  async writeIfAble(work: (tx: Tx) => Promise<unknown>): Promise<void> {
    await this.write(work, UNSYNCED).catch((error: unknown) => {
      if (!isOutage(error)) throw error;
    });
  }

  close(): Promise<void> {
    return this.driver.close();
  }
}

/** Names a database without its password. */
function describe(config: DatabaseConfig): string {
  if (config.dialect === 'sqlite') return `the SQLite database ${config.file}`;
  const { host, pathname } = new URL(config.url);
  return `the PostgreSQL database ${host}${pathname}`;
}

export async function openDatabase(config: DatabaseConfig): Promise<Database> {
  try {
    // A site loads only the driver that it uses.
    return new Database(
      config.dialect === 'sqlite'
        ? await (await import('./sqlite.js')).openSqlite(config.file)
        : await (await import('./postgres.js')).openPostgres(config),
    );
  } catch (error) {
    throw new OperatorError(`Cannot open ${describe(config)}: ${messageOf(error) || 'connection refused'}`);
  }
}
