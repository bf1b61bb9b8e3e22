import { camelCased } from './camel-case';
import type { Cache, CacheDefinition } from './cache';
import { noteStatement, type Read } from './dependencies';
import type { Execute } from './driver';
import {
  allOf,
  type Dialect,
  isIn,
  join,
  pageClause,
  type PageRange,
  raw,
  scoped,
  sql,
  type Sql,
  type Statement,
  type Value,
} from './sql';
import { type Column, columnName, type Columns, type Row, type Table } from './table';

export type Keyed = Columns & { id: Column<number> };

export interface Page<Item> {
  count: number;
  rows: Item[];
}

/**
 * A condition: a key column has one of these values. It must hold for every row of that table that the statement
 * reads, since what is made from them stays cached while other rows change.
 */
export function keyed<Shape extends Columns>(
  { name: table }: Table<Shape>,
  column: keyof Shape & string,
  keys: readonly number[],
): Sql {
  const [only] = keys;
  const test = keys.length === 1 ? sql`= ${only ?? null}` : isIn(keys);
  return scoped({ table, column, keys }, sql`${raw(`${table}.${columnName(column)}`)} ${test}`);
}

/** As `keyed`, for the rows that have a flag set. What is made from them stays cached when a row without it is added. */
export function flagged<Shape extends Columns>({ name: table }: Table<Shape>, column: keyof Shape & string): Sql {
  return scoped({ table, column, keys: [true] }, raw(`${table}.${columnName(column)}`));
}

export function matching(table: Table, where: object): Sql {
  return allOf(
    ...Object.entries(where as Record<string, Value>).map(([key, value]) => {
      if (value === null) return raw(`${columnName(key)} IS NULL`);
      return table.keys.includes(key) ? keyed(table, key, [value as number]) : sql`${raw(columnName(key))} = ${value}`;
    }),
  );
}

/** The reads of a batch of rows, as far as they concern one of those. */
function narrowedTo(id: number, batch: number[], reads: Read[]): Read[] {
  return reads.map(({ words, scopes }) => ({
    words,
    scopes: scopes?.map((scope) => (scope.keys === batch ? { ...scope, keys: [id] } : scope)),
  }));
}

/** Reads run as prepared statements, which cost a fraction of a model query, and look alike on both databases. */
export class Reader {
  constructor(
    readonly dialect: Dialect,
    private readonly send: Execute,
    readonly cache?: Cache,
  ) {}

  /** Runs any statement. Column names come back in camel case. */
  async query<Result>(query: Sql | Statement): Promise<Result[]> {
    const rows = await this.execute('text' in query ? query : query.compile(this.dialect));
    return camelCased(rows) as Result[];
  }

  /** The first column of every row. */
  async values<Result = number>(query: Sql): Promise<Result[]> {
    const rows = await this.execute(query.compile(this.dialect));
    return rows.map((row) => Object.values(row)[0] as Result);
  }

  /** The column `id` of a query, in no order. For thousands of them, which the drivers are slow to hand over as rows. */
  async ids(query: Sql): Promise<number[]> {
    const gather = raw(this.dialect === 'sqlite' ? 'json_group_array(id)' : 'CAST(json_agg(id) AS TEXT)');
    const [list] = await this.values<string | null>(sql`SELECT ${gather} FROM (${query}) AS found`);
    return JSON.parse(list ?? '[]') as number[];
  }

  /** Likewise for several integers of each row. `clauses` is whatever follows the columns. */
  async tuples<Tuple extends number[]>(columns: { [Place in keyof Tuple]: Sql }, clauses: Sql): Promise<Tuple[]> {
    const gather =
      this.dialect === 'sqlite'
        ? sql`json_group_array(json_array(${join(columns, ', ')}))`
        : sql`CAST(json_agg(ARRAY[${join(columns, ', ')}]) AS TEXT)`;
    const [list] = await this.values<string | null>(sql`SELECT ${gather} ${clauses}`);
    return JSON.parse(list ?? '[]') as Tuple[];
  }

