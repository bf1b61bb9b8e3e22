import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { flushFolder } from '../files';
import { makeScratch } from '../scratch';
import type { Database } from './database';
import { openDatabase } from './database';
import type { DatabaseConfig } from './driver';
import { listCopies, moveToSafetyCopy } from './safety-copies';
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
interface Rebuild {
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

const COPY_LABEL = 'before-restore';

/** The files that earlier rebuilds have kept, oldest first. */
export async function replacedDatabases(config: DatabaseConfig): Promise<string[]> {
  return config.dialect === 'sqlite' ? listCopies(`${config.file}.${COPY_LABEL}`) : [];
}

/** Replaces all that a database holds, wholly or not at all. A SQLite file is kept beside its successor. */
export async function rebuildDatabase(config: DatabaseConfig, steps: Rebuild): Promise<void> {
  if (config.dialect === 'postgres') {
    const db = await openDatabase(config);
    return rebuildPostgres(db, steps).finally(() => db.close());
  }
  const { file } = config;
  // Beside the file, since a rename cannot cross disks.
  const dir = await makeScratch(path.dirname(file));
  const fresh = path.join(dir, path.basename(file));
  try {
    const db = await openDatabase({ dialect: 'sqlite', file: fresh });
    await rebuildSqlite(db, steps).finally(() => db.close());
    // Closing moves the log into the file, and on a full disk fails to without a word.
    if (existsSync(`${fresh}-wal`)) throw new Error('the new database could not be written out. Is the disk full?');
    await moveToSafetyCopy(file, COPY_LABEL);
    await rename(fresh, file);
    await flushFolder(path.dirname(file));
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
