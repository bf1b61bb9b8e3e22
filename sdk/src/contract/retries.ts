// Which failures of an outside service are worth another try, and when. The core and the plugins share this policy.
import type { HttpReply } from './plugin/services';

/** How often background work is tried. With the waits of `retryDelaySeconds`, that takes about three days. */
export const MAX_TRIES = 80;

const LONGEST_BACKOFF_SECONDS = 60 * 60;
const LONGEST_RETRY_AFTER_SECONDS = 24 * 60 * 60;

const TRIES_WHILE_WAITING = 3;
const FIRST_PAUSE_MS = 200;

type ReplyHead = Pick<HttpReply, 'status' | 'headers'>;

/** What a failure says about trying again. */
export interface RetryAdvice {
  /** False if the same attempt would fail again until someone changes something. */
  retry: boolean;
  /** Not before this many seconds have passed. */
  afterSeconds?: number;
}

/** Throw this from a job to say whether and when it is to run again. Any other error is retried with back-off. */
export class ServiceError extends Error {
  override readonly name = 'ServiceError';

  constructor(
    message: string,
    readonly advice: RetryAdvice,
  ) {
    super(message);
  }
}

/** An error that gives no advice, such as a refused connection or a timeout, is worth another try. */
export function adviceForError(error: unknown): RetryAdvice {
  // By name, since every plugin bundles a copy of the class.
  return error instanceof Error && error.name === 'ServiceError' ? (error as ServiceError).advice : { retry: true };
}

/** The header holds either seconds or a date. */
function retryAfterOf({ 'retry-after': header }: ReplyHead['headers']): number | undefined {
  if (!header) return undefined;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return seconds > 0 ? Math.min(seconds, LONGEST_RETRY_AFTER_SECONDS) : undefined;
}

/** Of HTTP's failures, 408, 429 and 5xx are worth another try, after the reply's `Retry-After`. */
export function adviceForHttp({ status, headers }: ReplyHead): RetryAdvice {
  const isTemporary = status === 408 || status === 429 || status >= 500;
  return isTemporary ? { retry: true, afterSeconds: retryAfterOf(headers) } : { retry: false };
}

/** SMTP has it the other way round: a 4xx is temporary, and a 5xx is final. */
export function adviceForSmtp(replyCode: number): RetryAdvice {
  return { retry: replyCode < 500 };
}

/**
 * How long background work waits after failing this many times, or undefined if it gives up. The wait
 * doubles from a second to an hour. Advice can lengthen it, up to a day.
 */
export function retryDelaySeconds(failures: number, { retry, afterSeconds = 0 }: RetryAdvice): number | undefined {
  if (!retry || failures >= MAX_TRIES) return undefined;
  const backoff = Math.min(2 ** (failures - 1), LONGEST_BACKOFF_SECONDS);
  return afterSeconds > backoff ? Math.min(afterSeconds, LONGEST_RETRY_AFTER_SECONDS) : backoff;
}

/**
 * For a request that someone is waiting for, and that is safe to repeat. Makes up to three tries within
 * `timeoutMs`, giving each the time that is left, and ends as the last one did.
 */
export async function sendWithRetries<Reply extends ReplyHead>(
  send: (timeoutMs: number) => Promise<Reply>,
  timeoutMs: number,
  adviceFor: (reply: Reply) => RetryAdvice = adviceForHttp,
): Promise<Reply> {
  const end = performance.now() + timeoutMs;
  for (let tries = 1, leftMs = timeoutMs; ; tries += 1) {
    const sent = send(leftMs);
    const { retry, afterSeconds = 0 } = await sent.then(adviceFor, adviceForError);
    const pauseMs = Math.max(FIRST_PAUSE_MS * 2 ** (tries - 1), afterSeconds * 1000);
    leftMs = Math.floor(end - performance.now() - pauseMs);
    // A try with hardly any time would only replace the service's own answer with a timeout.
    if (!retry || tries === TRIES_WHILE_WAITING || leftMs < FIRST_PAUSE_MS) return sent;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
