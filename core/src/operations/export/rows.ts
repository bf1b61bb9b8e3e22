import type { ArchiveRecord } from '@askloom/sdk/contract';
import { raw, type Reader, type RowOf, sql, type Table } from '../../kernel/database';

const BATCH_SIZE = 200;

export type Records = AsyncGenerator<ArchiveRecord>;

export const momentOf = (time: number | null): string | undefined => (time ? new Date(time).toISOString() : undefined);

/** The rows of a table that has ids, in batches. */
export async function* batchesOf<Of extends Table>(
  db: Reader,
  table: Of,
  condition = sql`true`,
): AsyncGenerator<RowOf<Of>[]> {
  for (let after = 0; ;) {
    const rows = await db.select(
      table,
      sql`WHERE ${raw(table.name)}.id > ${after} AND ${condition} ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    if (rows.length === 0) return;
    after = rows.at(-1)?.id as number;
    yield rows;
  }
}
