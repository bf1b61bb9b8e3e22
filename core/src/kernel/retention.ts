import { setTimeout as delay } from 'node:timers/promises';
import { type Clock, HOUR } from './clock';
import { columnName, type Database, raw, sql, type Sql, type Table } from './database';
import type { Jobs } from './jobs';
import type { Log } from './log';

/** How many rows one statement looks at, and so the most that one transaction deletes. */
const BATCH_SIZE = 500;

/** Lets in the writers of other processes, which poll for SQLite's lock instead of queueing for it. */
const PAUSE_MS = 20;

/** Which rows of a table have had their time. docs/retention.md lists them all. */
export interface RetentionRule<Of extends Table = Table> {
  table: Of;
  /** The primary key, in whose order the table is walked. */
  key: keyof Of['columns'] & string;
  expired: (now: number) => Sql;
}

interface Batch {
  last: string | number | null;
  expired: number;
}

/** Removes, every hour and on one node, what the modules have declared that they no longer need. */
export class Retention {
  private readonly sweeps: { name: string; run: (now: number) => Promise<void> }[] = [];

  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  add<Of extends Table>(rule: RetentionRule<Of>): void {
    this.addSweep(rule.table.name, (now) => this.deleteExpired(rule.table, rule.key, rule.expired(now)));
  }

  /** For what is not a row, such as a folder. */
  addSweep(name: string, run: (now: number) => Promise<void>): void {
    this.sweeps.push({ name, run });
  }

  schedule(): Promise<void> {
    return this.jobs.repeat('retention', HOUR, async () => {
      for (const { name, run } of this.sweeps) {
        // One that fails holds up no other, and has its next try in an hour.
        await run(this.clock()).catch((err: unknown) => this.log.error({ err, name }, 'Cannot remove old data'));
      }
    });
  }

  /** Walks the table by its key, so that each statement is short however large the table, and needs no other index. */
  private async deleteExpired({ name }: Table, keyName: string, expired: Sql): Promise<void> {
    const [table, key] = [raw(name), raw(columnName(keyName))];
    // A shutdown does not wait for a long first run. The next one goes on with what is left.
    for (let rest = sql`true`; this.jobs.isRunning;) {
      const [batch] = await this.db.backgroundReader.query<Batch>(
        sql`SELECT max(${key}) AS last, count(CASE WHEN ${expired} THEN 1 END) AS expired
          FROM (SELECT * FROM ${table} WHERE ${rest} ORDER BY ${key} LIMIT ${BATCH_SIZE}) AS ${table}`,
      );
      if (!batch || batch.last === null) return;
      if (batch.expired > 0) {
        const deletion = sql`DELETE FROM ${table} WHERE ${rest} AND ${key} <= ${batch.last} AND (${expired})`;
        await this.db.write((tx) => tx.query(deletion));
        await delay(PAUSE_MS);
      }
      rest = sql`${key} > ${batch.last}`;
    }
  }
}
