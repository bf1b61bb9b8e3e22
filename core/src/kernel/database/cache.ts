import { LRUCache } from 'lru-cache';

/** One kind of cached value, with what invalidates it and how much of it to keep. */
export interface CacheDefinition<Value> {
  /** A write to one of these invalidates the values. Without them, a write to any table but an uncached one does. */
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

const WRITE = /\b(?:INSERT(?: OR \w+)? INTO|(?<!FOR (?:NO KEY )?|DO )UPDATE|DELETE FROM)\s+"?(\w+)/gi;

/** Read from the statement itself, so that no command can forget to invalidate the cache. */
export function tablesWrittenBy(text: string): string[] {
  return text.startsWith('SELECT') ? [] : Array.from(text.matchAll(WRITE), ([, table = '']) => table);
}

/**
 * Values that were read from the database. Each write to a table takes the next stamp, and a value is valid while
 * none of its tables has a later stamp than there was when its load began.
 */
export class Cache {
  private readonly stores = new Map<object, LRUCache<string | number, Entry>>();
  private readonly stamps = new Map<string, number>();
  private latest = 0;
  private clearedAt = 0;
  /** Nothing is cached while this process is not listening for other processes' writes. */
  private isListening = false;

  /** Changes with every write that invalidates anything. */
  get stamp(): number {
    return this.latest;
  }

  /** Without tables, invalidates everything. */
  invalidate(tables?: Iterable<string>): void {
    this.latest += 1;
    if (!tables) this.clearedAt = this.latest;
    for (const table of tables ?? []) this.stamps.set(table, this.latest);
  }

  setListening(isListening: boolean): void {
    this.isListening = isListening;
    this.invalidate();
  }

  get<Value>(definition: CacheDefinition<Value>, key: string | number): Value | undefined {
    const entry = this.stores.get(definition)?.get(key);
    if (!entry || entry.stamp < this.clearedAt) return undefined;
    const isValid =
      definition.tables?.every((table) => (this.stamps.get(table) ?? 0) <= entry.stamp) ?? entry.stamp === this.latest;
    return isValid ? (entry.value as Value) : undefined;
  }

  /** Call this before a load. It returns the function that caches the result. */
  beginLoad<Value>(definition: CacheDefinition<Value>): (key: string | number, value: Value) => void {
    const stamp = this.latest;
    return (key, value) => void (this.isListening && this.storeOf(definition).set(key, { stamp, value }));
  }

  private storeOf<Value>(definition: CacheDefinition<Value>): LRUCache<string | number, Entry> {
    const { max, ttlMs: ttl, sizeOf } = definition;
    const bound = sizeOf
      ? {
          maxSize: max,
          sizeCalculation: ({ value }: Entry, key: string | number) => sizeOf(value as Value) + String(key).length,
        }
      : { max };
    const store = this.stores.get(definition) ?? new LRUCache<string | number, Entry>({ ...bound, ttl });
    this.stores.set(definition, store);
    return store;
  }
}
