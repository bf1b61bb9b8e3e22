import { type Database, MIGRATIONS_TABLE } from '../../kernel/database';
import { hasSettings } from '../../modules/1-base/site';

export async function isInstalled(db: Database): Promise<boolean> {
  const tables = await db.driver.tableNames();
  return tables.includes(MIGRATIONS_TABLE) && tables.includes('settings') && (await hasSettings(db));
}

/** Whether some other program has tables here, which Askloom's could clash with. */
export async function isForeign(db: Database): Promise<boolean> {
  const tables = await db.driver.tableNames();
  return tables.length > 0 && !tables.includes(MIGRATIONS_TABLE);
}
