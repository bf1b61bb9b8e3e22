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
const MAX_AT_ONCE = 8;
const REST_SECONDS = 15;
/** These are about one query, so they do not stop the others. */
const QUERY_STATUSES = [400, 403, 413, 422];

/** Embeds queries, each once, and leaves a server alone for a while after it has failed. */
export class QueryVectors {
  private readonly cache = new LRUCache<string, Promise<Vector | undefined>>({ max: 1000 });
  private underWay = 0;
  private restUntil = 0;

  /** Undefined if the server is down or busy. */
  get(host: AiHost, embedder: Embedder, model: Model, text: string): Promise<Vector | undefined> {
    const key = JSON.stringify([model.generation, embedder.prefixes.query, text]);
    const known = this.cache.get(key);
    if (known) return known;
    if (host.now() < this.restUntil || this.underWay >= MAX_AT_ONCE) return Promise.resolve(undefined);

    this.underWay += 1;
    const vector = embed(host, { embedder, model, kind: 'query', texts: [text], timeoutMs: TIMEOUT_MS })
      .then(([first]) => first)
      .catch((error: unknown) => {
        this.cache.delete(key);
        return this.fail(host, model, error).catch(() => undefined);
      })
      .finally(() => (this.underWay -= 1));
    this.cache.set(key, vector);
    return vector;
  }

  /** For when the admin has put something right. */
  wake(): void {
    this.restUntil = 0;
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
