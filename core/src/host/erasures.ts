// An erasure is a job for each plugin rather than an event, so that it waits for one that is disabled or removed.
// A merge of two accounts goes the same way.
import { type HookInputs, ServiceError, type TextErasure } from '@askloom/sdk/contract';
import { SECOND } from '../kernel/clock';
import { isIn, type Reader, sql, type Tx } from '../kernel/database';
import { defineQueue, type Queue } from '../kernel/jobs';
import type { Kernel } from '../kernel/kernel';
import { requestScrub } from '../kernel/scrub';
import { dropUnusedArchives } from './archives/archives';
import { dropUnusedGenerations } from './data/generations';
import { readTotals } from './data/totals';
import { readsRestricted } from './plugin-folder';
import type { PluginHost } from './plugin-host';
import type { Supervisor } from './process/supervisor';
import { NO_PREVIOUS, type PluginRecord, readRecords, records, TOPIC } from './records';
import { jobQueueOf } from './waiting-jobs';

type ErasingHook = 'privacy.eraseMember' | 'privacy.erasePosts' | 'privacy.mergeMember';

type Erasure = { [Hook in ErasingHook]: { hook: Hook; input: HookInputs[Hook] } }[ErasingHook];

export const erasureQueueOf = (slug: string): Queue<Erasure> => defineQueue(`${jobQueueOf(slug).name}:#erase`);

export const fileDeletionQueueOf = (slug: string): Queue<string> =>
  defineQueue(`${jobQueueOf(slug).name}:#delete-file`);

export async function countWaitingErasures(db: Reader, slug: string): Promise<number> {
  const names = [erasureQueueOf(slug).name, fileDeletionQueueOf(slug).name];
  const [count = 0] = await db.values<number>(sql`SELECT count(*) FROM jobs WHERE queue ${isIn(names)}`);
  return count;
}

/** Of a plugin that is not running, and so cannot be asked. One that was never enabled has nothing. */
export async function mayKeepData(host: PluginHost, db: Reader, record: PluginRecord): Promise<boolean> {
  const permissions = host.stateOf(record.slug)?.plugin.manifest.permissions;
  if (record.starts === 0) return false;
  if (!permissions || permissions.includes('sql') || permissions.includes('http')) return true;
  return permissions.includes('storage') && (await readTotals(db, record)).documents > 0;
}

/** It names restricted posts too, by id alone, since a plugin may have copied one while it was open. */
export async function queueErasure(host: PluginHost, tx: Tx, job: Erasure): Promise<void> {
  for (const record of await readRecords(tx)) {
    const hooks = host.supervisorOf(record.slug)?.hooks;
    if (hooks ? hooks.has(job.hook) : await mayKeepData(host, tx, record))
      await host.kernel.jobs.enqueue(tx, erasureQueueOf(record.slug), job);
  }
}

/** Not a job, since no row may hold the text. So it reaches only the plugins that are running, and only once. */
export async function offerErasedText(host: PluginHost, erasure: TextErasure, isRestricted: boolean): Promise<void> {
  const told = host
    .active()
    .filter(
      ({ plugin }) => plugin.manifest.permissions?.includes('content') && (!isRestricted || readsRestricted(plugin)),
    )
    .flatMap(({ plugin }) => host.supervisorOf(plugin.slug) ?? [])
    .filter(({ hooks }) => hooks?.has('privacy.eraseText'));
  if (told.length === 0) return;
  // A failure is on the plugin's page.
  await Promise.allSettled(told.map((supervisor) => supervisor.call('privacy.eraseText', erasure)));
  await host.kernel.db.write((tx) => requestScrub(host.kernel, tx));
}

/** The data from before a migration is out of the plugin's reach, and a rollback would bring back what was erased. */
async function dropEarlierData({ changes }: Kernel, tx: Tx, slug: string): Promise<void> {
  await tx.lockName(TOPIC);
  const record = await tx.lock(records, { slug });
  if (!record?.previousGeneration || record.previousGeneration === record.generation) return;
  await tx.update(records, { slug }, NO_PREVIOUS);
  await dropUnusedArchives(tx);
  await dropUnusedGenerations(tx, slug);
  await changes.announce(tx, TOPIC);
}

async function erase(kernel: Kernel, supervisor: Supervisor, job: Erasure): Promise<void> {
  const { slug } = supervisor.plugin;
  if (supervisor.hooks?.has(job.hook) === false) return;
  const { next, delaySeconds = 0 } = (await supervisor.call(job.hook, job.input)) ?? {};
  await kernel.db.write(async (tx) => {
    if (next === undefined) {
      if (job.hook === 'privacy.mergeMember') return;
      await dropEarlierData(kernel, tx, slug);
      return requestScrub(kernel, tx);
    }
    const rest = { ...job, input: { ...job.input, cursor: next } } as Erasure;
    await kernel.jobs.enqueue(tx, erasureQueueOf(slug), rest, kernel.clock() + delaySeconds * SECOND);
  });
}

async function deleteFile(supervisor: Supervisor, path: string): Promise<void> {
  if (supervisor.hooks?.has('storage.delete') === false)
    throw new ServiceError(`${supervisor.plugin.slug} cannot delete files. Remove ${path} yourself`, { retry: false });
  await supervisor.call('storage.delete', path);
}

export function handleErasures(kernel: Kernel, supervisor: Supervisor): void {
  const { slug } = supervisor.plugin;
  kernel.jobs.handle(erasureQueueOf(slug), (job) => erase(kernel, supervisor, job));
  kernel.jobs.handle(fileDeletionQueueOf(slug), (path) => deleteFile(supervisor, path));
}
