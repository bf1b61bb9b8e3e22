import { HOUR, SECOND } from '../clock';
import { column, defineTable, isIn, raw, sql, type Reader, type RowOf, type Sql, type Tx } from '../database';

export const jobs = defineTable(
  'jobs',
  {
    id: column.generatedKey,
    queue: column.text,
    payload: column.text,
    runAt: column.time,
    /** A worker renews this while it runs the job, so the jobs of one that crashed soon come free. */
    claimedUntil: column.time,
    attempts: column.counter,
    lastError: column.nullable(column.text),
  },
  { uncached: true },
);

export type Job = Pick<RowOf<typeof jobs>, 'id' | 'payload' | 'attempts'>;

export const CLAIM_MS = 5 * SECOND;

/** With the back-off below, about three days of trying. The job then stays in the table for a while, with its error. */
export const MAX_ATTEMPTS = 80;

const due = (now: number): Sql => sql`run_at <= ${now} AND attempts < ${MAX_ATTEMPTS}`;

const free = (now: number): Sql => sql`${due(now)} AND claimed_until <= ${now}`;

export function queuesWithWork(db: Reader, queues: string[], now: number): Promise<string[]> {
  return db.values(sql`SELECT DISTINCT queue FROM jobs WHERE queue ${isIn(queues)} AND ${free(now)}`);
}

/** Counts the jobs that are waiting or running, leaving out those whose time has not come. */
export function countDue(db: Reader, queues: string[], now: number): Promise<number> {
  return db.count(jobs, sql`queue ${isIn(queues)} AND ${due(now)}`);
}

export function countAllDue(db: Reader, now: number): Promise<number> {
  return db.count(jobs, due(now));
}

export async function claim(tx: Tx, queue: string, limit: number, now: number): Promise<Job[]> {
  const skipLocked = raw(tx.dialect === 'postgres' ? 'FOR UPDATE SKIP LOCKED' : '');
  const waiting = await tx.query<Job>(
    sql`SELECT id, payload, attempts FROM jobs WHERE queue = ${queue} AND ${free(now)}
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

export async function postpone(tx: Tx, batch: Job[], lastError: string, now: number): Promise<void> {
  for (const { id, attempts } of batch) {
    const runAt = now + Math.min(2 ** attempts * SECOND, HOUR);
    await tx.update(jobs, { id }, { attempts: attempts + 1, runAt, claimedUntil: 0, lastError });
  }
}

/** After about half a minute of trying. */
const STUCK_AFTER_ATTEMPTS = 5;

export function stuckJobs(db: Reader): Promise<{ queue: string; count: number; error: string }[]> {
  return db.query(
    sql`SELECT queue, count(*) AS count, max(last_error) AS error FROM jobs WHERE attempts >= ${STUCK_AFTER_ATTEMPTS} GROUP BY queue ORDER BY queue`,
  );
}

/** They count as having failed once, so that each still runs alone. */
export async function retryFailedJobs(tx: Tx, now: number): Promise<void> {
  await tx.query(sql`UPDATE jobs SET attempts = 1, run_at = ${now} WHERE attempts > 0`);
}

export function firstJobOf(db: Reader, queue: string): Promise<RowOf<typeof jobs> | undefined> {
  return db.find(jobs, { queue });
}
