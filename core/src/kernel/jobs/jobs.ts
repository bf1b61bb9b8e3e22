import { setTimeout as delay } from 'node:timers/promises';
import { type Clock, SECOND } from '../clock';
import { type Database, insertAll, type NewRow, sql, startsWith, type Tx, UNSYNCED } from '../database';
import type { Log } from '../log';
import { runVia } from '../via';
import { claim, CLAIM_MS, complete, countDue, type Job, jobs, postpone, queuesWithWork, renew } from './store';

/** Names a queue and types its payloads. */
export interface Queue<Payload> {
  name: string;
  payload?: Payload;
}

export function defineQueue<Payload = null>(name: string): Queue<Payload> {
  return { name };
}

interface Worker {
  batchSize: number;
  run: (batch: Job[]) => Promise<unknown>;
}

/**
 * Work that happens after a commit: at least once, retried with back-off, and resumed after a crash.
 * A job that throws a `ServiceError` says itself whether and when it is retried.
 * Each queue is drained on its own, so a slow mail server delays nothing but mail.
 */
export class Jobs {
  private readonly workers = new Map<string, Worker>();
  private readonly draining = new Map<string, Promise<void>>();
  private readonly unawaited = new Set<string>();
  private readonly woken = new Set<string>();
  private readonly unstored = new WeakMap<Tx, NewRow<typeof jobs.columns>[]>();
  private poll?: NodeJS.Timeout;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** False from the moment that `stop` is called, so a long job can end early. */
  get isRunning(): boolean {
    return this.poll !== undefined;
  }

  get handledQueues(): string[] {
    return [...this.workers.keys()];
  }

  async enqueue<Payload>(tx: Tx, queue: Queue<Payload>, payload: Payload, runAt = this.clock()): Promise<void> {
    const via = tx.via && JSON.stringify(tx.via);
    await tx.insert(jobs, { queue: queue.name, payload: JSON.stringify(payload ?? null), via, runAt, claimedUntil: 0 });
    tx.afterCommit(() => this.wake(queue.name));
  }

  /** Whatever a transaction adds this way is stored at its end, in one statement. */
  enqueueAll<Payload>(tx: Tx, { name }: Queue<Payload>, payloads: Payload[]): void {
    if (payloads.length === 0) return;
    const rows = this.unstored.get(tx) ?? [];
    if (rows.length === 0) tx.beforeCommit(() => insertAll(tx, jobs, rows.splice(0)));
    this.unstored.set(tx, rows);
    const runAt = this.clock();
    for (const payload of payloads)
      rows.push({ queue: name, payload: JSON.stringify(payload), runAt, claimedUntil: 0 });
    tx.afterCommit(() => this.wake(name));
  }

  /** A job goes on with the chain of plugins that led to its `enqueue`. */
  handle<Payload>(queue: Queue<Payload>, run: (payload: Payload) => Promise<unknown>): void {
    const runOne = ({ payload, via }: Job): Promise<unknown> =>
      runVia(via ? (JSON.parse(via) as string[]) : undefined, () => run(JSON.parse(payload) as Payload));
    this.addWorker(queue, { batchSize: 1, run: (batch) => Promise.all(batch.map(runOne)) });
  }

  handleBatches<Payload>(queue: Queue<Payload>, batchSize: number, run: (batch: Payload[]) => Promise<unknown>): void {
    this.addWorker(queue, {
      batchSize,
      run: (batch) => run(batch.map(({ payload }) => JSON.parse(payload) as Payload)),
    });
  }

  /** For work that must not be done twice. The job's row goes in the same transaction, so a crash undoes both or neither. */
  handleOnce<Payload>(queue: Queue<Payload>, run: (tx: Tx, payload: Payload) => Promise<unknown>): void {
    const runOnce = ({ id, payload }: Job): Promise<void> =>
      this.db.write(async (tx) => {
        const taken = await tx.values(sql`DELETE FROM jobs WHERE id = ${id} RETURNING id`);
        if (taken.length > 0) await run(tx, JSON.parse(payload) as Payload);
      });
    this.addWorker(queue, { batchSize: 1, run: (batch) => Promise.all(batch.map(runOnce)) });
  }

