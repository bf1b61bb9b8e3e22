import type { Database } from './database';
import type { Execute } from './driver';
import { type Keyed, Reader } from './reader';
import { raw, sql } from './sql';
import { columnName, type Columns, type NewRow, type Row, type Table } from './table';
import type { Tx } from './transaction';

// Moving many rows at once, for imports and backups.

export type PlainRow = Record<string, unknown>;

/** A batch is bound as one text, so that one prepared statement serves every size. */
const BATCH_CHARACTERS = 2 ** 20;
const NUMBER_CHARACTERS = 8;
const READ_BATCH = 500;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** `keys` say where each column's value is in a row: by its name, or on SQLite also by its place. */
function insertionOf(tx: Tx, table: string, columns: string[], keys: string[], skipDuplicates = false): string {
  const names = columns.map(quoted).join(', ');
  const source =
    tx.dialect === 'postgres'
      ? `${names} FROM json_populate_recordset(NULL::${quoted(table)}, $1)`
      : `${keys.map((key) => `value ->> ${key}`).join(', ')} FROM jsonb_each($1)`;
  // Without a WHERE, SQLite would read the ON as part of a join.
  return `INSERT INTO ${quoted(table)} (${names}) SELECT ${source} WHERE true ${skipDuplicates ? 'ON CONFLICT DO NOTHING' : ''}`;
}

/** Inserts rows that are given as JSON objects, with the columns' names as their keys. */
export async function insertJson(
  tx: Tx,
  table: string,
  columns: string[],
  rows: AsyncIterable<string>,
): Promise<number> {
  const text = insertionOf(
    tx,
    table,
    columns,
    columns.map((name) => `'${name.replaceAll("'", "''")}'`),
  );
  let [batch, count] = ['', 0];
  const flush = async (): Promise<void> => {
    if (batch) await tx.query({ text, values: [`[${batch}]`] });
    batch = '';
  };
  for await (const row of rows) {
    batch += batch ? `,${row}` : row;
    count += 1;
    if (batch.length > BATCH_CHARACTERS) await flush();
  }
  await flush();
  return count;
}

export async function insertAll<Shape extends Columns>(
  tx: Tx,
  table: Table<Shape>,
  rows: NewRow<Shape>[],
  options?: { skipDuplicates: boolean },
): Promise<void> {
  const given = rows as PlainRow[];
  const columns = Object.entries(table.columns)
    .filter(([key, { attribute }]) => !attribute.autoIncrement || given[0]?.[key] !== undefined)
    .map(([key, { attribute }]) => ({ key, usual: attribute.defaultValue ?? null }));
  const names = columns.map(({ key }) => columnName(key));
  const text = insertionOf(tx, table.name, names, Object.keys(names), options?.skipDuplicates);

  let [batch, characters]: [object[], number] = [[], 0];
  for (const [index, row] of given.entries()) {
    const values = columns.map(({ key, usual }) => row[key] ?? usual);
    batch.push(
      tx.dialect === 'sqlite' ? values : Object.fromEntries(names.map((name, place) => [name, values[place]])),
    );
    for (const value of values) characters += typeof value === 'string' ? value.length : NUMBER_CHARACTERS;
    if (characters < BATCH_CHARACTERS && index < given.length - 1) continue;
    await tx.query({ text, values: [JSON.stringify(batch)] });
    [batch, characters] = [[], 0];
  }
}

/** Gives each row its own values, in one statement. All name the same columns. */
export async function updateAll<Shape extends Keyed>(
  tx: Tx,
  { name }: Table<Shape>,
  changes: (Partial<Row<Shape>> & { id: number })[],
): Promise<void> {
  const columns = Object.keys(changes[0] ?? {}).filter((key) => key !== 'id');
  if (columns.length === 0) return;
  const isPostgres = tx.dialect === 'postgres';
  const valueOf = (key: string): string =>
    isPostgres ? `given.${columnName(key)}` : `given.value ->> '${columnName(key)}'`;
  const rows = changes.map((row) =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [columnName(key), value])),
  );
  await tx.query({
    text: `UPDATE ${name} SET ${columns.map((key) => `${columnName(key)} = ${valueOf(key)}`).join(', ')}
      FROM ${isPostgres ? `json_populate_recordset(NULL::${name}, $1)` : 'json_each($1)'} AS given WHERE ${name}.id = ${valueOf('id')}`,
    values: [JSON.stringify(rows)],
  });
}

