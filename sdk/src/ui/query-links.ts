import { useAddress } from './environment';

/** Makes addresses of this page that differ in their query. An undefined value removes its key. */
export function useQueryLink(): (changes: Record<string, string | undefined>) => string {
  const { path, query } = useAddress();
  return (changes) => {
    const next = new URLSearchParams(query);
    for (const [key, value] of Object.entries(changes)) {
      if (value === undefined) next.delete(key);
      else next.set(key, value);
    }
    return next.size > 0 ? `${path}?${next.toString()}` : path;
  };
}
