import type { ModelAttributes } from 'sequelize';
import { OperatorError } from '../errors';
import type { Database } from './database';
import { raw, sql } from './sql';
import type { Tx } from './transaction';

export const MIGRATIONS_TABLE = 'askloom_migrations';

/** What a migration may do. Both databases run it, and its record, in one transaction. */
export interface Schema {
  dialect: Tx['dialect'];
  createTable: (name: string, attributes: ModelAttributes) => Promise<void>;
  run: (statement: string) => Promise<void>;
  /** For rows that SQL alone cannot convert. */
  query: Tx['query'];
}

/** Migrations only go forward, and a released one never changes. */
export interface Migration {
  name: string;
  up(schema: Schema): Promise<void>;
}

function schemaOf(tx: Tx): Schema {
  const { sequelize, transaction } = tx.session;
  return {
    dialect: tx.dialect,
    createTable: (name, attributes) => sequelize.getQueryInterface().createTable(name, attributes, { transaction }),
    run: async (statement) => void (await sequelize.query(statement, { transaction })),
    query: (query) => tx.query(query),
  };
}

async function pendingMigrations(tx: Tx, migrations: Migration[]): Promise<Migration[]> {
  await tx.liftTimeouts();
  await tx.lockName('migrations');
  await tx.query(sql`CREATE TABLE IF NOT EXISTS ${raw(MIGRATIONS_TABLE)} (name TEXT PRIMARY KEY)`);
  const applied = await tx.values<string>(sql`SELECT name FROM ${raw(MIGRATIONS_TABLE)}`);

  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown) {
    throw new OperatorError(`The database is from a newer Askloom (it has the migration ${unknown}). Upgrade Askloom.`);
  }
  return migrations.filter(({ name }) => !applied.includes(name));
}

/** Brings the database up to date, wholly or not at all. */
export async function migrate(db: Database, migrations: Migration[]): Promise<void> {
  const [next] = await db.write((tx) => pendingMigrations(tx, migrations));
  if (!next) return;
  if (next !== migrations[0]) await db.driver.saveSafetyCopy(`before-${next.name}`);

  // Asked again under the lock, since another node may have got here first.
  await db.write((tx) => applyMigrations(tx, migrations));
}

/** Runs those of the migrations that the database has not had. */
export async function applyMigrations(tx: Tx, migrations: Migration[]): Promise<void> {
  for (const migration of await pendingMigrations(tx, migrations)) {
    await migration.up(schemaOf(tx));
    await tx.query(sql`INSERT INTO ${raw(MIGRATIONS_TABLE)} VALUES (${migration.name})`);
  }
}

/** The tables that these migrations make, which leaves out plugins' own. */
export async function tablesOf(migrations: Migration[]): Promise<string[]> {
  const tables: string[] = [];
  const schema: Schema = {
    dialect: 'sqlite',
    createTable: (name) => Promise.resolve(void tables.push(name)),
    run: () => Promise.resolve(),
    query: () => Promise.resolve([]),
  };
  for (const migration of migrations) await migration.up(schema);
  return tables;
}
