import type { Lasting } from '@askloom/sdk/contract';
import { LRUCache } from 'lru-cache';
import type { CacheDefinition } from '../../../kernel/database';
import { type Caller, Piece, type PolicyAdditions, VISITOR_TTL_MS } from '../../../kernel/http';

/** Stands wherever a reply's own nonce goes. */
const NONCE = Symbol('nonce');

/** A page that is ready to be sent. */
export interface RenderedPage {
  status: number;
  /** In seconds, if one of its calls has met a rate limit. */
  retryAfter?: number;
  pieces: (Piece | typeof NONCE)[];
  /** Of the pieces that are its own. */
  size: number;
  allowed: PolicyAdditions;
  /** What a visit to it causes even when it is not rendered, such as counting a view. */
  repeats: ((visitor: Caller) => void)[];
}

/** By language and address. Only a visitor's page is put here or taken from here. */
export const PAGES: CacheDefinition<RenderedPage> = {
  max: 8 * 2 ** 20,
  ttlMs: VISITOR_TTL_MS,
  sizeOf: ({ size }) => size,
};

const NEW_PAGES_PER_TTL = 40;

/**
 * A crawler asks for each page once. Keeping those would push out the pages that people read, and fill the heap with
 * garbage that is costly to collect. So past a few, a page is cached only when it is asked for again.
 */
export class Admission {
  private readonly seen = new LRUCache<string, true>({ maxSize: 2 ** 17, sizeCalculation: (_, url) => url.length });
  private period = { endsAt: 0, admitted: 0 };

  admits(url: string): boolean {
    if (this.seen.has(url)) return true;
    this.seen.set(url, true);
    const now = performance.now();
    if (now > this.period.endsAt) this.period = { endsAt: now + VISITOR_TTL_MS, admitted: 0 };
    return (this.period.admitted += 1) <= NEW_PAGES_PER_TTL;
  }
}

const lastingPieces = new WeakMap<Lasting, Piece>();

export function cutAtNonce(html: (string | Lasting)[], nonce: string): Pick<RenderedPage, 'pieces' | 'size'> {
  let size = 1;
  const pieces = html.flatMap((part): RenderedPage['pieces'] => {
    if (typeof part !== 'string') {
      const piece = lastingPieces.get(part) ?? new Piece(part.text);
      lastingPieces.set(part, piece);
      return [piece];
    }
    const own = part.split(nonce).map((text) => new Piece(text));
    for (const piece of own) size += piece.size;
    return own.flatMap((piece, index) => (index === 0 ? [piece] : [NONCE, piece]));
  });
  return { pieces, size };
}

export function withNonce({ pieces }: RenderedPage, nonce: string): Piece[] {
  const fresh = new Piece(nonce);
  return pieces.map((piece) => (piece === NONCE ? fresh : piece));
}
