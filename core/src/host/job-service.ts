import { SECOND } from '../kernel/clock';
import { LimitError } from '../kernel/errors';
import { defineQueue, type Queue } from '../kernel/jobs';
import type { Kernel } from '../kernel/kernel';
import { ensureWithinQuotas, quotasOf, readUsage, type Usage } from './quotas';
import { records } from './records';
import type { Services } from './services';

const MAX_PAYLOAD_BYTES = 2 ** 20;
/** Counting a long queue is slow, so for this long a count is only added to. */
const RECOUNT_MS = SECOND;

export function jobQueueOf(slug: string): Queue<unknown> {
  return defineQueue(`plugin:${slug}`);
}

export function provideJobs(services: Services, { db, jobs, clock }: Kernel): void {
  const counts = new Map<string, { usage: Promise<Usage>; at: number }>();

  /** Takes room for one more job, or throws. */
  const reserve = async (slug: string, bytes: number): Promise<void> => {
    const record = await db.find(records, { slug });
    if (!record) throw new Error('This plugin has been removed');
    let count = counts.get(slug);
    if (!count || performance.now() - count.at > RECOUNT_MS) {
      count = { usage: readUsage(db.backgroundReader, record, jobQueueOf(slug)), at: performance.now() };
      counts.set(slug, count);
    }
    const usage = await count.usage;
    const wanted = { jobs: usage.jobs + 1, bytes: usage.bytes + bytes };
    ensureWithinQuotas(quotasOf(record), wanted);
    Object.assign(usage, wanted);
  };

  services.provide('jobs.enqueue', async ({ payload, delaySeconds = 0 }, { plugin: { slug }, onTrial }) => {
    // The version that is still running would get them. `start` runs again once the trial has passed.
    if (onTrial) return;
    const bytes = Buffer.byteLength(JSON.stringify(payload ?? null));
    if (bytes > MAX_PAYLOAD_BYTES) throw new LimitError(`A job may have ${MAX_PAYLOAD_BYTES / 2 ** 20} MB at most`);
    await reserve(slug, bytes);
    await db.write((tx) => jobs.enqueue(tx, jobQueueOf(slug), payload, Math.round(clock() + delaySeconds * SECOND)));
  });
}
