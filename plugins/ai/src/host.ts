import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** A job needs no payload, since all that is left to do is in the database. */
export interface Types {
  settings: Settings;
  job: null;
}

export type AiHost = Host<Types>;
