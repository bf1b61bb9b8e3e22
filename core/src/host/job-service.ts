import { SECOND } from '../kernel/clock';
import { LimitError } from '../kernel/errors';
import type { Kernel } from '../kernel/kernel';
import { readTotals } from './data/totals';
import { ensureWithinQuotas, quotasOf } from './quotas';
import { records } from './records';
import type { Services } from './services';
import { jobQueueOf, type WaitingJobs } from './waiting-jobs';

const MAX_PAYLOAD_BYTES = 2 ** 20;

export function provideJobs(services: Services, { db, jobs, clock }: Kernel, waitingJobs: WaitingJobs): void {
  /** Takes room for one more job, or throws. */
  const reserve = async (slug: string, bytes: number): Promise<void> => {
    const record = await db.find(records, { slug });
    if (!record) throw new Error('This plugin has been removed');
    const stored = await readTotals(db, record);
    const waiting = await waitingJobs.estimate(slug);
    ensureWithinQuotas(quotasOf(record), { jobs: waiting.jobs + 1, bytes: stored.bytes + waiting.bytes + bytes });
    waiting.jobs += 1;
    waiting.bytes += bytes;
  };

  services.provideWrite('jobs.enqueue', async ({ payload, delaySeconds = 0, lane }, { plugin: { slug }, onTrial }) => {
    // The version that is still running would get them. `start` runs again once the trial has passed.
    if (onTrial) return () => Promise.resolve();
    const bytes = Buffer.byteLength(JSON.stringify(payload ?? null));
    if (bytes > MAX_PAYLOAD_BYTES) throw new LimitError(`A job may have ${MAX_PAYLOAD_BYTES / 2 ** 20} MB at most`);
    await reserve(slug, bytes);
    const runAt = Math.round(clock() + delaySeconds * SECOND);
    return (tx) => jobs.enqueue(tx, jobQueueOf(slug, lane), payload, runAt);
  });
}
