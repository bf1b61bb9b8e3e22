import type { Reader, Sql } from '../../kernel/database';
import { NameSearch } from './name-search';
import { readTexts } from './read-texts';
import { textTables } from './text-tables';

/** The first two list the uploads themselves, and the last holds plugins' compressed code. */
const SKIPPED_TABLES = ['uploads', 'upload_uses', 'archives'];

/**
 * Of these uploads, those whose names are in no text of the database. It is one pass, however many they are.
 * `conditions` narrows the rows that count, by table.
 */
export async function findUnused(
  db: Reader,
  paths: string[],
  signal: AbortSignal,
  conditions = new Map<string, Sql>(),
): Promise<string[]> {
  const search = new NameSearch(paths);
  if (search.hasSeenAll) return [];
  for (const table of await textTables(db)) {
    if (SKIPPED_TABLES.includes(table.name)) continue;
    for await (const texts of readTexts(db, table, conditions.get(table.name))) {
      signal.throwIfAborted();
      for (const text of texts) search.read(text);
      if (search.hasSeenAll) return [];
    }
  }
  return search.unseenPaths();
}