  private addWorker({ name }: Queue<unknown>, worker: Worker): void {
    this.workers.set(name, worker);
    this.wake(name);
  }

  /** The queue's jobs wait until it has a handler again. */
  release(queue: Queue<unknown>): void {
    this.workers.delete(queue.name);
    this.unawaited.delete(queue.name);
  }

  /** For work that may take hours, and that a command leaves for the running site. */
  doNotAwait(queue: Queue<unknown>): void {
    this.unawaited.add(queue.name);
  }

  /** Drops the jobs of a queue, and of those whose names go on from it after a colon. */
  async purge(tx: Tx, { name }: Queue<unknown>): Promise<void> {
    await tx.query(sql`DELETE FROM jobs WHERE queue = ${name} OR queue ${startsWith(`${name}:`)}`);
  }

  /** Runs a task at each multiple of the interval, on one node. */
  async repeat(name: string, intervalMs: number, run: () => Promise<unknown>): Promise<void> {
    const queue = defineQueue(name);
    const scheduleNext = (): Promise<void> =>
      this.db.write(async (tx) => {
        const runAt = (Math.floor(this.clock() / intervalMs) + 1) * intervalMs;
        await tx.lockName(name);
        if (!(await tx.find(jobs, { queue: name, runAt }))) await this.enqueue(tx, queue, null, runAt);
      });

    this.handle(queue, () => scheduleNext().then(run));
    await scheduleNext();
  }

  start(): void {
    // The poll finds what no commit in this process announces: retries, timed jobs, and other processes' work.
    this.poll = setInterval(() => void this.wakeWaiting(), SECOND);
    void this.wakeWaiting();
  }

  /** Resolves when no job is due. For commands, which finish their queued work before they exit. */
  async finish(onWait?: (left: number) => void): Promise<void> {
    const awaited = (): string[] => this.handledQueues.filter((name) => !this.unawaited.has(name));
    for (let left; (left = await countDue(this.db.backgroundReader, awaited(), this.clock())) > 0;) {
      onWait?.(left);
      await delay(50);
    }
  }

  /** Lets the running jobs end, and starts no more. */
  async stop(): Promise<void> {
    clearInterval(this.poll);
    this.poll = undefined;
    await Promise.all(this.draining.values());
  }

  private async wakeWaiting(): Promise<void> {
    try {
      for (const name of await queuesWithWork(this.db.backgroundReader, this.handledQueues, this.clock()))
        this.wake(name);
    } catch (err) {
      this.log.error({ err }, 'Cannot look for jobs');
    }
  }

  private wake(name: string): void {
    this.woken.add(name);
    if (!this.poll || this.draining.has(name)) return;
    const drained = this.drain(name)
      .catch((err: unknown) => this.log.error({ err, queue: name }, 'Cannot work on a queue'))
      .finally(() => this.draining.delete(name));
    this.draining.set(name, drained);
  }

  private async drain(name: string): Promise<void> {
    while (this.poll && this.woken.delete(name)) {
      const worker = this.workers.get(name);
      if (!worker) return;
      const batch = await this.db.write((tx) => claim(tx, name, worker.batchSize, this.clock()), UNSYNCED);
      if (batch.length === 0) continue;
      await this.run(name, worker, batch);
      // A batch that took all there was is followed by another only if more has come since.
      if (batch.length === worker.batchSize || batch.some(({ attempts }) => attempts > 0)) this.woken.add(name);
    }
  }

  private async run(queue: string, worker: Worker, batch: Job[]): Promise<void> {
    const renewal = setInterval(() => {
      // If this fails the claim lapses, and at worst the job runs twice.
      this.db.write((tx) => renew(tx, batch, this.clock()), UNSYNCED).catch(() => undefined);
    }, CLAIM_MS / 3);
    try {
      await worker.run(batch);
      await this.db.write((tx) => complete(tx, batch), UNSYNCED);
    } catch (err) {
      this.log.warn({ err, queue }, 'A job failed');
      await this.db.write((tx) => postpone(tx, batch, err, this.clock()));
    } finally {
      clearInterval(renewal);
    }
  }
}
