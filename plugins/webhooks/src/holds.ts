// What a receiver's reply means for all deliveries to its address. It is stored, so every node heeds it.
import type { Collection } from '@askloom/sdk/server';
import { hashOf, type WebhookHost } from './host';

interface Hold {
  /** The reply that said that the address is gone. Nothing is sent until an admin resumes it. */
  pausedBy?: string;
  /** Deliveries wait until this time, as the receiver asked. */
  until?: number;
}

const holdsOf = (host: WebhookHost): Collection<Hold> => host.collection('holds');

export const holdOn = async (host: WebhookHost, url: string): Promise<Hold> =>
  (await holdsOf(host).get(hashOf(url))) ?? {};

export const hold = (host: WebhookHost, url: string, reason: Hold): Promise<void> =>
  holdsOf(host).put(hashOf(url), reason);

export const release = (host: WebhookHost, url: string): Promise<boolean> => holdsOf(host).delete(hashOf(url));

export async function releaseRemoved(host: WebhookHost): Promise<void> {
  const present = new Set(host.settings.endpoints.map(({ url }) => hashOf(url)));
  for (const { key } of await holdsOf(host).find()) if (!present.has(key)) await holdsOf(host).delete(key);
}
