import { isDeepStrictEqual } from 'node:util';
import { allOf, join, raw, type Reader, type Sql, sql } from '../../kernel/database';
import { ROWID, type TextTable } from './text-tables';

const BATCH_ROWS = 500;
const BATCH_BYTES = 2 ** 20;

/** A row's size, and its key in the columns `key0`, `key1` and so on. */
type SizedRow = { bytes: number } & Record<`key${number}`, string | number>;

const quoted = (name: string): Sql => raw(`"${name.replaceAll('"', '""')}"`);

const asText = (column: Sql): Sql => sql`CAST(${column} AS TEXT)`;

const selectionOf = (columns: Sql[], alias: string): Sql =>
  join(
    columns.map((column, index) => sql`${column} AS ${raw(alias + index)}`),
    ', ',
  );

/** The last row that fits into a batch. The first always does. */
function lastToFit(rows: SizedRow[]): SizedRow | undefined {
  let total = 0;
  return rows.filter(({ bytes }, index) => (total += bytes) <= BATCH_BYTES || index === 0).at(-1);
}

/** Every text of the rows that meet a condition, in batches. Sizes are read first, since one row may hold a megabyte. */
export async function* readTexts(db: Reader, table: TextTable, condition?: Sql): AsyncGenerator<string[]> {
  const from = quoted(table.name);
  const columnOf = (name: string): Sql => sql`${from}.${quoted(name)}`;
  const [columns, keys] = [table.texts.map(columnOf), table.keys.map(columnOf)];
  const texts = columns.map(asText);
  const key = join(keys, ', ');
  // A JavaScript date or number could round a key. SQLite's other keys may have no type to convert a text back to.
  const keySelection = selectionOf(
    db.dialect === 'postgres' || table.keys[0] === ROWID ? keys.map(asText) : keys,
    'key',
  );
  // SQLite knows the size of a column without reading it, but not that of a cast.
  const size = join(
    (db.dialect === 'postgres' ? texts : columns).map((column) => sql`coalesce(octet_length(${column}), 0)`),
    ' + ',
  );
  const keyOf = (row: SizedRow): Sql =>
    join(
      keys.map((_, index) => sql`${row[`key${index}`] ?? null}`),
      ', ',
    );

  for (let after: SizedRow | undefined; ;) {
    const isUnread = allOf(condition, after && sql`(${key}) > (${keyOf(after)})`);
    const last = lastToFit(
      await db.query<SizedRow>(
        sql`SELECT ${keySelection}, ${size} AS bytes FROM ${from} WHERE ${isUnread} ORDER BY ${key} LIMIT ${BATCH_ROWS}`,
      ),
    );
    if (!last) return;
    if (isDeepStrictEqual(last, after)) throw new Error(`Cannot read the table ${table.name} in the order of its key`);
    const rows = await db.query<Record<string, string | null>>(
      sql`SELECT ${selectionOf(texts, 'text')} FROM ${from} WHERE ${isUnread} AND (${key}) <= (${keyOf(last)})`,
    );
    yield rows.flatMap((row) => Object.values(row).filter((text) => text !== null));
    after = last;
  }
}
