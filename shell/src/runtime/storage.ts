const EXPIRY_MS = 7 * 24 * 60 * 60 * 1000;

/** Set while the reader wants lists of questions without their excerpts. */
export const COMPACT_KEY = 'compact';

export interface Storage {
  read<Value>(key: string): Value | undefined;
  /** Undefined removes the entry. */
  write(key: string, value: unknown): void;
  /** The entries whose keys start like this, each with the time when it was written. */
  list<Value>(prefix: string): { key: string; value: Value; at: number }[];
  /** Names this tab, across its reloads. */
  tabId(): string;
}

export const NO_STORAGE: Storage = { read: () => undefined, write: () => undefined, list: () => [], tabId: () => '' };

/** Two sites on one origin, under different base paths, must not share a login. */
export function storageKey(basePath: string, key: string): string {
  return `askloom${basePath}:${key}`;
}

/** Where a browser forbids storage, or it is full or unreadable, the page works on without it. */
function ifAble<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** Local storage whose entries lapse a week after they were written. */
export function storageFor(basePath: string): Storage {
  const full = (key: string): string => storageKey(basePath, key);
  const entryAt = <Value>(key: string): { value: Value; at: number } | undefined =>
    ifAble(() => {
      const entry = JSON.parse(localStorage.getItem(full(key)) ?? 'null') as { value: Value; at: number } | null;
      if (entry && Date.now() - entry.at < EXPIRY_MS) return entry;
      return void localStorage.removeItem(full(key));
    });

  return {
    read: <Value>(key: string) => entryAt<Value>(key)?.value,
    write: (key, value) =>
      ifAble(() =>
        value === undefined
          ? localStorage.removeItem(full(key))
          : localStorage.setItem(full(key), JSON.stringify({ value, at: Date.now() })),
      ),
    list: <Value>(prefix: string) =>
      (ifAble(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(full(prefix)))
        .map((key) => key.slice(full('').length))
        .flatMap((key) => {
          const entry = entryAt<Value>(key);
          return entry ? { key, ...entry } : [];
        }),
    tabId: () => ifAble(() => (sessionStorage[full('tab')] ??= String(Math.random())) as string) ?? '',
  };
}
