import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

export interface Types {
  settings: Settings;
  job: 'forget';
}

export type ReportsHost = Host<Types>;

/** Long work. It yields between its steps, which keeps the reply alive, and lets it end once nobody waits for it. */
export type Steps<Result> = AsyncGenerator<string, Result>;

/** JSON may start with any amount of this. */
export const STILL_WORKING = '\n';
