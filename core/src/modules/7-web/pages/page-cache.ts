import type { CacheDefinition } from '../../../kernel/database';
import { isCacheable, type PolicyAdditions, VISITOR_TTL_MS } from '../../../kernel/http';

/** A page as it was sent, cut wherever its nonce stood. */
export interface CachedPage {
  status: number;
  parts: Buffer[];
  allowed: PolicyAdditions;
  /** The questions of which a visit to it is a view. */
  viewed: object[];
}

/** By address. Every page is rendered for a visitor, so no member's view can be in here. */
export const PAGES: CacheDefinition<CachedPage> = {
  max: 12 * 2 ** 20,
  ttlMs: VISITOR_TTL_MS,
  sizeOf: ({ parts }) => parts.reduce((size, { length }) => size + length, 1),
};

export const COUNTS_A_VIEW = 'GET question/info';

/** Whether a page that made these calls would be the same for the next visitor. */
export function isCacheablePage(calls: string[]): boolean {
  return calls.every((name) => name === COUNTS_A_VIEW || isCacheable(name));
}

export function cutAtNonce(html: string, nonce: string): Buffer[] {
  return html.split(nonce).map((part) => Buffer.from(part));
}

export function withNonce([first = Buffer.alloc(0), ...rest]: Buffer[], nonce: string): Buffer[] {
  const joint = Buffer.from(nonce);
  return [first, ...rest.flatMap((part) => [joint, part])];
}
