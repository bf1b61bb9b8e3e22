// Reads the COPY blocks of a plain pg_dump. Nothing in it is run.
import { ImportError, type ImportSource } from '@askloom/sdk/server';
import { Row } from './row';

const MAX_LINE = 64 * 1024 * 1024;
const COPY = /^COPY (?:"?(\w+)"?\.)?"?(\w+)"? \((.*)\) FROM stdin;\s*$/;
const SEARCH_PATH = /^SET search_path = "?(\w+)/;

export interface Dump {
  /** For messages. */
  name: string;
  /** The rows of these tables, in the dump's order. `counts` is told how many rows each table has, wanted or not. */
  rows(tables: string[], counts?: Map<string, number>): AsyncGenerator<Row[]>;
}

/** The dump of a backup, or one that was given alone under any name. */
export function dumpFileOf({ files }: ImportSource): string | undefined {
  if (files.length === 1) return files[0];
  const dumps = files.filter((file) => /^[^/]+\.sql(\.gz)?$/i.test(file));
  return dumps.find((file) => file.startsWith('dump.sql')) ?? dumps[0];
}

async function* linesOf(bytes: AsyncIterable<Buffer>, name: string): AsyncGenerator<string[]> {
  let rest = '';
  for await (const piece of bytes) {
    const text = piece.toString('latin1');
    if (rest.length > MAX_LINE) throw new ImportError(`${name} has a line of over 64 MB, so it is no Discourse dump.`);
    rest += text;
    if (!text.includes('\n') && !text.includes('\r')) continue;
    // A carriage return in a value is escaped, so a bare one ends a line. One at the very end may be half of a CRLF.
    const lines = rest.split(rest.includes('\r') ? /\r?\n|\r(?!$)/ : '\n');
    rest = lines.pop() ?? '';
    yield lines;
  }
  yield [rest.trimEnd()];
}

export function openDump(source: ImportSource): Dump {
  const file = dumpFileOf(source);
  if (!file) throw new ImportError(`${source.name} is no Discourse backup: it has no dump.sql.gz.`);
  const name = file === source.name ? file : `${file} in ${source.name}`;
  const read = (): AsyncIterable<Buffer> => source.read(file);

  async function* rows(tables: string[], counts?: Map<string, number>): AsyncGenerator<Row[]> {
    let block: { table: string; isPublic: boolean; columns?: Map<string, number>; count: number } | undefined;
    let [schema, lineNumber, isOpen] = ['public', 0, false];

    for await (const lines of linesOf(read(), name)) {
      const found: Row[] = [];
      for (const line of lines) {
        lineNumber++;
        if (!block) {
          schema = SEARCH_PATH.exec(line)?.[1] ?? schema;
          if (line.includes('-- PostgreSQL database dump')) isOpen = !line.includes('dump complete');
          const [, ownSchema = schema, table, names = ''] = COPY.exec(line) ?? [];
          if (!table) continue;
          // A site that was once restored keeps its earlier tables in the schema `backup`.
          block = { table, isPublic: ownSchema === 'public', count: 0 };
          const columns = names.replaceAll('"', '').split(', ');
          if (block.isPublic && tables.includes(table)) block.columns = new Map(columns.map((key, at) => [key, at]));
        } else if (line === '\\.') {
          if (block.isPublic) counts?.set(block.table, block.count);
          block = undefined;
        } else if (line !== '') {
          block.count++;
          if (!block.columns) continue;
          const fields = line.split('\t');
          if (fields.length !== block.columns.size) {
            const problem = `a row of ${block.table} has ${fields.length} values for ${block.columns.size} columns`;
            throw new ImportError(`${name} is cut short or damaged at line ${lineNumber}: ${problem}.`);
          }
          found.push(new Row(block.table, block.columns, fields));
        }
      }
      if (found.length > 0) yield found;
    }
    if (block) throw new ImportError(`${name} is cut short: it ends within the table ${block.table}.`);
    if (isOpen) throw new ImportError(`${name} is cut short: it lacks the line "PostgreSQL database dump complete".`);
  }

  return { name, rows };
}
