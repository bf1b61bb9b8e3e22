// The few calls of Meilisearch's HTTP API that the plugin needs.
import { setTimeout as delay } from 'node:timers/promises';
import type { HttpRequest, PostDocument } from '@askloom/sdk/server';
import type { SearchHost } from './types';

/** Within the 30 s that the site gives a job or a batch of events. */
const TASK_DEADLINE_MS = 25_000;
const TASK_POLL_MS = 100;

const INDEX_SETTINGS = {
  searchableAttributes: ['title', 'markdown'],
  // By default `proximity` comes first, and words side by side in a body beat the same words apart in a title.
  rankingRules: ['words', 'typo', 'attribute', 'proximity', 'exactness'],
  filterableAttributes: ['indexedAt'],
  // The site asks for 2,000 ids, and Meilisearch would silently stop at 1,000.
  pagination: { maxTotalHits: 2000 },
};

interface Problem {
  message?: string;
  code?: string;
}

class MeilisearchError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** Undefined for what is not JSON, such as a proxy's error page. */
function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

async function call<Reply>(
  host: SearchHost,
  method: HttpRequest['method'],
  path: string,
  input?: object,
): Promise<Reply> {
  const { url, api_key: key } = host.settings;
  if (!url) throw new Error('No server address has been saved');
  const { status, body } = await host.fetch({
    url: url.replace(/\/+$/, '') + path,
    method,
    headers: { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) },
    body: input && JSON.stringify(input),
  });
  const reply = parsed(body);
  if (status < 300 && reply) return reply as Reply;
  const { message = `The reply (status ${status}) is not from Meilisearch`, code } = (reply ?? {}) as Problem;
  throw new MeilisearchError(message, code);
}

const indexPath = ({ settings }: SearchHost): string => `/indexes/${settings.index}`;

/** Meilisearch only queues a write. Waiting for the outcome lets the site retry one that fails. */
async function write(host: SearchHost, method: HttpRequest['method'], path: string, input: object): Promise<void> {
  const end = performance.now() + TASK_DEADLINE_MS;
  const { taskUid } = await call<{ taskUid: number }>(host, method, indexPath(host) + path, input);
  while (performance.now() < end) {
    const { status, error } = await call<{ status: string; error: Problem | null }>(host, 'GET', `/tasks/${taskUid}`);
    if (status === 'succeeded') return;
    if (status === 'failed' || status === 'canceled')
      throw new Error(error?.message ?? `Task ${taskUid} was ${status}`);
    await delay(TASK_POLL_MS);
  }
  throw new Error(`Meilisearch has not finished task ${taskUid} in time`);
}

export async function indexExists(host: SearchHost): Promise<boolean> {
  try {
    await call(host, 'GET', indexPath(host));
    return true;
  } catch (error) {
    if (error instanceof MeilisearchError && error.code === 'index_not_found') return false;
    throw error;
  }
}

/** Creates the index too, if there is none. */
export const setUpIndex = (host: SearchHost): Promise<void> => write(host, 'PATCH', '/settings', INDEX_SETTINGS);

export async function putPosts(host: SearchHost, posts: PostDocument[], indexedAt: number): Promise<void> {
  const documents = posts.map(({ id, title, markdown }) => ({ id, title, markdown, indexedAt }));
  if (documents.length > 0) await write(host, 'POST', '/documents?primaryKey=id', documents);
}

export async function removePosts(host: SearchHost, ids: number[]): Promise<void> {
  if (ids.length > 0) await write(host, 'POST', '/documents/delete-batch', ids);
}

export const removeIndexedBefore = (host: SearchHost, time: number): Promise<void> =>
  write(host, 'POST', '/documents/delete', { filter: `indexedAt < ${time}` });

/** For each text, the ids of the posts that hold all of it, best first. */
export async function searchEach(host: SearchHost, texts: string[], limit: number): Promise<number[][]> {
  const queries = texts.map((text) => ({
    indexUid: host.settings.index,
    // Without the space the last word is taken as unfinished, and `java` finds `javascript`.
    q: `${text} `,
    matchingStrategy: 'all',
    attributesToRetrieve: ['id'],
    limit,
  }));
  const { results } = await call<{ results: { hits: { id: number }[] }[] }>(host, 'POST', '/multi-search', { queries });
  return results.map(({ hits }) => hits.map(({ id }) => id));
}
