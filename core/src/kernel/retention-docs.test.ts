// SQLite only: it reads the migrations and the docs, and no database.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { MIGRATIONS } from '../../migrations';
import { MIGRATIONS_TABLE, tablesOf } from './database';

test('the page on retention has a row for every table, and for no other', async () => {
  const page = readFileSync(path.join(__dirname, '../../../docs/retention.md'), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith('Tables'));
  const firstCells = section.match(/^\|[^|]*/gm).join();
  const documented = Array.from(firstCells.matchAll(/`(\w+)`/g), ([, table]) => table);
  expect(documented.sort()).toEqual([...(await tablesOf(MIGRATIONS)), MIGRATIONS_TABLE].sort());
});
