import type { Execute } from './driver';
import {
  allOf,
  isIn,
  pageClause,
  raw,
  sql,
  type Dialect,
  type PageRange,
  type Sql,
  type Statement,
  type Value,
} from './sql';
import { columnName, type Column, type Columns, type Row, type Table } from './table';

export type Keyed = Columns & { id: Column<number> };

export interface Page<Item> {
  count: number;
  rows: Item[];
}

export function matching(where: object): Sql {
  return allOf(
    ...Object.entries(where as Record<string, Value>).map(([key, value]) =>
      value === null ? sql`${raw(columnName(key))} IS NULL` : sql`${raw(columnName(key))} = ${value}`,
    ),
  );
}

function camelCased(row: Record<string, unknown>): Record<string, unknown> {
  const camel = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [camel(name), value]));
}

/** Reads run as prepared statements, which cost a fraction of a model query, and look alike on both databases. */
export class Reader {
  constructor(
    readonly dialect: Dialect,
    protected readonly execute: Execute,
  ) {}

  /** Runs any statement. Column names come back in camel case. */
  async query<Result>(query: Sql | Statement): Promise<Result[]> {
    const rows = await this.execute('text' in query ? query : query.compile(this.dialect));
    return rows.map(camelCased) as Result[];
  }

  /** The first column of every row. */
  async values<Result = number>(query: Sql): Promise<Result[]> {
    const rows = await this.execute(query.compile(this.dialect));
    return rows.map((row) => Object.values(row)[0] as Result);
  }

  async count(table: Table, condition: Sql): Promise<number> {
    const [count = 0] = await this.values(sql`SELECT count(*) FROM ${raw(table.name)} WHERE ${condition}`);
    return count;
  }

  /** Whole rows of a table. `clauses` is whatever follows `FROM table`. */
  select<Shape extends Columns>(table: Table<Shape>, clauses: Sql): Promise<Row<Shape>[]> {
    return this.rowsOf(table, sql`SELECT ${raw(table.selection)} FROM ${raw(table.name)} ${clauses}`);
  }

  async find<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<Row<Shape> | undefined> {
    const [row] = await this.select(table, sql`WHERE ${matching(where)} LIMIT 1`);
    return row;
  }

  /** One page of the rows that meet a condition, and how many do. */
  async page<Shape extends Columns>(
    table: Table<Shape>,
    condition: Sql,
    order: Sql,
    range: PageRange,
  ): Promise<Page<Row<Shape>>> {
    return {
      count: await this.count(table, condition),
      rows: await this.select(table, sql`WHERE ${condition} ORDER BY ${order} ${pageClause(range)}`),
    };
  }

  async byIds<Shape extends Keyed>(table: Table<Shape>, ids: number[]): Promise<Map<number, Row<Shape>>> {
    const rows = ids.length > 0 ? await this.select(table, sql`WHERE id ${isIn(ids)}`) : [];
    return new Map(rows.map((row) => [row.id as number, row]));
  }

  protected async rowsOf<Shape extends Columns>(table: Table<Shape>, query: Sql): Promise<Row<Shape>[]> {
    const rows = await this.execute(query.compile(this.dialect));
    for (const row of rows) {
      for (const key of table.booleans) row[key] = Boolean(row[key]);
    }
    return rows as Row<Shape>[];
  }
}

/** The entry of a batched load that a foreign key guarantees. */
export function loaded<Entry>(entries: Map<number, Entry>, id: number): Entry {
  const entry = entries.get(id);
  if (entry === undefined) throw new Error(`Row ${id} is missing from a batched load`);
  return entry;
}
