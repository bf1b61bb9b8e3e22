// What a statement that is not the site's own may cost.
import { SECOND } from '../clock';
import { LimitError } from '../errors';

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
