import type { Model, ModelStatic, WhereOptions } from 'sequelize';
import type { Session } from './driver';
import { tablesWrittenBy } from './cache';
import { LIFT_TIMEOUTS } from './postgres-timeouts';
import { matching, Reader } from './reader';
import { type Dialect, join, raw, sql, type Value } from './sql';
import { columnName, type Columns, type NewRow, type Row, type Table } from './table';

type Counters<Shape extends Columns> = { [Key in keyof Shape]?: Row<Shape>[Key] extends number ? number : never };

type Callback = () => void | Promise<void>;

/** The only way to write, so every write is part of a transaction. */
export class Tx extends Reader {
  /** What `afterCommit` has collected. */
  readonly callbacks: Callback[] = [];
  /** The tables that it has written to. Whatever was read from them is invalidated when it commits. */
  readonly written: Set<string>;

  constructor(
    dialect: Dialect,
    readonly session: Session,
  ) {
    const written = new Set<string>();
    super(dialect, (statement) => {
      for (const table of tablesWrittenBy(statement.text)) written.add(table);
      return session.execute(statement);
    });
    this.written = written;
  }

  async insert<Shape extends Columns>(table: Table<Shape>, values: NewRow<Shape>): Promise<Row<Shape>> {
    const created = await this.model(table).create(values, this.options());
    // What PostgreSQL returns has its times as text, so the given values go on top.
    return { ...created.get(), ...values } as Row<Shape>;
  }

  /** Inserts unless that would break a unique constraint, which on PostgreSQL would end the transaction. */
  async insertIfNew<Shape extends Columns>(
    table: Table<Shape>,
    values: NewRow<Shape>,
  ): Promise<Row<Shape> | undefined> {
    const entries = Object.entries(values as Record<string, Value>);
    const names = raw(entries.map(([key]) => columnName(key)).join(', '));
    const bound = entries.map(([, value]) => sql`${value}`);
    const [row] = await this.rowsOf(
      table,
      sql`INSERT INTO ${raw(table.name)} (${names}) VALUES (${join(bound, ', ')})
          ON CONFLICT DO NOTHING RETURNING ${this.selectionOf(table)}`,
    );
    return row;
  }

  async update<Shape extends Columns>(
    table: Table<Shape>,
    where: Partial<Row<Shape>>,
    changes: Partial<Row<Shape>>,
  ): Promise<void> {
    await this.model(table).update(changes, { ...this.options(), where: where as WhereOptions });
  }

  async increment<Shape extends Columns>(
    table: Table<Shape>,
    where: Partial<Row<Shape>>,
    by: Counters<Shape>,
  ): Promise<void> {
    await this.model(table).increment(by, { ...this.options(), where });
  }

  /** Returns how many rows went. */
  delete<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<number> {
    return this.model(table).destroy({ ...this.options(), where: where as WhereOptions });
  }

  /** Reads a row, and keeps other writers off it until this transaction ends. SQLite has one writer anyway. */
  async lock<Shape extends Columns>(table: Table<Shape>, where: Partial<Row<Shape>>): Promise<Row<Shape> | undefined> {
    const forUpdate = raw(this.dialect === 'postgres' ? 'FOR NO KEY UPDATE' : '');
    const [row] = await this.select(table, sql`WHERE ${matching(where)} ${forUpdate}`);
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

  /** Runs once the transaction is durable, before `write` returns. */
  afterCommit(callback: Callback): void {
    this.callbacks.push(callback);
  }

  private options(): Pick<Session, 'transaction'> & { validate: false; hooks: false } {
    return { transaction: this.session.transaction, validate: false, hooks: false };
  }

  private model({ name, columns }: Table): ModelStatic<Model> {
    this.written.add(name);
    const { sequelize } = this.session;
    const known = sequelize.models[name];
    if (known) return known;

    const attributes = Object.fromEntries(
      Object.entries(columns).map(([key, { attribute }]) => [key, { ...attribute }]),
    );
    const model = sequelize.define(name, attributes, { tableName: name, underscored: true, timestamps: false });
    if (!('id' in columns)) model.removeAttribute('id');
    return model;
  }
}
