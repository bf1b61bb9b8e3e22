// Reads the tables and rows of a MySQL dump, piece by piece. Nothing in it is run.
import { ImportError } from '@askloom/sdk/server';
import { decoderOf } from './character-sets';
import { Completeness } from './completeness';
import { Row } from './row';
import { endOfComment, endOfList, endOfStatement, UNFINISHED } from './scan';

export interface Table {
  /** After its database and a dot, if the dump names one. */
  name: string;
  /** By name, each one's definition. That is empty if the dump has only data. */
  columns: Map<string, string>;
  rowCount: number;
}

const NAME = '(?:[`"]([^`"]+)[`"]|([\\w$]+))';
const TABLE = `(?:${NAME}\\.)?${NAME}\\s*`;
const INSERT = new RegExp(
  `(?:INSERT|REPLACE)\\s+(?:(?:DELAYED|IGNORE|LOW_PRIORITY)\\s+)*INTO\\s+${TABLE}(?:\\(([^()]*)\\)\\s*)?VALUES?\\s*(?=\\()`,
  'iy',
);
const CREATE = new RegExp(`^CREATE\\s+(?:OR REPLACE\\s+)?TABLE\\s+(?:IF NOT EXISTS\\s+)?${TABLE}(?=\\()`, 'i');
const USE = new RegExp(`^USE\\s+${NAME}`, 'i');
const COLUMN = new RegExp(
  `^\\s*(?!(?:PRIMARY|UNIQUE|FULLTEXT|SPATIAL|FOREIGN|KEY|INDEX|CONSTRAINT|CHECK)\\b)${NAME}(.*)`,
  'is',
);
/** Triggers and procedures stand between two of these, and an INSERT in them is no data. */
const PLAIN_DELIMITER = /DELIMITER[ \t]+;[ \t]*[\r\n]/gi;
/** The UTF-8 byte-order mark counts as one. */
const SPACE = /(?:\s|\xEF\xBB\xBF){0,1000}/y;

export class Parser {
  readonly tables = new Map<string, Table>();
  readonly completeness = new Completeness();
  /** The INSERT whose rows are being read. */
  insert?: { table: Table; columns?: Map<string, number> };
  private database = '';
  private decode = decoderOf('utf8', (problem) => this.refuse(problem));

  constructor(
    private readonly dumpName: string,
    private readonly wanted: ReadonlySet<string>,
  ) {}

  refuse(problem: string): never {
    throw new ImportError(`${this.dumpName} ${problem}.`);
  }

  /** Adds the wanted rows of a text to `rows`, and returns its unfinished end. */
  parse(text: string, rows: Row[]): string {
    for (let at = 0; ;) {
      if (text[at] !== ',' && text[at] !== '(') {
        SPACE.lastIndex = at;
        const spaces = SPACE.exec(text)?.[0].length ?? 0;
        at += spaces;
        if (spaces > 0) continue;
      }
      const end = at === text.length ? UNFINISHED : this.insert ? this.inInsert(text, at, rows) : this.atTop(text, at);
      if (end === UNFINISHED) return text.slice(at);
      at = end;
    }
  }

  private inInsert(text: string, start: number, rows: Row[]): number {
    if (text[start] === ',') return start + 1;
    if (text[start] !== '(') {
      const comment = endOfComment(text, start);
      if (comment !== start) return comment;
      // The semicolon, perhaps after ON DUPLICATE KEY UPDATE.
      const end = endOfStatement(text, start);
      if (end === UNFINISHED) return end;
      if (!/^(;|ON DUPLICATE)/i.test(text.slice(start, start + 12))) {
        this.refuse(`is damaged after row ${this.insert?.table.rowCount} of ${this.insert?.table.name}`);
      }
      this.insert = undefined;
      return end;
    }

    const { table, columns } = this.insert as NonNullable<Parser['insert']>;
    const values = columns && [];
    const end = endOfList(text, start, values);
    if (end === UNFINISHED) return end;
    table.rowCount++;
    if (!columns || !values) return end;
    if (values.length !== columns.size) {
      const problem = `${values.length} values for ${columns.size} columns`;
      this.refuse(`is damaged: row ${table.rowCount} of ${table.name} has ${problem}`);
    }
    rows.push(new Row(table.name, columns, values, this.decode));
    return end;
  }

  private atTop(text: string, start: number): number {
    INSERT.lastIndex = start;
    const insert = INSERT.exec(text);
    if (insert) {
      this.startInsert(insert);
      return start + insert[0].length;
    }
    if (/^DELIMITER\s/i.test(text.slice(start, start + 10))) {
      PLAIN_DELIMITER.lastIndex = start;
      return PLAIN_DELIMITER.test(text) ? PLAIN_DELIMITER.lastIndex : UNFINISHED;
    }
    const comment = endOfComment(text, start);
    const end = comment === start ? endOfStatement(text, start) : comment;
    if (end !== UNFINISHED) this.hear(text.slice(start, end));
    return end;
  }

  private tableOf([, database, bareDatabase, name, bareName]: RegExpExecArray): Table {
    const full = [database ?? bareDatabase ?? this.database, name ?? bareName].filter(Boolean).join('.');
    const table = this.tables.get(full) ?? { name: full, columns: new Map<string, string>(), rowCount: 0 };
    this.tables.set(full, table);
    return table;
  }

  private startInsert(head: RegExpExecArray): void {
    const table = this.tableOf(head);
    const named = head[5]?.toLowerCase().match(/[^\s,`"]+/g);
    if (table.columns.size === 0) for (const name of named ?? []) table.columns.set(name, '');
    this.insert = { table };
    if (!this.wanted.has(table.name)) return;
    if (table.columns.size === 0) this.refuse(`does not name the columns of ${table.name}. Dump its structure too`);
    this.insert.columns = new Map((named ?? [...table.columns.keys()]).map((name, at) => [name, at]));
  }

  private hear(statement: string): void {
    const start = statement.slice(0, 200);
    if (/^(INSERT|REPLACE)\b/i.test(start)) this.refuse(`has an INSERT that cannot be read: ${start.slice(0, 60)}`);
    this.completeness.hear(start);
    const characterSet = /^(?:\/\*!\d*\s*)?SET NAMES ['"]?(\w+)/i.exec(start)?.[1];
    if (characterSet) this.decode = decoderOf(characterSet.toLowerCase(), (problem) => this.refuse(problem));
    const [, database, bareDatabase] = USE.exec(start) ?? [];
    this.database = database ?? bareDatabase ?? this.database;

    const create = CREATE.exec(statement);
    if (!create) return;
    const definitions: string[] = [];
    endOfList(statement, create[0].length, definitions);
    const { columns } = this.tableOf(create);
    columns.clear();
    for (const definition of definitions) {
      const [, quoted, name = quoted, type = ''] = COLUMN.exec(definition) ?? [];
      if (name) columns.set(name.toLowerCase(), type.trim());
    }
  }
}
