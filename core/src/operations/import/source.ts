import type { Reader, Tx } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import type { ImportBatch } from './batch';
import type { Report } from './report';
import type { Staging } from './staging';

/** Hears how far a phase of an import has come. */
export type Progress = (phase: string, done: number, total: number) => void;

/** What is added to the numbers of a source's rows, so that they do not meet the site's own. */
export interface Bases {
  postBase: number;
  userBase: number;
}

/** A walk through some rows by id. Each batch is one transaction, and leaves the site sound. */
export interface Step {
  /** Stored with how far the step has come. */
  name: string;
  total: number;
  /** Set on a step that a repeated import takes again, since its options may differ: what to tell the operator. */
  outcome?: string;
  /** Puts the rows after an id into the batch, and returns their ids. */
  pack(after: number, batch: ImportBatch): Promise<number[]>;
}

/** A step that is one transaction. */
export function singleStep(name: string, work: (tx: Tx) => Promise<unknown>): Step {
  return {
    name,
    total: 0,
    pack(after, batch) {
      batch.first.push(work);
      return Promise.resolve(after < 1 ? [1] : []);
    },
  };
}

/** A source that has been read and found sound. */
export interface Plan {
  /** The same for every copy of one site. */
  identity: string;
  /** The keys that its posts and its members need, counted from the bases. */
  keys: { posts: number; users: number };
  /** Throws unless the site can take this source. */
  check?(db: Reader): Promise<void>;
  /** Makes room. Without this, keys are taken from after the site's own. */
  clear?(tx: Tx): Promise<Bases>;
  steps(bases: Bases): Promise<Step[]>;
}

/** Reads a whole source into the staging database, before anything of the site changes. */
export type Source = (site: Site, staging: Staging, report: Report, progress: Progress) => Promise<Plan>;
