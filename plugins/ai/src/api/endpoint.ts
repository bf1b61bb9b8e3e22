// What OpenAI's embeddings and chat calls have in common.
import { adviceForHttp, type HttpReply, type RetryAdvice, ServiceError } from '@askloom/sdk/server';
import type { Settings } from '../settings';

export interface Endpoint {
  url: string;
  key?: string;
  model: string;
}

const PATHS = { embedding: 'embeddings', chat: 'chat/completions' };
const LONGEST_MESSAGE = 300;

/** People paste a server's bare address, its base with `/v1`, or the whole address of a call. */
function urlOf(base: string, path: string): string {
  const url = new URL(base);
  const root = url.pathname.replace(/\/+$/, '').replace(/\/(embeddings|chat\/completions)$/, '');
  url.pathname = `${root || '/v1'}/${path}`;
  return url.href;
}

/** Undefined until the admin has set it up. */
export function endpointOf(settings: Settings, kind: keyof typeof PATHS): Endpoint | undefined {
  const base = settings[`${kind}_url`];
  const model = settings[`${kind}_model`]?.trim();
  return base && model ? { url: urlOf(base, PATHS[kind]), key: settings[`${kind}_key`]?.trim(), model } : undefined;
}

export function requestTo(
  { url, key, model }: Endpoint,
  input: object,
): { url: string; method: 'POST'; headers: Record<string, string>; body: string } {
  const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
  return { url, method: 'POST', headers, body: JSON.stringify({ model, ...input }) };
}

export function parseJson<Shape>(text: string): Partial<Shape> {
  try {
    return Object(JSON.parse(text)) as Partial<Shape>;
  } catch {
    return {};
  }
}

interface ErrorBody {
  error: string | { message?: string };
  message: string;
}

/** Most servers send `{ error: { message } }`, some a plain string, and a proxy its own page. It may quote the key. */
export function errorTextIn(body: string, { key }: Endpoint): string {
  const { error, message } = parseJson<ErrorBody>(body);
  const text = String((typeof error === 'string' ? error : error?.message) ?? message ?? body);
  return (key ? text.replaceAll(key, '…') : text).slice(0, LONGEST_MESSAGE).replace(/\s+/g, ' ').trim();
}

/** A used-up account is a 429 too, but waiting a moment does not help it. */
const adviceFor = (reply: HttpReply): RetryAdvice =>
  reply.body.includes('insufficient_quota') ? { retry: false } : adviceForHttp(reply);

export class ApiError extends ServiceError {
  readonly status: number;

  constructor(reply: HttpReply, endpoint: Endpoint) {
    super(`The server answered ${reply.status}: ${errorTextIn(reply.body, endpoint)}`, adviceFor(reply));
    this.status = reply.status;
  }
}
