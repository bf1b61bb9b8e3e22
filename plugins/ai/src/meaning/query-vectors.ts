import { setTimeout as delay } from 'node:timers/promises';
import { adviceForError } from '@askloom/sdk/server';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../api/endpoint';
import type { AiHost } from '../host';
import { noteProblem } from '../problems';
import { retireModel } from './embed-pending';
import { embed, type Embedder, type Model, ModelChanged } from './model';
import type { Vector } from './vectors';

/** Far longer than a search waits. A local server may be loading its model, and would give that up if we left. */
const TIMEOUT_MS = 20_000;
/** A little less than the site waits for us. */
const PATIENCE_MS = 500;
const MAX_AT_ONCE = 8;
const REST_SECONDS = 15;
/** These are about one query, so they do not stop the others. */
const QUERY_STATUSES = [400, 403, 413, 422];

/**
 * Embeds queries, each once, and leaves a server alone for a while after it has failed. It also keeps its own account
 * of whether the server is slow, since to the site every answer from the cache looks like a recovery.
 */
export class QueryVectors {
  private readonly cache = new LRUCache<string, Vector>({ max: 1000 });
  private readonly underWay = new Map<string, Promise<Vector | undefined>>();
  private isSlow = false;
  private restUntil = 0;

  /** Undefined if the server is down, busy or slow. A slow one is asked one query at a time, and not waited for. */
  async get(host: AiHost, embedder: Embedder, model: Model, text: string): Promise<Vector | undefined> {
    const key = JSON.stringify([model.generation, embedder.prefixes.query, text]);
    const known = this.cache.get(key);
    if (known) return known;

    const hasRoom = host.now() >= this.restUntil && this.underWay.size < (this.isSlow ? 1 : MAX_AT_ONCE);
    if (hasRoom && !this.underWay.has(key)) {
      const vector = embed(host, { embedder, model, kind: 'query', texts: [text], timeoutMs: TIMEOUT_MS })
        .then(([first]) => (this.cache.set(key, first), first))
        .catch((error: unknown) => this.fail(host, model, error).catch(() => undefined))
        .finally(() => this.underWay.delete(key));
      this.underWay.set(key, this.inTime(vector));
    }
    return this.isSlow ? undefined : this.underWay.get(key);
  }

  /** For when the admin has put something right. */
  wake(): void {
    this.restUntil = 0;
  }

  private async inTime(vector: Promise<Vector | undefined>): Promise<Vector | undefined> {
    const result = await Promise.race([vector, delay(PATIENCE_MS, 'late' as const, { ref: false })]);
    this.isSlow = result === 'late';
    return result === 'late' ? undefined : result;
  }

  private async fail(host: AiHost, model: Model, error: unknown): Promise<undefined> {
    if (error instanceof ModelChanged) {
      await retireModel(host, model);
      await host.jobs.enqueue(null);
    } else if (!(error instanceof ApiError && QUERY_STATUSES.includes(error.status))) {
      this.restUntil = host.now() + 1000 * (adviceForError(error).afterSeconds ?? REST_SECONDS);
    }
    await noteProblem(host, 'search', error);
    return undefined;
  }
}

export const queryVectors = new QueryVectors();
