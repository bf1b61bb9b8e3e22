// The part of indexing that needs the server.
import type { PostDocument } from '@askloom/sdk/server';
import { ApiError } from '../api/endpoint';
import type { AiHost } from '../host';
import { splitText, withoutImages } from '../passages';
import { messageOf, noteProblem } from '../problems';
import { embed, type Embedder, measureModel, type Model, ModelChanged, readModel } from './model';
import { dequeue, ticketsAt } from './queue';
import { hashOf, newSweep, postsOf } from './reconcile';
import { MAX_PASSAGES_PER_POST } from './signature-index';
import { putPost } from './store';
import type { Vector } from './vectors';

/** About 300 tokens of prose. Many small models take 512. */
const PASSAGE_BYTES = 1200;
/** For a second try. It fits a model of 256 tokens, even at a token a byte. */
const SHORT_PASSAGE_BYTES = 240;

/** Some servers take 32 texts at most, and one is the probe. */
const LARGEST_BATCH = 31;
/** A search waits behind a batch on a server that does one thing at a time, so batches are sized to take about this long. */
const BATCH_TARGET_MS = 2000;
/** A batch, and two more requests if it fails, fit into a job's 30 s. */
const TIMEOUTS_MS = { batch: 14_000, afterFailure: 6000, model: 25_000 };

/** These say nothing about the texts. Any other failure may: llama.cpp answers a long text with a 500. */
const SERVER_STATUSES = [401, 404, 429, 502, 503, 504];

/** In passages. It follows the server's speed. */
let batchSize = 8;

/** Each passage of a question has its title. The end of a very long post is left to the search by words. */
function passagesOf({ title, markdown }: PostDocument): string[] {
  const room = PASSAGE_BYTES - Math.min(Buffer.byteLength(title), PASSAGE_BYTES / 2);
  const pieces = splitText(withoutImages(markdown).trim() || markdown, room, MAX_PASSAGES_PER_POST);
  return (pieces.length > 0 ? pieces : ['']).map((piece) => `${title}\n\n${piece}`.trim());
}

interface Item {
  post: PostDocument;
  texts: string[];
}

/** As many as fit, and at least one. */
function firstBatch(posts: PostDocument[]): Item[] {
  const batch: Item[] = [];
  let size = 0;
  for (const post of posts) {
    const texts = passagesOf(post);
    size += texts.length;
    if (size > batchSize && batch.length > 0) break;
    batch.push({ post, texts });
  }
  return batch;
}

const isOfServer = (error: unknown): boolean =>
  error instanceof ModelChanged || (error instanceof ApiError && SERVER_STATUSES.includes(error.status));

/**
 * The vectors of each post, and none for one that the server rejects. Undefined means to try a smaller batch, which is
 * how a post that spoils its batch comes to be alone. It throws if the server is at fault.
 */
async function embedBatch(
  host: AiHost,
  embedder: Embedder,
  model: Model,
  batch: Item[],
): Promise<Vector[][] | undefined> {
  const send = (texts: string[], timeoutMs: number): Promise<Vector[]> =>
    embed(host, { embedder, model, kind: 'passage', texts, timeoutMs });
  const texts = batch.flatMap((item) => item.texts);
  const startedAt = performance.now();
  try {
    const vectors = await send(texts, TIMEOUTS_MS.batch);
    const fitting = Math.floor((texts.length * BATCH_TARGET_MS) / (performance.now() - startedAt));
    batchSize = Math.max(1, Math.min(fitting, 2 * batchSize, LARGEST_BATCH));
    return batch.map((item) => vectors.splice(0, item.texts.length));
  } catch (error) {
    if (isOfServer(error)) throw error;
  }

  // With the probe alone, so that no post is blamed for an outage.
  await send([], TIMEOUTS_MS.afterFailure);
  batchSize = Math.max(1, Math.floor(texts.length / 2));
  if (batch.length > 1) return undefined;
  try {
    return [
      await send(splitText(texts.join('\n'), SHORT_PASSAGE_BYTES, MAX_PASSAGES_PER_POST), TIMEOUTS_MS.afterFailure),
    ];
  } catch (error) {
    if (isOfServer(error)) throw error;
    await noteProblem(host, 'index', `Post ${batch[0]?.post.id} was left out. ${messageOf(error)}`);
    return [[]];
  }
}

/** The old vectors stay until the new model has answered, so a mistyped name costs nothing. */
async function startAfresh(host: AiHost, embedder: Embedder): Promise<void> {
  const model = await measureModel(host, embedder, TIMEOUTS_MS.model);
  await host.batch((batch) => {
    batch.collection('state').put('model', model);
    batch.collection('state').put('sweep', newSweep());
  });
}

/** Has the next run measure the model again, unless that has happened since this one was read. */
export async function retireModel(host: AiHost, { generation }: Model): Promise<void> {
  await host.collection<Model>('state').update('model', { fingerprint: '' }, { generation });
}

/** Makes one step. It gives true if that was to store a batch, which shows that all is well with the server. */
export async function embedPending(host: AiHost, embedder: Embedder): Promise<boolean> {
  const model = await readModel(host);
  if (model?.fingerprint !== embedder.fingerprint) {
    await startAfresh(host, embedder);
    return false;
  }
  const tickets = await ticketsAt(host, 'pending', batchSize);
  if (tickets.length === 0) return false;
  const posts = await postsOf(host, tickets);
  const batch = firstBatch(tickets.flatMap(({ postId }) => posts.get(postId) ?? []));
  try {
    const vectors = batch.length > 0 ? await embedBatch(host, embedder, model, batch) : [];
    if (!vectors) return false;
    const { generation } = model;
    const done = tickets.filter(({ postId }) => !posts.has(postId) || batch.some(({ post }) => post.id === postId));
    await host.sql.write([
      ...batch.flatMap(({ post }, at) => putPost(host, post, { generation, hash: hashOf(post) }, vectors[at] ?? [])),
      ...done.map(dequeue),
    ]);
    return true;
  } catch (error) {
    if (error instanceof ModelChanged) await retireModel(host, model);
    throw error;
  }
}
