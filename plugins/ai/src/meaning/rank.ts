import { setTimeout as delay } from 'node:timers/promises';
import type { SearchRequest } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import { sendableSpaces } from '../sendable';
import { cutOff, embedderOf, readModel } from './model';
import { queryVectors } from './query-vectors';
import { replicaOf } from './replica';
import { signatureOf } from './signature';
import { vectorsOf } from './store';
import { similarity } from './vectors';

/** How many posts, chosen by their signatures, are measured by their vectors. */
const CANDIDATES = 150;
const MAX_RESULTS = 20;

/** After a start, searches use the signatures that have been loaded so far. */
const LOAD_PATIENCE_MS = 100;

/** The posts that are near the query in meaning, nearest first. */
export async function rankByMeaning(request: SearchRequest, host: AiHost): Promise<number[]> {
  const { purpose, postIds, sourceSpaceIds = [] } = request;
  const text = request.text.trim();
  const embedder = embedderOf(host);
  if (!embedder || !text || (purpose !== 'search' && purpose !== 'similar') || postIds?.length === 0) return [];

  const [model, sendable] = await Promise.all([readModel(host), sendableSpaces(host)]);
  const spaceIds = new Set(request.spaceIds?.filter((id) => sendable.has(id)) ?? sendable);
  const maySend = spaceIds.size > 0 && sourceSpaceIds.every((id) => sendable.has(id));
  if (model?.fingerprint !== embedder.fingerprint || !maySend) return [];

  const replica = replicaOf(model);
  const [query] = await Promise.all([
    queryVectors.get(host, embedder, model, text),
    Promise.race([replica.catchUp(host), delay(LOAD_PATIENCE_MS, undefined, { ref: false })]),
  ]);
  if (!query) return [];

  const scope = { spaceIds, postIds: postIds && new Set(postIds), onlyQuestions: purpose === 'similar' };
  const candidates = await vectorsOf(host, model, replica.index.nearest(signatureOf(query), scope, CANDIDATES));
  const least = cutOff(query, model, host.settings.min_closeness);
  return candidates
    .map(({ postId, vectors }) => ({ postId, score: Math.max(...vectors.map((vector) => similarity(query, vector))) }))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score || a.postId - b.postId)
    .slice(0, Math.min(request.limit, MAX_RESULTS))
    .map(({ postId }) => postId);
}

/** So that the first search finds the signatures in memory. */
export async function warmUp(host: AiHost): Promise<void> {
  const model = embedderOf(host) && (await readModel(host));
  if (model) void replicaOf(model).catchUp(host);
}
