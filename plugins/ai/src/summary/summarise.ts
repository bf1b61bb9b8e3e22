import { setTimeout as delay } from 'node:timers/promises';
import { isCallError, raw, refuse, type RouteRequest, stream } from '@askloom/sdk/server';
import { type ChatRequest, streamChat } from '../api/chat';
import { endpointOf } from '../api/endpoint';
import type { AiHost } from '../host';
import { noteProblem } from '../problems';
import type { Outcome, Source, Summary } from '../types';
import { spend } from './budget';
import { promptFor, readReply } from './prompt';
import { rendererFor } from './render';
import { type Retrieved, retrieve, type Thread } from './retrieve';

const TIMEOUT_MS = 5 * 60_000;
/** For a server that heeds no limit on tokens. */
const MAX_CHARACTERS = { shown: 8000, all: 50_000 };

const FRAME_MS = 80;
/** The site ends a stream that is silent for 30 s, and a local model may read for longer than that. */
const KEEP_ALIVE_MS = 5000;

const HEAD = { headers: { 'Content-Type': 'application/x-ndjson; charset=utf-8', 'Cache-Control': 'no-store' } };

/** How far the model has got. */
interface Draft {
  text: string;
  /** The server has begun to work, and so to charge. */
  hasBegun: boolean;
  outcome?: Outcome;
}

const line = (change: Partial<Summary>): string => `${JSON.stringify(change)}\n`;

function sourceOf({ question, answers }: Thread, siteUrl: string): Source {
  const { title, url, space } = question.card;
  return {
    title,
    path: url.slice(siteUrl.length),
    restrictedSpace: space.isRestricted ? space.name : undefined,
    warnings: [...new Set([question, ...answers].flatMap(({ card }) => card.warnings))],
  };
}

async function write(host: AiHost, chat: ChatRequest, draft: Draft): Promise<Outcome> {
  let reply = '';
  for await (const piece of streamChat(host, chat)) {
    reply += piece.text;
    const { text, isUnanswered } = readReply(reply);
    Object.assign(draft, { text: text.slice(0, MAX_CHARACTERS.shown), hasBegun: true });
    if (isUnanswered) return 'unanswered';
    const end = text.length > MAX_CHARACTERS.shown || reply.length > MAX_CHARACTERS.all ? 'cut' : piece.end;
    if (end && text) return end;
    if (end) break;
  }
  throw new Error('The model ended without writing an answer. One that reasons may have run out of tokens');
}

/** The draft as it grows, a few times a second, however fast or slowly the model writes. */
async function* frames(draft: Draft, urls: string[], signal: AbortSignal): AsyncGenerator<string, void, void> {
  const render = rendererFor(urls);
  let sent = { text: '', at: performance.now() };
  while (!signal.aborted) {
    await delay(FRAME_MS);
    const { text, outcome } = draft;
    if (outcome) return yield line({ ...render(text), outcome });
    if (text === sent.text && performance.now() - sent.at < KEEP_ALIVE_MS) continue;
    sent = { text, at: performance.now() };
    yield line(render(text));
  }
}

export async function summarise({ input, user, call }: RouteRequest<{ q: string }>, host: AiHost): Promise<unknown> {
  const endpoint = endpointOf(host.settings, 'chat');
  if (!endpoint || !user) return refuse(404, 'summary.not_set_up');

  let retrieved: Retrieved;
  try {
    retrieved = await retrieve(host, call, input.q);
  } catch (error) {
    // Such as the limit on searches.
    if (isCallError(error)) return refuse(error.code === 429 ? 429 : 400, error.msg);
    throw error;
  }
  const { threads, hasWithheld } = retrieved;
  const { url: siteUrl } = await host.site();
  const start: Summary = {
    sources: threads.map((thread) => sourceOf(thread, siteUrl)),
    hasWithheld,
    html: '',
    cited: [],
  };
  if (threads.length === 0) return raw(line({ ...start, outcome: 'unanswered' }), HEAD);

  const spending = await spend(host, user.id);
  if ('usedUp' in spending) return refuse(429, `summary.used_up.${spending.usedUp}`);

  return stream(async function* (signal) {
    const draft: Draft = { text: '', hasBegun: false };
    const chat = { endpoint, messages: promptFor(input.q, retrieved), timeoutMs: TIMEOUT_MS, signal };
    const fail = async (error: unknown): Promise<Outcome> => {
      if (!signal.aborted)
        await Promise.allSettled([noteProblem(host, 'summary', error), draft.hasBegun || spending.refund()]);
      return 'failed';
    };
    void write(host, chat, draft)
      .catch(fail)
      .then((outcome) => (draft.outcome = outcome));
    yield line(start);
    yield* frames(
      draft,
      threads.map(({ question }) => question.card.url),
      signal,
    );
  }, HEAD);
}
