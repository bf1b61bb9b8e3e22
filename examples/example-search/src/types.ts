import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** One step of a fill. Without `after`, it is the first, which sets the index up. */
export interface FillJob {
  target: string;
  startedAt: number;
  after?: number;
}

export type Types = { settings: Settings; job: FillJob };

export type SearchHost = Host<Types>;
