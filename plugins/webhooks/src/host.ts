import { createHash } from 'node:crypto';
import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** `tries` is how many there had been when it was queued, which tells it from a job that has been overtaken. */
export interface Job {
  id: string;
  tries: number;
}

export type WebhookHost = Host<{ settings: Settings; job: Job }>;

export type Endpoint = Settings['endpoints'][number];

/** A key for a collection. */
export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);
