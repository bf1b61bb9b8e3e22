import { createParser } from 'eventsource-parser';
import type { AiHost } from '../host';
import { ApiError, type Endpoint, errorTextIn, parseJson, requestTo } from './endpoint';

/** A model that reasons spends most of these before it writes a word. */
const MAX_TOKENS = 4000;

export interface Message {
  role: 'system' | 'user';
  content: string;
}

export interface ChatRequest {
  endpoint: Endpoint;
  messages: Message[];
  timeoutMs: number;
  signal?: AbortSignal;
}

/** `text` may be empty, as while the model reasons. The last piece says how the reply ended. */
interface ChatPiece {
  text: string;
  end?: 'done' | 'cut';
}

interface Chunk {
  error: unknown;
  choices: { delta?: { content?: unknown }; finish_reason?: string | null }[];
}

type Fetcher = Pick<AiHost, 'fetchStream'>;

/** OpenAI's newer models refuse `max_tokens` and say so, while Ollama silently ignores its successor. So the old name goes first. */
async function open(host: Fetcher, chat: ChatRequest, limitName = 'max_tokens'): Promise<AsyncIterable<string>> {
  const { endpoint, messages, timeoutMs, signal } = chat;
  const request = requestTo(endpoint, { messages, stream: true, [limitName]: MAX_TOKENS });
  const { body: pieces, ...head } = await host.fetchStream({ ...request, timeoutMs }, { signal });
  if (head.status === 200) return pieces;

  let body = '';
  for await (const piece of pieces) body += piece;
  if (limitName === 'max_tokens' && body.includes('max_completion_tokens'))
    return open(host, chat, 'max_completion_tokens');
  throw new ApiError({ ...head, body }, endpoint);
}

/** The data of each server-sent event. */
async function* eventsIn(body: AsyncIterable<string>): AsyncGenerator<{ data: string; isError: boolean }> {
  const events: { data: string; isError: boolean }[] = [];
  const parser = createParser({
    onEvent: ({ event, data }) => events.push({ data, isError: event === 'error' }),
    // Older versions of llama.cpp send a failure in a field of its own.
    onError: ({ field, value = '' }) => field === 'error' && events.push({ data: value, isError: true }),
  });
  for await (const piece of body) {
    parser.feed(piece);
    yield* events.splice(0);
  }
}

/** The model's reply as it is written. It throws unless the server says that the reply has ended. */
export async function* streamChat(host: Fetcher, chat: ChatRequest): AsyncGenerator<ChatPiece, void, void> {
  for await (const { data, isError } of eventsIn(await open(host, chat))) {
    if (data === '[DONE]') return yield { text: '', end: 'done' };
    const { error, choices } = parseJson<Chunk>(data);
    const { delta, finish_reason: reason } = choices?.[0] ?? {};
    if (isError || error || reason === 'error')
      throw new Error(`The stream failed: ${errorTextIn(data, chat.endpoint)}`);

    const text = typeof delta?.content === 'string' ? delta.content : '';
    // Some servers never send `[DONE]`, so a reason to finish is the end too.
    if (reason) return yield { text, end: ['length', 'content_filter'].includes(reason) ? 'cut' : 'done' };
    yield { text };
  }
  throw new Error('The stream ended before the reply did');
}
