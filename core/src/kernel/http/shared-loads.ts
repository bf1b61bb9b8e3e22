import type { Cache } from '../database';
import type { Requester } from '../work-queue';

interface Load<Value> {
  value: Promise<Value>;
  /** The cache's when the load began. Absent until then. */
  stamp?: number;
  requesters: Requester[];
}

/**
 * Lets concurrent misses of a cache share one load. Nobody gets a value whose load began before a write that they
 * could know of: they share the next load instead, which begins when that one ends.
 */
export class SharedLoads<Value> {
  private readonly latest = new Map<string, Load<Value>>();

  constructor(private readonly cache: Cache) {}

  /** `load` is given a test of whether all who wanted the value have gone. */
  get(key: string, requester: Requester, load: (isAbandoned: () => boolean) => Promise<Value>): Promise<Value> {
    const earlier = this.latest.get(key);
    if (earlier && (earlier.stamp ?? this.cache.stamp) === this.cache.stamp) {
      earlier.requesters.push(requester);
      return earlier.value;
    }

    const forget = (): void => void (this.latest.get(key) === next && this.latest.delete(key));
    const isAbandoned = (): boolean => {
      next.requesters = next.requesters.filter((one) => !one.isAbandoned?.());
      // Whoever comes after this must not join a load that is about to be dropped.
      if (next.requesters.length === 0) forget();
      return next.requesters.length === 0;
    };
    const begin = (): Promise<Value> => {
      next.stamp = this.cache.stamp;
      return load(isAbandoned).finally(forget);
    };
    const next: Load<Value> = { requesters: [requester], value: Promise.resolve(earlier?.value).then(begin, begin) };
    this.latest.set(key, next);
    return next.value;
  }
}
