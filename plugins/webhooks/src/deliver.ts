import { createHash, createHmac, randomBytes } from 'node:crypto';
import type { Collection, Host } from '@askloom/sdk/server';
import { FORMATS } from './formats';
import type { Settings } from './settings';
import type { Delivery } from './types';

/** `tries` is how many there had been when it was queued, which tells it from a job that has been overtaken. */
export interface Job {
  id: string;
  tries: number;
}

export type WebhookHost = Host<{ settings: Settings; job: Job }>;

/** The wait doubles from 2 s up to an hour, which makes about three days. */
const MOST_TRIES = 82;
const LONGEST_WAIT_SECONDS = 3600;
const TIMEOUT_MS = 5000;
const REST_MS = 30_000;

/** Jobs run one at a time, so an address that lets each time out would hold up every other. This says since when. */
const silentSince = new Map<string, number>();

export const deliveriesOf = (host: WebhookHost): Collection<Delivery> => host.collection('deliveries');
export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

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

/** The post is read afresh for each try, so one that has been hidden meanwhile is not announced late. */
export async function tryOnce(host: WebhookHost, id: string, delivery: Delivery): Promise<Delivery> {
  const { url, event, at, postId } = delivery;
  const endpoint = host.settings.endpoints.find((one) => one.url === url);
  const [card] = postId ? await host.content.getCards([postId]) : [];
  if (!endpoint || (postId && !card)) return { ...delivery, status: 'withheld', outcome: '' };

  const body = JSON.stringify(FORMATS[endpoint.format ?? 'json']({ event, at, card, site: await host.site() }));
  const headers = signed(id, await secretFor(host, url), body);
  const sentAt = performance.now();
  // A redirect would turn the POST into a GET, and its 200 would pass for a delivery.
  const { isTaken, outcome } = await host
    .fetch({ url, method: 'POST', headers, body, redirect: 'manual', timeoutMs: TIMEOUT_MS })
    .then(
      ({ status }) => ({ isTaken: status < 300, outcome: `HTTP ${status}` }),
      (error: Error) => ({ isTaken: false, outcome: error.message }),
    );
  // A timer may fire a little early.
  if (!isTaken && performance.now() - sentAt > 0.9 * TIMEOUT_MS) silentSince.set(url, performance.now());
  else silentSince.delete(url);
  return { ...delivery, tries: delivery.tries + 1, status: isTaken ? 'delivered' : 'failed', outcome };
}

export async function work({ id, tries }: Job, host: WebhookHost): Promise<void> {
  const delivery = await deliveriesOf(host).get(id);
  if (delivery?.status !== 'waiting' || delivery.tries !== tries) return;
  const isResting = performance.now() - (silentSince.get(delivery.url) ?? -Infinity) < REST_MS;
  // A turn that is passed over counts as a try, so that the waits grow and end all the same.
  const tried: Delivery = isResting
    ? { ...delivery, tries: tries + 1, status: 'failed', outcome: 'Put off, since the address has just timed out' }
    : await tryOnce(host, id, delivery);
  const goesOn = tried.status === 'failed' && tried.tries < MOST_TRIES;
  // The job first: after a crash between the two, there is one too many rather than none.
  if (goesOn)
    await host.jobs.enqueue(
      { id, tries: tried.tries },
      { delaySeconds: Math.min(2 ** tried.tries, LONGEST_WAIT_SECONDS) },
    );
  await deliveriesOf(host).put(id, goesOn ? { ...tried, status: 'waiting' } : tried);
}
