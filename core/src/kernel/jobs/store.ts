import { adviceForError, MAX_TRIES, retryDelaySeconds } from '@askloom/sdk/contract';
import { SECOND } from '../clock';
import { column, defineTable, isIn, raw, sql, type Reader, type RowOf, type Sql, type Tx } from '../database';
import { messageOf } from '../errors';

export const jobs = defineTable(
  'jobs',
  {
    id: column.generatedKey,
    queue: column.text,
    payload: column.text,
    /** JSON: the plugins whose writes led to it. */
    via: column.nullable(column.text),
    runAt: column.time,
    /** A worker renews this while it runs the job, so the jobs of one that crashed soon come free. */
    claimedUntil: column.time,
    /** `MAX_TRIES` once the job has been given up on. It then stays for a while, with its error, for an admin to retry. */
    attempts: column.counter,
    lastError: column.nullable(column.text),
  },
  { uncached: true },
);

export type Job = Pick<RowOf<typeof jobs>, 'id' | 'payload' | 'via' | 'attempts'>;

export const CLAIM_MS = 5 * SECOND;

const due = (now: number): Sql => sql`run_at <= ${now} AND attempts < ${MAX_TRIES}`;

const free = (now: number): Sql => sql`${due(now)} AND claimed_until <= ${now}`;

export function queuesWithWork(db: Reader, queues: string[], now: number): Promise<string[]> {
  return db.values(sql`SELECT DISTINCT queue FROM jobs WHERE queue ${isIn(queues)} AND ${free(now)}`);
}

/** Counts the jobs that are waiting or running, leaving out those whose time has not come. */
export function countDue(db: Reader, queues: string[], now: number): Promise<number> {
  return db.count(jobs, sql`queue ${isIn(queues)} AND ${due(now)}`);
}

export async function isAnyDue(db: Reader, queues: string[], now: number): Promise<boolean> {
  return (await db.values(sql`SELECT id FROM jobs WHERE queue ${isIn(queues)} AND ${due(now)} LIMIT 1`)).length > 0;
}

export function countAllDue(db: Reader, now: number): Promise<number> {
  return db.count(jobs, due(now));
}

export async function claim(tx: Tx, queue: string, limit: number, now: number): Promise<Job[]> {
  const skipLocked = raw(tx.dialect === 'postgres' ? 'FOR UPDATE SKIP LOCKED' : '');
  const waiting = await tx.query<Job>(
    sql`SELECT id, payload, via, attempts FROM jobs WHERE queue = ${queue} AND ${free(now)}
        ORDER BY run_at, id LIMIT ${limit} ${skipLocked}`,
  );
  // A job that has failed runs alone, so that it cannot keep failing the rest of its batch.
  const [first] = waiting;
  const batch = first && first.attempts > 0 ? [first] : waiting.filter(({ attempts }) => attempts === 0);
  if (batch.length > 0) await renew(tx, batch, now);
  return batch;
}

const idsOf = (batch: Job[]): Sql => isIn(batch.map(({ id }) => id));

export async function renew(tx: Tx, batch: Job[], now: number): Promise<void> {
  await tx.query(sql`UPDATE jobs SET claimed_until = ${now + CLAIM_MS} WHERE id ${idsOf(batch)}`);
}

export async function complete(tx: Tx, batch: Job[]): Promise<void> {
  await tx.query(sql`DELETE FROM jobs WHERE id ${idsOf(batch)}`);
}

export async function postpone(tx: Tx, batch: Job[], error: unknown, now: number): Promise<void> {
  const { retry, afterSeconds } = adviceForError(error);
  // Nobody is given up on for a batch's failure, which may be the fault of one job in it.
  const advice = { retry: retry || batch.length > 1, afterSeconds };
  for (const { id, attempts } of batch) {
    const delay = retryDelaySeconds(attempts + 1, advice);
    const next =
      delay === undefined
        ? { attempts: MAX_TRIES, runAt: now }
        : { attempts: attempts + 1, runAt: now + Math.ceil(delay * SECOND) };
    await tx.update(jobs, { id }, { ...next, claimedUntil: 0, lastError: messageOf(error) });
  }
}

/** After about half a minute of trying. */
const STUCK_AFTER_ATTEMPTS = 5;

export function stuckJobs(db: Reader): Promise<{ queue: string; count: number; error: string }[]> {
  return db.query(
    sql`SELECT queue, count(*) AS count, max(last_error) AS error FROM jobs WHERE attempts >= ${STUCK_AFTER_ATTEMPTS} GROUP BY queue ORDER BY queue`,
  );
}

/** How many jobs of these queues have failed at least once, and the newest one's error. */
export async function failedJobsIn(db: Reader, queues: string[]): Promise<{ count: number; error: string }> {
  const failed = sql`attempts > 0 AND queue ${isIn(queues)}`;
  const [newest] = await db.select(jobs, sql`WHERE ${failed} ORDER BY id DESC LIMIT 1`);
  return { count: await db.count(jobs, failed), error: newest?.lastError ?? '' };
}

/** They count as having failed once, so that each still runs alone. Without `queues`, those of every queue. */
export async function retryFailedJobs(tx: Tx, now: number, queues?: string[]): Promise<void> {
  const chosen = queues ? sql`queue ${isIn(queues)}` : sql`true`;
  await tx.query(sql`UPDATE jobs SET attempts = 1, run_at = ${now} WHERE attempts > 0 AND ${chosen}`);
}

export function firstJobOf(db: Reader, queue: string): Promise<RowOf<typeof jobs> | undefined> {
  return db.find(jobs, { queue });
}