/** The highest key that a table has generated, or 0. */
export async function lastKeyOf(db: Reader, table: string): Promise<number> {
  const [last] = await db.values<number | null>(
    db.dialect === 'postgres'
      ? sql`SELECT pg_sequence_last_value(pg_get_serial_sequence(table_name, 'id')::regclass) FROM information_schema.columns
          WHERE table_schema = current_schema() AND table_name = ${table} AND column_name = 'id'`
      : sql`SELECT seq FROM sqlite_sequence WHERE name = ${table}`,
  );
  return last ?? 0;
}

/** Makes the keys that a table generates go on from after this one. */
export async function setLastKey(tx: Tx, table: string, key: number): Promise<void> {
  if (tx.dialect === 'postgres') {
    await tx.query(sql`SELECT setval(pg_get_serial_sequence(${table}, 'id'), ${key})`);
    return;
  }
  await tx.query(sql`DELETE FROM sqlite_sequence WHERE name = ${table}`);
  await tx.query(sql`INSERT INTO sqlite_sequence VALUES (${table}, ${key})`);
}

/** Sets keys aside for rows that will be inserted with them. Returns the key before the first. */
export async function reserveKeys(tx: Tx, { name }: Table, count: number): Promise<number> {
  if (count > 0 && tx.dialect === 'postgres') await tx.query(raw(`LOCK TABLE ${name} IN SHARE ROW EXCLUSIVE MODE`));
  const last = await lastKeyOf(tx, name);
  if (count > 0) await setLastKey(tx, name, last + count);
  return last;
}

async function* postgresRows(run: Execute, table: string): AsyncGenerator<PlainRow[]> {
  // Named after its table, since a prepared statement must always give the same columns.
  const cursor = quoted(`all ${table}`);
  await run({ text: `DECLARE ${cursor} NO SCROLL CURSOR FOR SELECT * FROM ${quoted(table)}`, values: [] });
  for (let rows; (rows = await run({ text: `FETCH ${READ_BATCH} FROM ${cursor}`, values: [] })).length > 0;) yield rows;
}

async function* sqliteRows(run: Execute, table: string): AsyncGenerator<PlainRow[]> {
  const flags = await run({
    text: "SELECT name FROM pragma_table_info($1) WHERE type IN ('TINYINT(1)', 'BOOLEAN')",
    values: [table],
  });
  const text = `SELECT *, rowid AS "row id" FROM ${quoted(table)} WHERE rowid > $1 ORDER BY rowid LIMIT ${READ_BATCH}`;
  for (let after = 0, rows; (rows = await run({ text, values: [after] })).length > 0;) {
    yield rows.map(({ 'row id': id, ...row }) => {
      after = Number(id);
      for (const { name } of flags) row[String(name)] = Boolean(row[String(name)]);
      return row;
    });
  }
}

/** Reads whole tables, alike on both databases, and all as they were at one moment. */
export interface DatabaseSnapshot {
  rowsOf: (table: string) => AsyncIterable<PlainRow[]>;
  reader: Reader;
}

export function inSnapshot<Result>(
  { driver }: Database,
  work: (snapshot: DatabaseSnapshot) => Promise<Result>,
): Promise<Result> {
  const rows = driver.dialect === 'postgres' ? postgresRows : sqliteRows;
  return driver.snapshot((run) =>
    work({ rowsOf: (table) => rows(run, table), reader: new Reader(driver.dialect, run) }),
  );
}
