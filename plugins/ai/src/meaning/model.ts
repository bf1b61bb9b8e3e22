// The model whose vectors the index holds, and embedding with it.
import { createHash, randomUUID } from 'node:crypto';
import { createEmbeddings } from '../api/embeddings';
import { type Endpoint, endpointOf } from '../api/endpoint';
import type { AiHost } from '../host';
import { fromHex, quantise, similarity, toHex, type Vector } from './vectors';

/** Goes along with every request. If its vector changes, another model now answers under the same name. */
const PROBE = 'The lighthouse keeper counted seven gulls on the railing.';
const SAME_MODEL = 0.95;

/** A model's similarity to texts that have nothing to do with a query may be 0.1 or 0.8. These measure it. */
const UNRELATED = [
  PROBE,
  'Why did my grandmother keep walnuts in the piano stool?',
  'A brass band will play at the opening of the new footbridge.',
  'How long does a heron stand still before it strikes?',
  'You should fold the tablecloth twice, and then put it under the mattress.',
  'The ferry was late, so we ate the wedding cake on the quay.',
  'Der Schornsteinfeger hat seinen Hut im Apfelbaum vergessen.',
  '¿Por qué las cigüeñas anidan siempre en el campanario?',
  'Почему старый баркас до сих пор лежит на берегу?',
  '为什么池塘边的柳树比山坡上的先发芽？',
  '祖父は毎朝、縁側で古い凧を直している。',
  'لماذا يجلس صانع الفخار دائما قرب النافذة؟',
];

export interface Model {
  /** Of the settings that it was chosen with. */
  fingerprint: string;
  /** New for each fresh start. Vectors of two generations are never compared. */
  generation: string;
  dimensions: number;
  /** The vectors of the unrelated texts. */
  references: string;
}

export interface Embedder {
  endpoint: Endpoint;
  fingerprint: string;
  prefixes: { query?: string; passage?: string };
}

export class ModelChanged extends Error {
  constructor() {
    super('The server now answers with another model, so the index starts afresh');
  }
}

/** Undefined while search by meaning is not set up. */
export function embedderOf({ settings }: AiHost): Embedder | undefined {
  const endpoint = endpointOf(settings, 'embedding');
  if (!endpoint) return undefined;
  const prefixes = { query: settings.query_prefix?.trim(), passage: settings.passage_prefix?.trim() };
  const identity = JSON.stringify([endpoint.url, endpoint.model, prefixes.passage ?? '']);
  return { endpoint, prefixes, fingerprint: createHash('sha256').update(identity).digest('hex') };
}

export const readModel = (host: AiHost): Promise<Model | null> => host.collection<Model>('state').get('model');

const prefixed = (prefix: string | undefined, texts: string[]): string[] =>
  texts.map((text) => (prefix ? `${prefix} ${text}` : text));

/** A new generation, of the model that answers now. */
export async function measureModel(host: AiHost, embedder: Embedder, timeoutMs: number): Promise<Model> {
  const { endpoint, prefixes, fingerprint } = embedder;
  const vectors = await createEmbeddings(host, endpoint, prefixed(prefixes.passage, UNRELATED), timeoutMs);
  const references = toHex(vectors.map(quantise));
  return { fingerprint, generation: randomUUID(), dimensions: vectors[0]?.length ?? 0, references };
}

interface EmbedRequest {
  embedder: Embedder;
  model: Model;
  kind: 'query' | 'passage';
  texts: string[];
  timeoutMs: number;
}

/** Throws `ModelChanged` rather than give vectors that do not belong with the model's. */
export async function embed(
  host: AiHost,
  { embedder, model, kind, texts, timeoutMs }: EmbedRequest,
): Promise<Vector[]> {
  const { endpoint, prefixes } = embedder;
  const input = [...prefixed(prefixes.passage, [PROBE]), ...prefixed(prefixes[kind], texts)];
  const [probe, ...vectors] = (await createEmbeddings(host, endpoint, input, timeoutMs)).map(quantise);
  const [known] = fromHex(model.references, model.dimensions);
  if (!known || probe?.length !== known.length || similarity(probe, known) < SAME_MODEL) throw new ModelChanged();
  return vectors;
}

/** The similarity that is `closeness` percent of the way from unrelated texts to the query itself. */
export function cutOff(query: Vector, { references, dimensions }: Model, closeness: number): number {
  const similarities = fromHex(references, dimensions).map((reference) => similarity(query, reference));
  // Not the highest, since one of them may happen to be related.
  const baseline = similarities.sort((a, b) => b - a)[1] ?? 0;
  return baseline + (closeness / 100) * (1 - baseline);
}
