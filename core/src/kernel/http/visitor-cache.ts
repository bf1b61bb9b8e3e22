import { type Call, CALLS } from '@askloom/sdk/contract';
import { SECOND } from '../clock';
import type { CacheDefinition } from '../database';
import type { Piece } from './compression';

/** View counts and "5 minutes ago" may lag by this much. A write to what a reply was read from invalidates it at once. */
export const VISITOR_TTL_MS = 10 * SECOND;

export function isCacheable(name: string): boolean {
  return (CALLS as Record<string, Call | undefined>)[name]?.cacheable ?? false;
}

/** By language and address. Only a request without a token reads or fills it. */
export const VISITOR_REPLIES: CacheDefinition<Piece> = {
  max: 4 * 2 ** 20,
  ttlMs: VISITOR_TTL_MS,
  sizeOf: (body) => body.size,
};
