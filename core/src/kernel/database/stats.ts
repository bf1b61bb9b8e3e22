import type { Reader } from './reader';
import { sql } from './sql';

const QUERIES = {
  sqlite: sql`SELECT 'SQLite ' || sqlite_version() AS version, page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size`,
  postgres: sql`SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1) AS version,
    pg_database_size(current_database()) AS bytes`,
};

export async function databaseStats(db: Reader): Promise<{ version: string; bytes: number }> {
  const [stats = { version: '', bytes: 0 }] = await db.query<{ version: string; bytes: number }>(QUERIES[db.dialect]);
  return stats;
}
