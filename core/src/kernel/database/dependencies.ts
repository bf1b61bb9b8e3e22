// What a cached value was read from, what a transaction wrote, and whether the one is touched by the other.
// Both are taken from the statements themselves, so no command and no cached read has to remember anything.
import { AsyncLocalStorage } from 'node:async_hooks';
import { LRUCache } from 'lru-cache';
import type { Scope, Statement } from './sql';

export interface Read {
  /** Every word of the statement, and so every table and column that it names. */
  words: ReadonlySet<string>;
  scopes?: Scope[];
}

/** Whatever it leaves out may have been anything. */
export interface Write {
  table: string;
  columns?: string[];
  /** The keys of each row, and the flags of a new one. */
  rows?: Record<string, unknown>[];
}

const EVERY_COLUMN = '*';

const wordsByText = new LRUCache<string, Set<string>>({
  max: 1000,
  memoMethod: (text) => new Set(text.toLowerCase().match(/[a-z_]\w*|(?<!\()\*/g)),
});

/** Work that outlives the load which started it finds no set here any more. */
const recordings = new AsyncLocalStorage<{ reads?: Set<Read> }>();

export function noteStatement({ text, scopes }: Statement): void {
  recordings.getStore()?.reads?.add({ words: wordsByText.memo(text), scopes });
}

/** For a value that is used in place of reading it again. */
export function noteReads(reads: Read[]): void {
  const recorded = recordings.getStore()?.reads;
  if (recorded) for (const read of reads) recorded.add(read);
}

/** Runs a load, and says what it has read. A load around this one has read the same. */
export async function recordReads<Value>(load: () => Promise<Value>): Promise<{ value: Value; reads: Read[] }> {
  const recorded = new Set<Read>();
  const recording: { reads?: Set<Read> } = { reads: recorded };
  try {
    const value = await recordings.run(recording, load);
    return { value, reads: [...recorded] };
  } finally {
    recording.reads = undefined;
    noteReads([...recorded]);
  }
}

/** For work whose result may go out of date without ending what is made from it. */
export function withoutRecording<Value>(work: () => Value): Value {
  return recordings.run({}, work);
}

const WRITE = /\b(?:INSERT(?: OR \w+)? INTO|(?<!FOR (?:NO KEY )?|DO )UPDATE|DELETE FROM)\s+"?(\w+)/gi;

export function tablesWrittenBy(text: string): string[] {
  return text.startsWith('SELECT') ? [] : Array.from(text.matchAll(WRITE), ([, table = '']) => table);
}

export function touches({ table, columns, rows }: Write, { words, scopes }: Read): boolean {
  if (!words.has(table)) return false;
  if (columns && !words.has(EVERY_COLUMN) && !columns.some((column) => words.has(column))) return false;
  const scope = scopes?.find((one) => one.table === table);
  return (
    !scope || !rows || rows.some((row) => !(scope.column in row) || scope.keys.includes(row[scope.column] as number))
  );
}
