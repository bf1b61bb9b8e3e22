import { LRUCache } from 'lru-cache';
import { noteReads, type Read, recordReads, touches, type Write } from './dependencies';

/** One kind of cached value, and how much of it to keep. */
export interface CacheDefinition<Value> {
  max: number;
  /** For what also depends on the time, or on view counts. */
  ttlMs?: number;
  /** With this, `max` is a number of bytes. */
  sizeOf?: (value: Value) => number;
}

type Key = string | number;

interface Entry {
  value: unknown;
  reads: Read[];
  /** It is known to be valid up to this write. */
  stamp: number;
}

/** The latest writes to one table, oldest first. */
type Log = { stamp: number; write: Write }[];

const LOGGED_WRITES = 256;

/** What a load has made. `keep` caches that or a part of it, which may rest on fewer reads. */
interface Loaded<Value> {
  value: Value;
  reads: Read[];
  keep: <Kept>(definition: CacheDefinition<Kept>, key: Key, value: Kept, reads?: Read[]) => void;
}

interface Load {
  stamp: number;
  loading: Promise<Loaded<unknown>>;
}

function isTouchedSince({ stamp, reads }: Entry, log: Log): boolean {
  for (let index = log.length - 1, logged; (logged = log[index]) && logged.stamp > stamp; index -= 1) {
    const { write } = logged;
    if (reads.some((read) => touches(write, read))) return true;
  }
  return false;
}

/**
 * Values that were read from the database. Each commit takes the next stamp, and a value is valid while no write since
 * its load began has touched what it read.
 */
export class Cache {
  private readonly stores = new Map<object, LRUCache<Key, Entry>>();
  private readonly loads = new Map<object, Map<Key, Load>>();
  private readonly logs = new Map<string, Log>();
  private latest = 0;
  private clearedAt = 0;
  /** Nothing is cached while this process is not listening for other processes' writes. */
  private isListening = false;

  /** Changes with every write that may invalidate anything. */
  get stamp(): number {
    return this.latest;
  }

  /** Without writes, invalidates everything. */
  invalidate(writes?: Write[]): void {
    this.latest += 1;
    if (!writes) this.clearedAt = this.latest;
    for (const write of writes ?? []) {
      const log = this.logs.get(write.table) ?? [];
      this.logs.set(write.table, log);
      if (log.push({ stamp: this.latest, write }) <= LOGGED_WRITES) continue;
      // The older half is remembered only as one write to the whole table.
      const { stamp } = log[LOGGED_WRITES / 2] as Log[number];
      log.splice(0, LOGGED_WRITES / 2 + 1, { stamp, write: { table: write.table } });
    }
  }

  setListening(isListening: boolean): void {
    this.isListening = isListening;
    this.invalidate();
  }

  get<Value>(definition: CacheDefinition<Value>, key: Key): Value | undefined {
    const store = this.stores.get(definition);
    const entry = store?.get(key);
    if (!entry) return undefined;
    if (!this.isValid(entry)) return void store?.delete(key);
    entry.stamp = this.latest;
    noteReads(entry.reads);
    return entry.value as Value;
  }

  async load<Value>(work: () => Promise<Value>): Promise<Loaded<Value>> {
    const stamp = this.latest;
    const { value, reads } = await recordReads(work);
    const keep: Loaded<Value>['keep'] = (definition, key, kept, own = reads) => {
      if (this.isListening) this.storeOf(definition).set(key, { value: kept, reads: own, stamp });
    };
    return { value, reads, keep };
  }

  /** Concurrent misses share one load, unless something has been written since it began. */
  async getOrLoad<Value>(definition: CacheDefinition<Value>, key: Key, work: () => Promise<Value>): Promise<Value> {
    const known = this.get(definition, key);
    if (known !== undefined) return known;
    const loads = this.loads.get(definition) ?? new Map<Key, Load>();
    this.loads.set(definition, loads);
    const earlier = loads.get(key);
    if (this.isListening && earlier?.stamp === this.latest) {
      const { value, reads } = await earlier.loading;
      noteReads(reads);
      return value as Value;
    }

    const load = { stamp: this.latest, loading: this.load(work) };
    loads.set(key, load);
    try {
      const { value, keep } = await load.loading;
      if (value !== undefined) keep(definition, key, value);
      return value;
    } finally {
      if (loads.get(key) === load) loads.delete(key);
    }
  }

  private isValid(entry: Entry): boolean {
    if (entry.stamp === this.latest) return true;
    if (entry.stamp < this.clearedAt) return false;
    for (const [table, log] of this.logs) {
      if (entry.reads.some(({ words }) => words.has(table)) && isTouchedSince(entry, log)) return false;
    }
    return true;
  }

  private storeOf<Value>(definition: CacheDefinition<Value>): LRUCache<Key, Entry> {
    const known = this.stores.get(definition);
    if (known) return known;
    const { max, ttlMs: ttl, sizeOf } = definition;
    // With its own `max`, it would take room for that many entries at once.
    const sizeCalculation = ({ value }: Entry, key: Key): number =>
      sizeOf ? sizeOf(value as Value) + String(key).length : 1;
    const store = new LRUCache<Key, Entry>({ maxSize: max, sizeCalculation, ttl, ttlAutopurge: true });
    this.stores.set(definition, store);
    return store;
  }
}
