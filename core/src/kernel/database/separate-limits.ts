// What a statement that is not the site's own may cost.
import { SECOND } from '../clock';
import { LimitError } from '../errors';

/** Counted from when it is asked for, so queries that wait behind a slow one end with it. */
export const READ_MS = 5 * SECOND;
/** Members' writes may be waiting for it. */
export const WRITE_MS = 2 * SECOND;

const MAX_ROWS = 100_000;
const MAX_MEGABYTES = 32;

export const tooSlow = (limitMs: number): Error =>
  new LimitError(`It took more than ${limitMs / SECOND} s, and was interrupted`);

export const tooLarge = (): Error =>
  new LimitError(`It returned more than ${MAX_ROWS.toLocaleString('en')} rows or ${MAX_MEGABYTES} MB`);

export const isTooLarge = (rows: number, bytes: number): boolean => rows > MAX_ROWS || bytes > MAX_MEGABYTES * 2 ** 20;

/** Returns a check, which throws once the time is up. */
export function deadlineIn(limitMs: number): () => void {
  const endsAt = performance.now() + limitMs;
  return () => {
    if (performance.now() > endsAt) throw tooSlow(limitMs);
  };
}
