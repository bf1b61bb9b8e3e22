import { tablesWrittenBy, type Write } from './dependencies';
import type { Execute, Session } from './driver';
import { LIFT_TIMEOUTS } from './postgres-timeouts';
import { matching, Reader } from './reader';
import { type Dialect, join, raw, sql, type Sql, type Statement, type Value } from './sql';
import { columnName, type Columns, invalidatesCache, type NewRow, type Row, type Table } from './table';

type Counters<Shape extends Columns> = { [Key in keyof Shape]?: Row<Shape>[Key] extends number ? number : never };

type Callback = () => void | Promise<void>;

type Values = Record<string, Value | undefined>;

/** With more writes than this, or more rows in one, a table counts as changed throughout. */
const MOST_NOTED = 50;

/** Those of the values that are given, and are the table's. */
function entriesOf({ columns }: Table, values: object): [key: string, value: Value][] {
  return Object.entries(values as Values).filter(
    (entry): entry is [string, Value] => entry[1] !== undefined && entry[0] in columns,
  );
}

function withDefaults({ columns }: Table, values: object): Values {
  const row: Values = {};
  for (const [key, { attribute }] of Object.entries(columns)) {
    const given = (values as Values)[key];
    row[key] = given === undefined ? (attribute.defaultValue as Value | undefined) : given;
  }
  return row;
}

/** The only way to write, so every write is part of a transaction. */
export class Tx extends Reader {
  /** What `afterCommit` has collected. */
  readonly callbacks: Callback[] = [];
  /** What `beforeCommit` has collected. */
  readonly lastSteps: (() => Promise<void>)[] = [];
  /** What it has written, by table. Whatever was read from that is invalidated when it commits. */
  readonly writes = new Map<string, Write[]>();

  constructor(
    dialect: Dialect,
    readonly session: Session,
    /** The plugins whose writes have led to it. */
    readonly via?: string[],
  ) {
    super(dialect, session.execute);
  }

  async insert<Shape extends Columns>(table: Table<Shape>, values: NewRow<Shape>): Promise<Row<Shape>> {
    return (await this.insertRow(table, values, raw(''))) as Row<Shape>;
  }

  /** Inserts unless that would break a unique constraint, which on PostgreSQL would end the transaction. */
  insertIfNew<Shape extends Columns>(table: Table<Shape>, values: NewRow<Shape>): Promise<Row<Shape> | undefined> {
    return this.insertRow(table, values, raw('ON CONFLICT DO NOTHING')) as Promise<Row<Shape> | undefined>;
  }

  update<Shape extends Columns>(
    table: Table<Shape>,
    where: Partial<Row<Shape>>,
    changes: Partial<Row<Shape>>,
  ): Promise<void> {
    return this.assign(table, where, changes, (_column, value) => sql`${value}`);
  }

  increment<Shape extends Columns>(
    table: Table<Shape>,
    where: Partial<Row<Shape>>,
    by: Counters<Shape>,
  ): Promise<void> {
    return this.assign(table, where, by, (column, value) => sql`${column} + ${value}`);
  }

  /** Returns how many rows went. */
  async delete<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<number> {
    return (await this.change(table, sql`DELETE FROM ${raw(table.name)} WHERE ${matching(table, where)}`)).length;
  }

  /** Reads a row, and keeps other writers off it until this transaction ends. SQLite has one writer anyway. */
  async lock<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<Row<Shape> | undefined> {
    const forUpdate = raw(this.dialect === 'postgres' ? 'FOR NO KEY UPDATE' : '');
    const [row] = await this.select(table, sql`WHERE ${matching(table, where)} ${forUpdate}`);
    return row;
  }

  /** Like `lock`, for a rule that no single row stands for. Those who share it keep out only those who do not. */
  async lockName(name: string, mode: 'alone' | 'shared' = 'alone'): Promise<void> {
    const lock = raw(mode === 'shared' ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock');
    if (this.dialect === 'postgres') await this.query(sql`SELECT ${lock}(hashtext(${name}))`);
  }

  /** For work that grows with the site, such as a migration: lets this transaction's statements take any time. */
  async liftTimeouts(): Promise<void> {
    if (this.dialect === 'postgres') await this.query(raw(LIFT_TIMEOUTS));
  }

  /** Runs when the rest of its work is done, as a part of it. */
  beforeCommit(step: () => Promise<void>): void {
    this.lastSteps.push(step);
  }

  /** Runs once the transaction has committed, before `write` returns. */
  afterCommit(callback: Callback): void {
    this.callbacks.push(callback);
  }

  /** Its own statements are noted without this. */
  note(write: Write): void {
    const { table, rows = [] } = write;
    if (!invalidatesCache(table)) return;
    const earlier = this.writes.get(table) ?? [];
    const isMany = earlier.length >= MOST_NOTED || rows.length > MOST_NOTED;
    this.writes.set(table, isMany ? [{ table }] : [...earlier, write]);
  }

  /** A statement that was written by hand may change any row of its table. */
  protected override execute(statement: Statement): ReturnType<Execute> {
    for (const table of tablesWrittenBy(statement.text)) this.note({ table });
    return this.session.execute(statement);
  }

  private async insertRow(table: Table, values: object, onConflict: Sql): Promise<object | undefined> {
    const row = withDefaults(table, values);
    const entries = entriesOf(table, row);
    const names = raw(entries.map(([key]) => columnName(key)).join(', '));
    const bound = entries.map(([, value]) => sql`${value}`);
    const [keys] = await this.change(
      table,
      sql`INSERT INTO ${raw(table.name)} (${names}) VALUES (${join(bound, ', ')}) ${onConflict}`,
      { flags: Object.fromEntries(table.booleans.map((key) => [key, row[key]])) },
    );
    return keys && Object.assign(row, keys);
  }

  private async assign(
    table: Table,
    where: object,
    values: object,
    newValue: (column: Sql, given: Value) => Sql,
  ): Promise<void> {
    const entries = entriesOf(table, values);
    if (entries.length === 0) return;
    const assignments = entries.map(([key, value]) => {
      const column = raw(columnName(key));
      return sql`${column} = ${newValue(column, value)}`;
    });
    await this.change(
      table,
      sql`UPDATE ${raw(table.name)} SET ${join(assignments, ', ')} WHERE ${matching(table, where)}`,
      { changed: entries.map(([key]) => key) },
    );
  }

  /** Runs a write, and notes which rows it met. A key that it changes says nothing of what the row was before. */
  private async change(
    table: Table,
    write: Sql,
    { changed, flags }: { changed?: string[]; flags?: Values } = {},
  ): ReturnType<Execute> {
    const keys = table.keys.filter((key) => !changed?.includes(key));
    const returned = keys.map((key) => `${columnName(key)} AS "${key}"`).join(', ');
    const rows = await this.session.execute(sql`${write} RETURNING ${raw(returned || '1')}`.compile(this.dialect));
    for (const row of rows) Object.assign(row, flags);
    if (rows.length > 0) this.note({ table: table.name, columns: changed?.map(columnName), rows });
    return returned ? rows : rows.map(() => ({}));
  }
}
