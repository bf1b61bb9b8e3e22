import { ImportError, type ImportSource } from '@askloom/sdk/server';
import { Parser, type Table } from './parser';
import type { Row } from './row';

/** Room for the largest file that the table of blobs holds, in hex. */
const MAX_ROW = 40 * 1024 * 1024;

interface Dump {
  /** For messages. */
  name: string;
  /** Reads it all, which proves it whole. */
  tables(): Promise<Map<string, Table>>;
  rows(tables: Iterable<string>): AsyncGenerator<Row[]>;
}

/** A single file may have any name. Beside a folder of blobs, whose names are numbers, it ends in `.sql`. */
export function dumpFilesOf({ files }: ImportSource): string[] {
  return files.length === 1
    ? files
    : files.filter((file) => /\.sql(\.gz)?$/i.test(file) && !/\d{3}\/\d+\.\w+$/.test(file));
}

async function* rowsOf(bytes: AsyncIterable<Buffer>, parser: Parser): AsyncGenerator<Row[]> {
  let [text, unfinished] = ['', 0];
  const parse = (): Row[] => {
    const rows: Row[] = [];
    text = parser.parse(text, rows);
    unfinished = text.length;
    return rows;
  };

  for await (const piece of bytes) {
    text += piece.toString('latin1');
    // A long row is scanned again only when there is twice as much of it.
    if (text.length < 2 * unfinished) continue;
    yield parse();
    if (unfinished > MAX_ROW) parser.refuse('has a row or statement of over 40 MB, so it is damaged or no dump');
  }
  text += '\n';
  yield parse();

  if (parser.insert) parser.refuse(`is cut short: it ends within the rows of ${parser.insert.table.name}`);
  if (unfinished > 0) parser.refuse('is cut short, or is no SQL dump: it ends within a statement');
  if (parser.completeness.lacks) parser.refuse(`is cut short: it lacks ${parser.completeness.lacks}`);
}

export function openDump(source: ImportSource): Dump {
  const [file, second] = dumpFilesOf(source);
  if (!file) throw new ImportError(`${source.name} has no SQL dump: no file's name ends in .sql or .sql.gz.`);
  if (second) throw new ImportError(`${source.name} has several SQL dumps, such as ${file} and ${second}. Give one.`);
  const name = file === source.name ? file : `${file} in ${source.name}`;

  return {
    name,
    rows: (tables) => rowsOf(source.read(file), new Parser(name, new Set(tables))),
    async tables() {
      const parser = new Parser(name, new Set());
      const pass = rowsOf(source.read(file), parser);
      while (!(await pass.next()).done);
      return parser.tables;
    },
  };
}
