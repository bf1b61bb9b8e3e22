import { useEnvironment } from './environment';

function addressWith(path: string, query: URLSearchParams, changes: Record<string, string | undefined>): string {
  const next = new URLSearchParams(query);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(key);
    else next.set(key, value);
  }
  return next.size > 0 ? `${path}?${next.toString()}` : path;
}

/** Makes addresses of this page that differ in their query. An undefined value removes its key. */
export function useQueryLink(): (changes: Record<string, string | undefined>) => string {
  const { path, query } = useEnvironment().address;
  return (changes) => addressWith(path, query, changes);
}

/**
 * Like `useQueryLink`, for event handlers and timers. It starts from the query that was last asked for, which may
 * still be loading, so that two quick changes both hold.
 */
export function useLatestQueryLink(): ReturnType<typeof useQueryLink> {
  const { address, latestQuery } = useEnvironment();
  return (changes) => addressWith(address.path, latestQuery?.(address.path) ?? address.query, changes);
}
