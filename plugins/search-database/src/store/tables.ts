// The index is kept in plain tables, so that both databases give the same results.
//
// - `entries` is a log with one row for each post. A change moves the row to its end, by giving it the next `seq`.
// - A row of `segments` stands for a stretch of that log, inverted. It never changes, so a process may cache it.
// - `postings` has a segment's lists: for each term, the posts that have it.
//
// Entries past the last segment are few, and each process inverts those in its own memory.
import type { Host, Statement } from '@askloom/sdk/server';

export type Sql = Host['sql'];

export const ENTRIES = 'plugin_search_database_entries';
export const SEGMENTS = 'plugin_search_database_segments';
export const POSTINGS = 'plugin_search_database_postings';

/** Nodes take turns, so that `seq` is in the order of the commits. SQLite has only one writer anyway. */
export function writeInTurn(sql: Sql, statements: Statement[]): Promise<void> {
  const turn = sql.dialect === 'postgres' ? [{ text: `SELECT pg_advisory_xact_lock(hashtext('${ENTRIES}'))` }] : [];
  return sql.write([...turn, ...statements]);
}

/** A table of the items of a JSON array, each as `value`. */
export const itemsOf = ({ dialect }: Sql, parameter: string): string =>
  dialect === 'sqlite' ? `jsonb_each(${parameter})` : `jsonb_array_elements(${parameter}::jsonb)`;

/** A test for being one of the strings in a JSON array. */
export const isAmong = ({ dialect }: Sql, parameter: string): string =>
  dialect === 'sqlite'
    ? `IN (SELECT value FROM json_each(${parameter}))`
    : `= ANY (ARRAY(SELECT jsonb_array_elements_text(${parameter}::jsonb)))`;

export function createTables(sql: Sql): Promise<void> {
  const isSqlite = sql.dialect === 'sqlite';
  const tables = [
    `${ENTRIES} (seq integer PRIMARY KEY, id integer NOT NULL UNIQUE, question_id integer NOT NULL,
      space_id integer NOT NULL, is_listed integer NOT NULL, cost integer NOT NULL,
      wording text NOT NULL, title text NOT NULL, tags text NOT NULL, markdown text NOT NULL)`,
    `${SEGMENTS} (id integer PRIMARY KEY, first_seq integer NOT NULL, last_seq integer NOT NULL,
      size integer NOT NULL, cost integer NOT NULL, analyzer text NOT NULL, state text NOT NULL, changed_at bigint NOT NULL)`,
    `${POSTINGS} (segment integer, term text ${isSqlite ? '' : 'COLLATE "C"'}, size integer NOT NULL, data text NOT NULL,
      PRIMARY KEY (segment, term))`,
  ];
  return writeInTurn(sql, [
    ...tables.map((table) => ({ text: `CREATE TABLE IF NOT EXISTS ${table}` })),
    // So that dropping the log is enough to have the index made afresh.
    {
      text: `UPDATE ${SEGMENTS} SET state = 'retired' WHERE last_seq > (SELECT coalesce(max(seq), 0) FROM ${ENTRIES})`,
    },
  ]);
}
