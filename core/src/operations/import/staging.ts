import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import {
  type Column,
  column,
  columnName,
  type Database,
  defineTable,
  insertAll,
  isIn,
  openDatabase,
  type PlainRow,
  raw,
  type RowOf,
  type Sql,
  sql,
  type Table,
} from '../../kernel/database';
import { makeScratch } from '../../kernel/scratch';
import type { ImportBatch } from './batch';
import type { Report } from './report';
import type { Step } from './source';

/** `key` is the number in a 17-digit id. A value that the source lacks is 0 or empty, and never null. */
export type Kind = 'number' | 'key' | 'time' | 'text';

type Fields = Record<string, Kind>;
type Shape<Given extends Fields> = {
  [Name in keyof Given]: Column<Given[Name] extends 'text' ? string : number, false>;
} & {
  id: Column<number, false>;
};

/** One of a source's files or tables, as it is staged. */
export interface StagedTable<Given extends Fields = Fields> extends Table<Shape<Given>> {
  fields: Given;
  indexes: string[];
}

export function defineStagedTable<const Given extends Fields & { id: Kind }>(
  name: string,
  fields: Given,
  indexes: string[] = [],
): StagedTable<Given> {
  const columns = Object.entries(fields).map(([field, kind]) => [
    field,
    kind === 'text' ? column.text : column.integer,
  ]);
  return { ...defineTable(name, Object.fromEntries(columns) as Shape<Given>), fields, indexes };
}

export type AnyStagedTable = Table & Pick<StagedTable, 'fields' | 'indexes'>;

/** The site's tables are written with a few statements per batch, so a batch may be large. */
const BATCH_SIZE = 200;

/**
 * A SQLite file that holds the source while it is imported. It lets rows come in any order and
 * in any number, and lets every source be queried alike.
 */
export class Staging {
  /** Tells one state of a source from another. */
  readonly hash = createHash('sha256');

  private constructor(
    readonly db: Database,
    readonly dir: string,
  ) {}

  static async open(dataDir: string): Promise<Staging> {
    const dir = await makeScratch(dataDir);
    const db = await openDatabase({ dialect: 'sqlite', file: path.join(dir, 'staging.db') });
    await db.driver.maintain('PRAGMA synchronous = OFF');
    return new Staging(db, dir);
  }

  async close(): Promise<void> {
    await this.db.close();
    await rm(this.dir, { recursive: true, force: true });
  }

  digest(): string {
    return this.hash.copy().digest('hex');
  }

  /** Runs a statement, and returns how many rows it changed. */
  run(statement: Sql): Promise<number> {
    return this.db.write(async (tx) => {
      await tx.query(statement);
      return (await tx.values(sql`SELECT changes()`))[0] ?? 0;
    });
  }

  async value(query: Sql): Promise<number> {
    return (await this.db.values<number | null>(query))[0] ?? 0;
  }

  async create(table: AnyStagedTable): Promise<void> {
    const columns = Object.entries(table.fields).map(([field, kind]) =>
      field === 'id'
        ? 'id INTEGER PRIMARY KEY'
        : `"${columnName(field)}" ${kind === 'text' ? "TEXT DEFAULT ''" : 'INTEGER DEFAULT 0'}`,
    );
    await this.run(raw(`CREATE TABLE ${table.name} (${columns.join(', ')})`));
  }

  /** Of two rows with one id, the first counts. */
  add(table: AnyStagedTable, rows: object[]): Promise<void> {
    return this.db.write((tx) => insertAll<Table['columns']>(tx, table, rows as PlainRow[], { skipDuplicates: true }));
  }

  async index({ name, indexes }: AnyStagedTable): Promise<void> {
    for (const [number, columns] of indexes.entries())
      await this.run(raw(`CREATE INDEX ${name}_${number} ON ${name} (${columns})`));
  }

  /** Makes a table, fills it, and adds its rows to the digest. */
  async stage(table: AnyStagedTable, batches: AsyncIterable<object[]> | object[][]): Promise<void> {
    await this.create(table);
    for await (const rows of batches) {
      this.hash.update(JSON.stringify(rows));
      await this.add(table, rows);
    }
    await this.index(table);
  }

  /** Drops the rows that cannot be imported, each kind for its reason, so that no later step meets them. */
  async prune(report: Report, rules: [table: Table, whatAndWhy: string, condition: Sql][]): Promise<void> {
    for (const [{ name }, whatAndWhy, condition] of rules)
      report.leaveOut(whatAndWhy, await this.run(sql`DELETE FROM ${raw(name)} WHERE ${condition}`));
  }

  /** Loads the rows that belong to any of these ids, and returns how to get those of each, in order of id. */
  async under<Of extends Table>(
    table: Of,
    field: keyof RowOf<Of> & string,
    ids: number[],
    condition = sql`true`,
  ): Promise<(id: number) => RowOf<Of>[]> {
    const rows = await this.db.select(
      table,
      sql`WHERE ${raw(columnName(field))} ${isIn(ids)} AND (${condition}) ORDER BY id`,
    );
    const groups = new Map<unknown, RowOf<Of>[]>(ids.map((id) => [id, []]));
    for (const row of rows as RowOf<Of>[]) groups.get(row[field])?.push(row);
    return (id) => groups.get(id) ?? [];
  }

  async step<Of extends Table>(
    name: string,
    table: Of,
    condition: Sql,
    pack: (rows: RowOf<Of>[], batch: ImportBatch) => unknown,
    size = BATCH_SIZE,
  ): Promise<Step> {
    return {
      name,
      total: await this.db.count(table, condition),
      pack: async (after, batch) => {
        const rows = await this.db.select(table, sql`WHERE id > ${after} AND (${condition}) ORDER BY id LIMIT ${size}`);
        await pack(rows, batch);
        return rows.map(({ id }) => id as number);
      },
    };
  }
}
