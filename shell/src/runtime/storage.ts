const EXPIRY_MS = 7 * 24 * 60 * 60 * 1000;

export interface Storage {
  read<Value>(key: string): Value | undefined;
  /** Undefined removes the entry. */
  write(key: string, value: unknown): void;
}

/** Two sites on one origin, under different base paths, must not share a login. */
export function storageKey(basePath: string, key: string): string {
  return `askloom${basePath}:${key}`;
}

/** Local storage whose entries lapse a week after they were written. Where a browser forbids it, nothing is kept. */
export function storageFor(basePath: string): Storage {
  return {
    read<Value>(key: string) {
      try {
        const entry = JSON.parse(localStorage.getItem(storageKey(basePath, key)) ?? 'null') as {
          value: Value;
          at: number;
        } | null;
        if (entry && Date.now() - entry.at < EXPIRY_MS) return entry.value;
        localStorage.removeItem(storageKey(basePath, key));
      } catch {
        // Unreadable counts as absent.
      }
      return undefined;
    },
    write(key, value) {
      try {
        if (value === undefined) localStorage.removeItem(storageKey(basePath, key));
        else localStorage.setItem(storageKey(basePath, key), JSON.stringify({ value, at: Date.now() }));
      } catch {
        // The page works on without it.
      }
    },
  };
}
