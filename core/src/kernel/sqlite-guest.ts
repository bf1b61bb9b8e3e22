// For a process other than the site's. It loads nothing of the database layer but the driver.
import pLimit from 'p-limit';
import { camelCased } from './database/camel-case';
import type { Execute } from './database/driver';
import { deadlineIn, isTooLarge, READ_MS, tooLarge } from './database/separate-limits';
import { SqliteConnection } from './database/sqlite-connection';

/** A result takes several times its size until it has been handed over. */
const MAX_GROWTH_BYTES = 128 * 2 ** 20;

const sizeOf = (value: unknown): number =>
  typeof value === 'string' || value instanceof Buffer ? Buffer.byteLength(value) : 8;

/**
 * Reads from a site's database within the limits on separate connections. The driver gathers a query's rows out
 * of sight, so until it hands them over they are measured by how much this process grows.
 */
export function sqliteReader(file: string): Execute {
  const inTurn = pLimit(1);
  let connection: SqliteConnection | undefined;

  return (statement) => {
    const checkTime = deadlineIn(READ_MS);
    return inTurn(async () => {
      checkTime();
      const own = (connection ??= await SqliteConnection.open(file, ['query_only = true']));
      let smallest = Infinity;
      const check = (): void => {
        checkTime();
        const size = process.memoryUsage.rss();
        smallest = Math.min(smallest, size);
        if (size - smallest > MAX_GROWTH_BYTES) throw tooLarge();
      };
      const rows = await own.watching(check, () => own.execute(statement));
      // A transaction that was left open would keep the site's log from ever being emptied.
      if (!/^\s*(SELECT|WITH)\b/i.test(statement.text)) await own.run('ROLLBACK').catch(() => undefined);

      let bytes = 0;
      for (const row of rows) for (const value of Object.values(row)) bytes += sizeOf(value);
      if (isTooLarge(rows.length, bytes)) throw tooLarge();
      return camelCased(rows);
    });
  };
}
