import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Database } from './database';
import { openDatabase } from './database';
import type { DatabaseConfig } from './driver';
import { raw, sql } from './sql';
import type { Tx } from './transaction';

// Replacing a whole database, for a restore.

/** Whether another Askloom process has the database open. */
export async function isInUse(config: DatabaseConfig): Promise<boolean> {
  if (config.dialect === 'sqlite') {
    if (!existsSync(config.file)) return false;
    // The last connection to close removes the log. A file that does not open is in nobody's use.
    const db = await openDatabase(config).catch(() => undefined);
    await db?.driver.tableNames().catch(() => undefined);
    await db?.close();
    return db !== undefined && existsSync(`${config.file}-wal`);
  }
  const { LISTENER_NAME } = await import('./postgres-listener.js');
  const db = await openDatabase(config);
  const listeners = sql`SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = ${LISTENER_NAME}`;
  return (await db.values(listeners).finally(() => db.close())).length > 0;
}

/** What fills an empty database. References are checked after `load`, so it may take the tables in any order. */
export interface Rebuild {
  create(tx: Tx): Promise<void>;
  load(tx: Tx): Promise<void>;
  finish(tx: Tx): Promise<void>;
}

async function rebuildPostgres(db: Database, steps: Rebuild): Promise<void> {
  const tables = await db.driver.tableNames();
  await db.write(async (tx) => {
    await tx.liftTimeouts();
    for (const table of tables) await tx.query(raw(`DROP TABLE IF EXISTS "${table.replaceAll('"', '""')}" CASCADE`));
    await steps.create(tx);
    const references = await tx.query<{ owner: string; name: string; definition: string }>(
      sql`SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
        FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`,
    );
    for (const { owner, name } of references) await tx.query(raw(`ALTER TABLE ${owner} DROP CONSTRAINT ${name}`));
    await steps.load(tx);
    for (const { owner, name, definition } of references)
      await tx.query(raw(`ALTER TABLE ${owner} ADD CONSTRAINT ${name} ${definition}`));
    await steps.finish(tx);
  });
  await db.driver.analyze();
}

async function rebuildSqlite(db: Database, steps: Rebuild): Promise<void> {
  // It cannot be switched inside a transaction, and lasts only as long as this connection.
  await db.driver.maintain('PRAGMA foreign_keys = OFF');
  await db.write(async (tx) => {
    await steps.create(tx);
    await steps.load(tx);
    const [broken] = await tx.values<string>(sql`SELECT "table" FROM pragma_foreign_key_check LIMIT 1`);
    if (broken) throw new Error(`a row of ${broken} refers to one that is missing`);
    await steps.finish(tx);
  });
}

const SIDE_FILES = ['', '-wal', '-shm'];

/** Replaces all that a database holds, wholly or not at all. A SQLite file is kept beside its successor. */
export async function rebuildDatabase(config: DatabaseConfig, steps: Rebuild): Promise<void> {
  if (config.dialect === 'postgres') {
    const db = await openDatabase(config);
    return rebuildPostgres(db, steps).finally(() => db.close());
  }
  const { file } = config;
  const fresh = `${file}.restoring`;
  const discard = (name: string): Promise<unknown> =>
    Promise.all(SIDE_FILES.map((end) => rm(name + end, { force: true })));
  await discard(fresh);
  try {
    const db = await openDatabase({ dialect: 'sqlite', file: fresh });
    await rebuildSqlite(db, steps).finally(() => db.close());
    if (existsSync(file)) await discard(`${file}.before-restore`);
    for (const end of SIDE_FILES) if (existsSync(file + end)) await rename(file + end, `${file}.before-restore${end}`);
    await rename(fresh, file);
  } finally {
    await discard(fresh);
  }
}
