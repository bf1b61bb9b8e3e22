// Tables are found in the database's own catalogue, so that a later release's and a plugin's are searched too.
import { type Reader, sql } from '../../kernel/database';

export const ROWID = '_rowid_';

export interface TextTable {
  name: string;
  /** The columns that can hold text. */
  texts: string[];
  /** The columns that identify a row, by which the table is read in batches. */
  keys: string[];
}

async function sqliteTables(db: Reader): Promise<TextTable[]> {
  // A virtual table keeps its content in shadow tables.
  const found = await db.query<{ name: string; wr: number }>(
    sql`SELECT name, wr FROM pragma_table_list
        WHERE schema = 'main' AND type IN ('table', 'shadow') AND substr(name, 1, 7) <> 'sqlite_'`,
  );
  const tables: TextTable[] = [];
  for (const { name, wr: lacksRowid } of found) {
    const columns = await db.query<{ name: string; type: string; pk: number }>(
      sql`SELECT name, type, pk FROM pragma_table_info(${name}) ORDER BY pk`,
    );
    const namesOf = (some: typeof columns): string[] => some.map((column) => column.name);
    tables.push({
      name,
      texts: namesOf(columns.filter(({ type }) => !/INT|REAL|DOUBLE|BOOL|BLOB/i.test(type))),
      keys: lacksRowid ? namesOf(columns.filter(({ pk }) => pk > 0)) : [ROWID],
    });
  }
  return tables;
}

/** A row's place, `ctid`, changes when it is updated, so it serves only for a table that has no unique index. */
function postgresTables(db: Reader): Promise<TextTable[]> {
  return db.query(
    sql`SELECT relname AS name,
          ARRAY(
            SELECT CAST(attname AS TEXT) FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
            WHERE attrelid = pg_class.oid AND attnum > 0 AND (typcategory IN ('S', 'A') OR typname IN ('json', 'jsonb', 'xml'))
          ) AS texts,
          coalesce((
            SELECT array_agg(CAST(attname AS TEXT) ORDER BY place)
            FROM pg_index CROSS JOIN unnest(indkey) WITH ORDINALITY AS indexed (number, place)
            JOIN pg_attribute ON attrelid = indrelid AND attnum = number
            WHERE indrelid = pg_class.oid AND indisunique AND indpred IS NULL AND indexprs IS NULL
            GROUP BY indexrelid, indisprimary HAVING bool_and(attnotnull) ORDER BY indisprimary DESC LIMIT 1
          ), ARRAY['ctid']) AS keys
        FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE relkind = 'r' AND nspname = current_schema()`,
  );
}

export async function textTables(db: Reader): Promise<TextTable[]> {
  const tables = await (db.dialect === 'sqlite' ? sqliteTables(db) : postgresTables(db));
  return tables.filter(({ texts }) => texts.length > 0);
}
