import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { newSite } from '#test/sites';
import { MIGRATIONS } from '../migrations';
import { columnName, openDatabase, tablesOf } from './kernel/database';

/** The SQLite driver reads and writes this one by itself. */
const WITHOUT_A_MODEL = ['changes'];

const definitions = readdirSync(__dirname, { recursive: true })
  .filter((name) => /(?<!\.test)\.ts$/.test(name))
  .map((name) => path.join(__dirname, name))
  .flatMap((file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/defineTable\(\s*'(\w+)'/g), ([, table]) => [table, file]),
  );

/** Sequelize's name for a boolean on SQLite. */
const TYPES = { 'TINYINT(1)': 'BOOLEAN' };

let db;

beforeAll(async () => {
  const { database, dataDir } = await newSite();
  db = await openDatabase(
    database.url ? { dialect: 'postgres', url: database.url } : { dialect: 'sqlite', file: `${dataDir}/askloom.db` },
  );
});

afterAll(() => db.close());

async function modelOf(table, file) {
  const model = Object.values(await import(file)).find((value) => value?.columns && value.name === table);
  if (!model) throw new Error(`Export the model of ${table}, so that it can be checked`);
  return Object.fromEntries(
    Object.entries(model.columns).map(([key, { attribute }]) => [
      columnName(key),
      {
        type: attribute.type.key,
        isNullable: attribute.defaultValue === null,
        startsAt:
          attribute.defaultValue === null || attribute.defaultValue === undefined
            ? null
            : Number(attribute.defaultValue),
      },
    ]),
  );
}

async function schemaOf(table) {
  const columns = await db.write(({ session: { sequelize, transaction } }) =>
    sequelize.getQueryInterface().describeTable(table, { transaction }),
  );
  return Object.fromEntries(
    Object.entries(columns).map(([name, { type, allowNull, primaryKey, defaultValue = null }]) => [
      name,
      {
        type: TYPES[type] ?? type,
        isNullable: allowNull && !primaryKey,
        // PostgreSQL's default for a generated key is its sequence.
        startsAt: defaultValue === null || primaryKey ? null : Number(JSON.parse(defaultValue)),
      },
    ]),
  );
}

test('every table that the migrations make has one model, and every model has a table', async () => {
  const modelled = definitions.map(([table]) => table);
  expect([...modelled, ...WITHOUT_A_MODEL].sort()).toEqual((await tablesOf(MIGRATIONS)).sort());
});

test.each(definitions)("the model of %s has its table's columns, types and defaults", async (table, file) => {
  expect(await modelOf(table, file)).toEqual(await schemaOf(table));
});
