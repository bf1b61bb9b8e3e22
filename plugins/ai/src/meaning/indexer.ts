// Runs the indexing in short jobs, on one node at a time. All that is left to do is stored, so any job can go on with it.
import { adviceForError, retryDelaySeconds } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import { noteProblem } from '../problems';
import type { IndexStatus } from '../types';
import { embedPending } from './embed-pending';
import { embedderOf, readModel } from './model';
import { CREATE_QUEUE, enqueuePosts, queueLength, ticketsAt } from './queue';
import { continueSweep, isSweeping, newSweep, reconcileChanged } from './reconcile';
import { countEntries, createStore } from './store';

/** Longer than a job can take. After a crash, the schedule resumes the work once it has run out. */
const LEASE_MS = 45_000;
/** The wait after a failure that someone has to put right, such as a wrong key. Other waits grow up to it. */
const LONGEST_PAUSE_SECONDS = 300;

interface Pause {
  until: number;
  failures: number;
}

const readPause = (host: AiHost): Promise<Pause | null> => host.collection<Pause>('state').get('pause');

/** Vectors that are left from an earlier setting must still follow their posts out. */
const isInUse = async (host: AiHost): Promise<boolean> => Boolean(embedderOf(host) ?? (await readModel(host)));

export async function createIndex(host: AiHost): Promise<void> {
  await host.sql.write([...createStore(host), ...CREATE_QUEUE]);
}

/** Compares every post with the index, and tries the server at once. */
export async function restartIndexing(host: AiHost): Promise<void> {
  if (!(await isInUse(host))) return;
  await host.collection('state').put('sweep', newSweep());
  await host.collection('state').delete('pause');
  await host.jobs.enqueue(null);
}

export async function noteChanges(host: AiHost, postIds: number[]): Promise<void> {
  if (!(await isInUse(host))) return;
  await enqueuePosts(host, postIds);
  await host.jobs.enqueue(null);
}

/** Gives false without running `work` if another job has the lease. */
async function withLease(host: AiHost, work: () => Promise<unknown>): Promise<boolean> {
  const state = host.collection<{ until: number }>('state');
  const held = await state.get('lease');
  const mine = { until: host.now() + LEASE_MS };
  const isMine = held
    ? held.until <= host.now() && (await state.update('lease', mine, held))
    : await state.add('lease', mine);
  if (isMine) await work().finally(() => state.update('lease', { until: 0 }, mine));
  return isMine;
}

async function embedUnlessPaused(host: AiHost): Promise<void> {
  const embedder = embedderOf(host);
  const pause = await readPause(host);
  if (!embedder || (pause && pause.until > host.now())) return;
  const settings = host.settings;
  try {
    if ((await embedPending(host, embedder)) && pause) await host.collection('state').delete('pause');
  } catch (error) {
    // The admin has changed something meanwhile, which deserves a try of its own.
    if (host.settings !== settings) return;
    const advice = adviceForError(error);
    const failures = (pause?.failures ?? 0) + 1;
    const backoff = Math.min(retryDelaySeconds(failures, advice) ?? Infinity, LONGEST_PAUSE_SECONDS);
    const delaySeconds = Math.max(backoff, advice.afterSeconds ?? 0);
    await noteProblem(host, 'index', error);
    await host.collection<Pause>('state').put('pause', { until: host.now() + delaySeconds * 1000, failures });
    await host.jobs.enqueue(null, { delaySeconds });
  }
}

async function hasWork(host: AiHost): Promise<boolean> {
  if ((await isSweeping(host)) || (await ticketsAt(host, 'changed', 1)).length > 0) return true;
  const embedder = embedderOf(host);
  if (!embedder || ((await readPause(host))?.until ?? 0) > host.now()) return false;
  return (
    (await readModel(host))?.fingerprint !== embedder.fingerprint || (await ticketsAt(host, 'pending', 1)).length > 0
  );
}

/** Makes one step, and leaves a job for the next. */
export async function runIndexing(host: AiHost): Promise<void> {
  if (!(await hasWork(host))) return;
  const didRun = await withLease(
    host,
    async () => (await reconcileChanged(host)) || (await continueSweep(host)) || embedUnlessPaused(host),
  );
  // Asked after the lease is free, so that no work is missed whose own job found it taken.
  if (didRun && (await hasWork(host))) await host.jobs.enqueue(null);
}

export async function indexStatus(host: AiHost): Promise<IndexStatus | null> {
  const embedder = embedderOf(host);
  if (!embedder) return null;
  const model = await readModel(host);
  const generation = model?.fingerprint === embedder.fingerprint ? model.generation : '';
  const { until = 0 } = (await readPause(host)) ?? {};
  return {
    isSweeping: !generation || (await isSweeping(host)),
    waiting: await queueLength(host),
    embedded: await countEntries(host, generation, 'embedded'),
    rejected: await countEntries(host, generation, 'rejected'),
    pausedUntil: until > host.now() ? until : undefined,
  };
}
