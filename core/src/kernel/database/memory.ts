import { LRUCache } from 'lru-cache';

/** Something that is read from the database and worth keeping. */
export interface Memo<Value> {
  /** It holds until one of these is written to. Without them, until any watched table is. */
  tables?: string[];
  max: number;
  /** For what also depends on the time, or on view counts. */
  ttlMs?: number;
  /** With this, `max` is a number of bytes. */
  sizeOf?: (value: Value) => number;
}

interface Entry {
  stamp: number;
  value: unknown;
}

/** Bookkeeping and plugins' own tables, which change all the time and which no memo reads. */
const UNWATCHED = /^(jobs|changes|throttles|action_counts|recent_requests|challenges|post_mails|document.*|plugin_.*)$/;
const WRITE = /\b(?:INSERT(?: OR \w+)? INTO|(?<!FOR (?:NO KEY )?|DO )UPDATE|DELETE FROM)\s+"?(\w+)/gi;

export const isWatched = (table: string): boolean => !UNWATCHED.test(table);

/** Read off the statement itself, so that no command can forget to say what it has outdated. */
export function tablesWrittenBy(text: string): string[] {
  return text.startsWith('SELECT') ? [] : Array.from(text.matchAll(WRITE), ([, table = '']) => table);
}

/**
 * The values of all memos. Each write to a table takes the next stamp, and a value holds while no table
 * of its memo has a later stamp than there was when its load began.
 */
export class Memory {
  private readonly stores = new Map<object, LRUCache<string | number, Entry>>();
  private readonly stamps = new Map<string, number>();
  private latest = 0;
  private clearedAt = 0;
  /** Nothing is kept unless other processes' writes are being heard. */
  private isHearing = false;

  /** Without tables, outdates everything. */
  outdate(tables?: Iterable<string>): void {
    this.latest += 1;
    if (!tables) this.clearedAt = this.latest;
    for (const table of tables ?? []) this.stamps.set(table, this.latest);
  }

  setHearing(isHearing: boolean): void {
    this.isHearing = isHearing;
    this.outdate();
  }

  recall<Value>(memo: Memo<Value>, key: string | number): Value | undefined {
    const entry = this.stores.get(memo)?.get(key);
    if (!entry || entry.stamp < this.clearedAt) return undefined;
    const holds =
      memo.tables?.every((table) => (this.stamps.get(table) ?? 0) <= entry.stamp) ?? entry.stamp === this.latest;
    return holds ? (entry.value as Value) : undefined;
  }

  /** Call this before a load. It returns how to keep what that finds. */
  keeper<Value>(memo: Memo<Value>): (key: string | number, value: Value) => void {
    const stamp = this.latest;
    return (key, value) => void (this.isHearing && this.storeOf(memo).set(key, { stamp, value }));
  }

  private storeOf<Value>(memo: Memo<Value>): LRUCache<string | number, Entry> {
    const { max, ttlMs: ttl, sizeOf } = memo;
    const bound = sizeOf
      ? {
          maxSize: max,
          sizeCalculation: ({ value }: Entry, key: string | number) => sizeOf(value as Value) + String(key).length,
        }
      : { max };
    const store = this.stores.get(memo) ?? new LRUCache<string | number, Entry>({ ...bound, ttl });
    this.stores.set(memo, store);
    return store;
  }
}
