import { searchesByMeaning, type SiteEvent } from '@askloom/sdk/contract';
import { MINUTE } from '../kernel/clock';
import type { Tx } from '../kernel/database';
import { defineQueue, eventQueueOf, isAnyDue, type Queue } from '../kernel/jobs';
import type { Kernel } from '../kernel/kernel';
import { currentVia } from '../kernel/via';
import { erasureQueueOf, fileDeletionQueueOf, handleErasures } from './erasures';
import { type PluginFolder, readsRestricted } from './plugin-folder';
import type { Supervisor } from './process/supervisor';
import { jobQueueOf, jobQueuesOf } from './waiting-jobs';

const subscriberOf = (slug: string): string => `plugin:${slug}`;

const scheduleOf = (slug: string, name: string): string => `${jobQueueOf(slug).name}:${name}`;

const workQueuesOf = (slug: string): Queue<unknown>[] => [eventQueueOf(subscriberOf(slug)), ...jobQueuesOf(slug)];

/** Hands a plugin its events, jobs and schedules. Whatever arrives while its process is down waits in the queues. */
export async function attach(
  kernel: Kernel,
  supervisor: Supervisor,
  openAmong: (events: SiteEvent[]) => Promise<SiteEvent[]>,
): Promise<void> {
  const { outbox, jobs } = kernel;
  const { slug, manifest, serverFile } = supervisor.plugin;
  if (!serverFile) return;
  outbox.subscribe(
    subscriberOf(slug),
    manifest.events ?? [],
    async (events) => {
      if (currentVia()?.includes(slug)) return;
      const allowed = readsRestricted(supervisor.plugin) ? events : await openAmong(events);
      if (allowed.length > 0) await supervisor.call('onEvents', allowed);
    },
    manifest.events_at_once,
  );
  for (const queue of jobQueuesOf(slug)) jobs.handle(queue, (payload) => supervisor.call('onJob', payload));
  handleErasures(kernel, supervisor);
  if (searchesByMeaning(manifest)) for (const queue of workQueuesOf(slug)) jobs.doNotAwait(queue);

  for (const [name, { minutes }] of Object.entries(manifest.schedules ?? {})) {
    // A run that fails is on the plugin's page, and the next one comes anyway.
    await jobs.repeat(scheduleOf(slug, name), minutes * MINUTE, () =>
      supervisor.call('onSchedule', name).catch(() => undefined),
    );
  }
}

export function detach({ outbox, jobs }: Kernel, { slug, manifest }: PluginFolder): void {
  outbox.unsubscribe(subscriberOf(slug));
  for (const queue of [...jobQueuesOf(slug), erasureQueueOf(slug), fileDeletionQueueOf(slug)]) jobs.release(queue);
  for (const name of Object.keys(manifest.schedules ?? {})) jobs.release(defineQueue(scheduleOf(slug, name)));
}

/** Whether any of these plugins has events or jobs that are due. */
export function hasWorkWaiting({ db, clock }: Kernel, plugins: PluginFolder[]): Promise<boolean> {
  const queues = plugins.flatMap(({ slug }) => workQueuesOf(slug));
  return isAnyDue(
    db.backgroundReader,
    queues.map(({ name }) => name),
    clock(),
  );
}

export async function purgeQueues({ outbox, jobs }: Kernel, tx: Tx, slug: string): Promise<void> {
  await outbox.purge(tx, subscriberOf(slug));
  await jobs.purge(tx, jobQueueOf(slug));
}
