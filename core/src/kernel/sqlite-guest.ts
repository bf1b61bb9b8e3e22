// For a process other than the site's. It loads nothing of the database layer but the driver.
import pLimit from 'p-limit';
import { camelCased } from './database/camel-case';
import { isTooLarge, READ_MS, tooLarge, tooSlow, WRITE_MS } from './database/separate-limits';
import type { Statement } from './database/sql';
import { PRAGMAS, SqliteConnection } from './database/sqlite-connection';
import { LimitError } from './errors';

/** A result takes several times its size until it has been handed over. */
const MAX_GROWTH_MB = 192;

/** The site's writers wait meanwhile, so it is for the site to try again. */
const WRITER_PRAGMAS = [...PRAGMAS, 'foreign_keys = ON', 'busy_timeout = 200'];

const sizeOf = (value: unknown): number =>
  typeof value === 'string' || value instanceof Buffer ? Buffer.byteLength(value) : 8;

/** Returns a check, which throws once the time is up. */
function deadlineIn(limitMs: number): () => void {
  const endsAt = performance.now() + limitMs;
  return () => {
    if (performance.now() > endsAt) throw tooSlow(limitMs);
  };
}

/** The driver gathers a query's rows out of sight, so until it hands them over they are measured by the memory in use. */
function growthLimit(): () => void {
  let smallest = Infinity;
  return () => {
    const size = process.memoryUsage.rss();
    smallest = Math.min(smallest, size);
    if (size - smallest > MAX_GROWTH_MB * 2 ** 20)
      throw new LimitError(`Its rows took more than ${MAX_GROWTH_MB} MB of memory`);
  };
}

/** Uses a site's database within the limits on separate connections. */
export class SqliteGuest {
  private readonly reads = pLimit(1);
  private reader?: SqliteConnection;
  private writer?: SqliteConnection;

  constructor(private readonly file: string) {}

  /** `ensureAllowed` is asked when the statement's turn has come. */
  read(statement: Statement, ensureAllowed?: () => Promise<unknown>): Promise<Record<string, unknown>[]> {
    return this.reads(async () => {
      await ensureAllowed?.();
      const reader = (this.reader ??= await SqliteConnection.open(this.file, ['query_only = true']));
      const checks = [deadlineIn(READ_MS), growthLimit()];
      const rows = await reader.watching(
        () => checks.forEach((check) => check()),
        () => reader.execute(statement),
      );
      // A transaction that was left open would keep the site's log from ever being emptied.
      if (!/^\s*(SELECT|WITH)\b/i.test(statement.text)) await reader.run('ROLLBACK').catch(() => undefined);

      let bytes = 0;
      for (const row of rows) for (const value of Object.values(row)) bytes += sizeOf(value);
      if (isTooLarge(rows.length, bytes)) throw tooLarge();
      return camelCased(rows);
    });
  }

  /** Only while the site has lent its turn to write. */
  async write(statements: Statement[]): Promise<void> {
    const writer = await this.openWriter();
    await writer.transaction(() => {
      const check = deadlineIn(WRITE_MS);
      return writer.watching(check, async () => {
        for (const statement of statements) {
          await writer.perform(statement);
          check();
        }
      });
    });
  }

  /** Changes when any connection but this one's writer commits. */
  async dataVersion(): Promise<unknown> {
    return (await this.openWriter()).dataVersion();
  }

  private async openWriter(): Promise<SqliteConnection> {
    return (this.writer ??= await SqliteConnection.open(this.file, WRITER_PRAGMAS));
  }
}
