export type Dialect = 'sqlite' | 'postgres';

export type Value = string | number | boolean | null;

/** Says that a statement concerns only those rows of a table that have one of these keys in a column. */
export interface Scope {
  table: string;
  column: string;
  keys: readonly (number | boolean)[];
}

/** A statement as a driver takes it, with `$1`, `$2`… for its values. */
export interface Statement {
  text: string;
  values: (Value | Value[])[];
  scopes?: Scope[];
}

/** SQL under construction. Values never become text: they are collected, and bound by the driver. */
export class Sql {
  constructor(readonly write: (dialect: Dialect, into: Statement) => string) {}

  compile(dialect: Dialect): Statement {
    const statement: Statement = { text: '', values: [], scopes: undefined };
    statement.text = this.write(dialect, statement);
    return statement;
  }
}

export function sql(texts: TemplateStringsArray, ...parts: (Sql | Value)[]): Sql {
  return new Sql((dialect, into) =>
    texts.reduce((text, next, index) => {
      const part = parts[index - 1] ?? null;
      return text + (part instanceof Sql ? part.write(dialect, into) : `$${into.values.push(part)}`) + next;
    }),
  );
}

export function scoped(scope: Scope, condition: Sql): Sql {
  return new Sql((dialect, into) => {
    (into.scopes ??= []).push(scope);
    return condition.write(dialect, into);
  });
}

/** Text that comes from code and never from a request, such as a column's name. */
export function raw(text: string): Sql {
  return new Sql(() => text);
}

export function join(parts: Sql[], separator: string): Sql {
  return new Sql((dialect, into) => parts.map((part) => part.write(dialect, into)).join(separator));
}

/** Joins the conditions that apply with AND. */
export function allOf(...conditions: (Sql | false | undefined)[]): Sql {
  const given = conditions.filter((condition) => condition instanceof Sql);
  return given.length > 0 ? sql`(${join(given, ') AND (')})` : sql`true`;
}

/** Follows a column, like IN. The list is one value, so one prepared statement serves every length. */
export function isIn(list: readonly (string | number)[]): Sql {
  return new Sql((dialect, { values }) =>
    dialect === 'postgres'
      ? `= ANY($${values.push([...list])})`
      : `IN (SELECT value FROM json_each($${values.push(JSON.stringify(list))}))`,
  );
}

/**
 * A table with one column, `value`, for a join that looks a row up for each id. If PostgreSQL could tell that there are
 * thousands, it would read the whole of the other table instead.
 */
export function tableOfIds(ids: readonly number[]): Sql {
  return new Sql((dialect, { values }) =>
    dialect === 'postgres'
      ? `(SELECT unnest((SELECT CAST($${values.push([...ids])} AS integer[]))) AS value)`
      : `(SELECT value FROM json_each($${values.push(JSON.stringify(ids))}))`,
  );
}

/** A table of integers, with the columns `c0`, `c1` and so on. */
export function tableOfTuples(tuples: number[][], width: number): Sql {
  const columns = Array.from({ length: width }, (_, index) => `CAST(value ->> ${index} AS INTEGER) AS c${index}`);
  return new Sql((dialect, { values }) => {
    const each = dialect === 'postgres' ? 'json_array_elements' : 'json_each';
    return `(SELECT ${columns.join(', ')} FROM ${each}($${values.push(JSON.stringify(tuples))}))`;
  });
}

/** A column whose index SQLite must not choose over the one that gives a query its order. PostgreSQL's statistics tell it so. */
export function unindexed(column: string): Sql {
  return new Sql((dialect) => (dialect === 'sqlite' ? `+${column}` : column));
}

const escapeLike = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

/** Follows a column. LIKE ignores case on SQLite only, so both sides must be in lower case. */
export function contains(text: string): Sql {
  return sql`LIKE ${`%${escapeLike(text)}%`} ESCAPE '\\'`;
}

export function startsWith(text: string): Sql {
  return sql`LIKE ${`${escapeLike(text)}%`} ESCAPE '\\'`;
}

export interface PageRange {
  page: number;
  size: number;
}

export function pageClause({ page, size }: PageRange): Sql {
  return sql`LIMIT ${size} OFFSET ${(page - 1) * size}`;
}

/** The opposite of an order whose terms are all descending. */
export function reversed(order: Sql): Sql {
  return new Sql((dialect, into) => order.write(dialect, into).replaceAll(' DESC', ' ASC'));
}
