import { messageOf, OperatorError } from '../errors';
import type { DatabaseConfig, Driver } from './driver';
import { Reader } from './reader';
import { Tx } from './transaction';

/** Reads directly; writes through `write`. */
export class Database extends Reader {
  /** For searches and background work, which must not hold up pages. */
  readonly aside: Reader;

  constructor(readonly driver: Driver) {
    super(driver.dialect, driver.read);
    this.aside = new Reader(driver.dialect, driver.readAside);
  }

  /**
   * Runs `work` as one transaction, durable when this returns. It may run more than once and holds
   * up other writers, so it calls no plugin and no network, and reads only through its `tx`.
   */
  async write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const { result, callbacks } = await this.driver.transaction(async (session) => {
      const tx = new Tx(this.dialect, session);
      return { result: await work(tx), callbacks: tx.callbacks };
    });
    for (const callback of callbacks) await callback();
    return result;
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
        : await (await import('./postgres.js')).openPostgres(config.url),
    );
  } catch (error) {
    throw new OperatorError(`Cannot open ${describe(config)}: ${messageOf(error) || 'connection refused'}`);
  }
}
