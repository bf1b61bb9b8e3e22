import { createHmac, randomBytes } from 'node:crypto';
import {
  adviceForError,
  adviceForHttp,
  type Collection,
  type HttpReply,
  type RetryAdvice,
  retryDelaySeconds,
} from '@askloom/sdk/server';
import { FORMATS } from './formats';
import { hold, holdOn, release } from './holds';
import { type Endpoint, hashOf, type Job, type WebhookHost } from './host';
import { mayCarry } from './spaces';
import type { Delivery } from './types';

/** Standard Webhooks asks for 15 to 30 s. */
const TIMEOUT_MS = 20_000;
/** After a timeout, so that a silent address leaves time for any other in its lane. */
const REST_SECONDS = 30;
/** Waiting out a hold is no try, so the number of tries alone would not end a delivery. */
const GIVEN_UP_AFTER_MS = 4 * 24 * 60 * 60 * 1000;
const LONGEST_REPLY = 200;

interface Attempt extends Pick<Delivery, 'status' | 'outcome' | 'reply'> {
  advice: RetryAdvice;
  isGone?: boolean;
}

export const deliveriesOf = (host: WebhookHost): Collection<Delivery> => host.collection('deliveries');

/** Each address has a lane, as far as they go, so that a slow receiver does not hold up the others. */
export function queueTry(host: WebhookHost, url: string, job: Job, delaySeconds = 0): Promise<void> {
  const index = host.settings.endpoints.findIndex((one) => one.url === url);
  return host.jobs.enqueue(job, { delaySeconds, lane: Math.max(index, 0) });
}

/** Each address has its own, made when it is first needed. */
export async function secretFor(host: WebhookHost, url: string): Promise<string> {
  const secrets = host.collection<{ secret: string }>('secrets');
  const known = await secrets.get(hashOf(url));
  if (known) return known.secret;
  await secrets.add(hashOf(url), { secret: `whsec_${randomBytes(32).toString('base64')}` });
  return secretFor(host, url);
}

/** As the Standard Webhooks specification has it. */
function signed(id: string, secret: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
    .update(`${id}.${timestamp}.${body}`)
    .digest('base64');
  return {
    'Content-Type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

function judgeReply({ format = 'json' }: Endpoint, reply: HttpReply): Attempt {
  const { status, headers, body } = reply;
  const outcome = `HTTP ${status}`;
  if (status < 300) return { status: 'delivered', outcome, advice: { retry: false } };
  return {
    status: 'failed',
    outcome,
    reply: headers['content-type']?.includes('html') && body.includes('<') ? '' : body.trim().slice(0, LONGEST_REPLY),
    advice: adviceForHttp(reply),
    // A chat answers 404 for a webhook that was deleted. Someone's own program may do so while it is being deployed.
    isGone: status === 410 || (status === 404 && format !== 'json'),
  };
}

async function post(host: WebhookHost, endpoint: Endpoint, id: string, body: string): Promise<Attempt> {
  const { url } = endpoint;
  const headers = signed(id, await secretFor(host, url), body);
  const sentAt = performance.now();
  try {
    // A redirect would turn the POST into a GET, and its 200 would pass for a delivery.
    const reply = await host.fetch({ url, method: 'POST', headers, body, redirect: 'manual', timeoutMs: TIMEOUT_MS });
    return judgeReply(endpoint, reply);
  } catch (error) {
    // A timer may fire a little early.
    const wasSilent = performance.now() - sentAt > 0.9 * TIMEOUT_MS;
    const advice = wasSilent ? { retry: true, afterSeconds: REST_SECONDS } : adviceForError(error);
    return { status: 'failed', outcome: (error as Error).message, advice };
  }
}

async function updateHold(host: WebhookHost, url: string, attempt: Attempt): Promise<void> {
  const { status, outcome, reply, isGone, advice } = attempt;
  const { pausedBy, until } = await holdOn(host, url);
  if (isGone) {
    await hold(host, url, { pausedBy: [outcome, reply].filter(Boolean).join(' ') });
    host.log.warn(`An endpoint at ${new URL(url).host} is paused, because it answered ${outcome}`);
  } else if (advice.afterSeconds) {
    await hold(host, url, { pausedBy, until: Date.now() + advice.afterSeconds * 1000 });
  } else if (status === 'delivered' && (pausedBy ?? until)) {
    await release(host, url);
  }
}

/** The post is read afresh for each try, so one that has been hidden or moved meanwhile is not announced late. */
export async function tryOnce(
  host: WebhookHost,
  id: string,
  delivery: Delivery,
): Promise<{ tried: Delivery; advice: RetryAdvice }> {
  const { url, event, at, postId } = delivery;
  const sharing = host.settings.endpoints.filter((one) => one.url === url);
  const [endpoint] = sharing;
  const [card] = postId ? await host.content.getCards([postId]) : [];
  if (!endpoint || (postId && !(card && (await mayCarry(host, sharing, card)))))
    return { tried: { ...delivery, status: 'withheld', outcome: '', reply: '' }, advice: { retry: false } };

  const [site, t] = await Promise.all([host.site(), host.translator()]);
  const message = FORMATS[endpoint.format ?? 'json']({ event, at, card, site, t });
  const attempt = await post(host, endpoint, id, JSON.stringify(message));
  await updateHold(host, url, attempt);
  const { status, outcome, reply, advice } = attempt;
  return { tried: { ...delivery, tries: delivery.tries + 1, status, outcome, reply }, advice };
}

export async function work(job: Job, host: WebhookHost): Promise<void> {
  const { id, tries } = job;
  const deliveries = deliveriesOf(host);
  const delivery = await deliveries.get(id);
  if (delivery?.status !== 'waiting' || delivery.tries !== tries) return;

  const { pausedBy, until = 0 } = await holdOn(host, delivery.url);
  const heldMs = until - Date.now();
  if (pausedBy) return deliveries.put(id, { ...delivery, status: 'skipped' });
  if (heldMs > 0 && until > delivery.at + GIVEN_UP_AFTER_MS)
    return deliveries.put(id, { ...delivery, status: 'failed' });
  if (heldMs > 0) return queueTry(host, delivery.url, job, heldMs / 1000);

  const { tried, advice } = await tryOnce(host, id, delivery);
  const delay = retryDelaySeconds(tried.tries, advice);
  // The job first: after a crash between the two, there is one too many rather than none.
  if (delay !== undefined) await queueTry(host, delivery.url, { id, tries: tried.tries }, delay);
  await deliveries.put(id, delay === undefined ? tried : { ...tried, status: 'waiting' });
}