  /** For a count that walks many rows. */
  cachedCount(definition: CacheDefinition<number>, table: Table, condition: Sql): Promise<number> {
    return this.cached(definition, JSON.stringify([table.name, condition.compile(this.dialect)]), () =>
      this.count(table, condition),
    );
  }

  async count(table: Table, condition: Sql): Promise<number> {
    const [count = 0] = await this.values(sql`SELECT count(*) FROM ${raw(table.name)} WHERE ${condition}`);
    return count;
  }

  /** Whole rows of a table. `clauses` is whatever follows `FROM table`. */
  select<Shape extends Columns>(table: Table<Shape>, clauses: Sql): Promise<Row<Shape>[]> {
    return this.selectFrom(table, sql`${raw(table.name)} ${clauses}`);
  }

  /** The same from a subquery, which has the table's name and all of its columns. */
  selectFrom<Shape extends Columns>(table: Table<Shape>, source: Sql): Promise<Row<Shape>[]> {
    return this.rowsOf(table, sql`SELECT ${this.selectionOf(table)} FROM ${source}`);
  }

  async find<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<Row<Shape> | undefined> {
    const [row] = await this.select(table, sql`WHERE ${matching(table, where)} LIMIT 1`);
    return row;
  }

  /** One page of the rows that meet a condition, and how many do. */
  async page<Shape extends Columns>(
    table: Table<Shape>,
    condition: Sql,
    order: Sql,
    range: PageRange,
    counts?: CacheDefinition<number>,
  ): Promise<Page<Row<Shape>>> {
    return {
      count: await (counts ? this.cachedCount(counts, table, condition) : this.count(table, condition)),
      rows: await this.select(table, sql`WHERE ${condition} ORDER BY ${order} ${pageClause(range)}`),
    };
  }

  async byIds<Shape extends Keyed>(table: Table<Shape>, ids: number[]): Promise<Map<number, Row<Shape>>> {
    const rows = ids.length > 0 ? await this.select(table, sql`WHERE ${keyed(table, 'id', ids)}`) : [];
    return new Map(rows.map((row) => [row.id as number, row]));
  }

  /** Loads a value, unless this reader's cache has it. */
  cached<Result>(
    definition: CacheDefinition<Result>,
    key: string | number,
    load: () => Promise<Result>,
  ): Promise<Result> {
    return this.cache ? this.cache.getOrLoad(definition, key, load) : load();
  }

  /** The same for rows by id, of which only the missing ones are loaded. Whoever gets them must not change them. */
  async cachedByIds<Result extends { id: number }>(
    definition: CacheDefinition<Result>,
    ids: number[],
    load: (ids: number[]) => Promise<Result[]>,
  ): Promise<Map<number, Result>> {
    const found = new Map<number, Result>();
    const missing: number[] = [];
    for (const id of new Set(ids)) {
      const known = this.cache?.get(definition, id);
      if (known) found.set(id, known);
      else missing.push(id);
    }
    if (missing.length === 0) return found;
    const batch = await this.cache?.load(() => load(missing));
    for (const row of batch?.value ?? (await load(missing))) {
      found.set(row.id, row);
      batch?.keep(definition, row.id, row, narrowedTo(row.id, missing, batch.reads));
    }
    return found;
  }

  protected execute(statement: Statement): ReturnType<Execute> {
    noteStatement(statement);
    return this.send(statement);
  }

  protected selectionOf(table: Table): Sql {
    return raw(this.dialect === 'sqlite' ? table.jsonSelection : table.selection);
  }

  protected async rowsOf<Shape extends Columns>(table: Table<Shape>, query: Sql): Promise<Row<Shape>[]> {
    const given = await this.execute(query.compile(this.dialect));
    if (this.dialect === 'postgres') return given as Row<Shape>[];
    const rows = given.map(({ row }) => JSON.parse(row as string) as Record<string, unknown>);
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
