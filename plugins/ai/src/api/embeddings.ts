import { ServiceError } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import { ApiError, type Endpoint, parseJson, requestTo } from './endpoint';

const MAX_DIMENSIONS = 8192;

interface EmbeddingsReply {
  data: ({ index?: number; embedding?: unknown } | null)[];
}

const isVector = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length <= MAX_DIMENSIONS && value.every(Number.isFinite) && value.some(Boolean);

/** One vector for each text. It asks for no `encoding_format`, since every server knows the default, a list of numbers. */
export async function createEmbeddings(
  host: Pick<AiHost, 'fetch'>,
  endpoint: Endpoint,
  texts: string[],
  timeoutMs: number,
): Promise<number[][]> {
  const reply = await host.fetch({ ...requestTo(endpoint, { input: texts }), timeoutMs });
  if (reply.status !== 200) throw new ApiError(reply, endpoint);

  const { data } = parseJson<EmbeddingsReply>(reply.body);
  // The order is not promised, and some servers leave out an index of 0, or all of them.
  const vectors = (Array.isArray(data) ? data : [])
    .sort((a, b) => (a?.index ?? 0) - (b?.index ?? 0))
    .map((item) => item?.embedding)
    .filter(isVector);
  if (vectors.length !== texts.length || vectors.some(({ length }) => length !== vectors[0]?.length))
    throw new ServiceError('The server did not answer with one embedding for each text', { retry: false });
  return vectors;
}
