import type { Envelope } from '../contract';

/** Whether this is what a content call rejects with when the site refuses it. It then has the reply's `code`, `reason` and `data`. */
export function isCallError(error: unknown): error is Error & Envelope {
  return error instanceof Error && 'code' in error && 'reason' in error;
}
