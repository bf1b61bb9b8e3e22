import type { PluginQuotas } from '@askloom/sdk/contract';
import type { Tx } from '../kernel/database';
import { LimitError } from '../kernel/errors';
import { type PluginRecord, records } from './records';

/** Room for a document about every post of a large site, and a job for each of its members. */
const DEFAULTS: PluginQuotas = { documents: 1_000_000, jobs: 100_000, megabytes: 500 };

const UNITS = { documents: 'documents', jobs: 'waiting jobs', megabytes: 'MB' };

export interface Usage {
  documents: number;
  jobs: number;
  /** Of the documents and the jobs together. */
  bytes: number;
}

export function quotasOf({ maxDocuments, maxJobs, maxMegabytes }: PluginRecord): PluginQuotas {
  return {
    documents: maxDocuments ?? DEFAULTS.documents,
    jobs: maxJobs ?? DEFAULTS.jobs,
    megabytes: maxMegabytes ?? DEFAULTS.megabytes,
  };
}

export function writeQuotas(tx: Tx, slug: string, { documents, jobs, megabytes }: PluginQuotas): Promise<void> {
  return tx.update(records, { slug }, { maxDocuments: documents, maxJobs: jobs, maxMegabytes: megabytes });
}

/** Checks only what is given, so that a plugin which is over one quota can still do what it takes to get under it. */
export function ensureWithinQuotas(quotas: PluginQuotas, { documents = 0, jobs = 0, bytes = 0 }: Partial<Usage>): void {
  const wanted: PluginQuotas = { documents, jobs, megabytes: bytes / 2 ** 20 };
  for (const name of Object.keys(UNITS) as (keyof PluginQuotas)[]) {
    if (wanted[name] > quotas[name])
      throw new LimitError(`It has used up its quota of ${quotas[name].toLocaleString('en')} ${UNITS[name]}`);
  }
}
