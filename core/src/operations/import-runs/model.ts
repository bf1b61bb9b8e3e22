import type { ImportRun } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type RowOf, sql } from '../../kernel/database';

/** One row for each file that was uploaded under Admin > Import. All but one at most are over. */
export const importRuns = defineTable(
  'import_runs',
  {
    id: column.generatedKey,
    name: column.text,
    version: column.text,
    bytes: column.bigInteger,
    received: column.bigInteger,
    status: column.word<ImportRun['status']>(),
    importer: column.nullable(column.text),
    /** JSON, like `progress` and `report`. */
    options: column.text,
    isConfirmed: column.flag,
    /** Counts the processes that have taken it up. Only the last may go on. */
    attempt: column.counter,
    progress: column.nullable(column.text),
    report: column.nullable(column.text),
    error: column.nullable(column.text),
    updatedAt: column.time,
  },
  { uncached: true },
);

export type Run = RowOf<typeof importRuns>;

export const IS_OVER = sql`status IN ('done', 'stopped')`;

export const isWorking = ({ status }: Run): boolean => status === 'checking' || status === 'importing';

export async function currentRun(db: Reader): Promise<Run | undefined> {
  return (await db.select(importRuns, sql`WHERE NOT ${IS_OVER} LIMIT 1`))[0];
}
