import { MAX_TRIES } from '@askloom/sdk/contract';
import { DAY } from '../clock';
import { allOf, isIn, sql, type Sql, startsWith } from '../database';

/** How long an admin has to retry a job that has run out of attempts. What the job needs must be kept as long. */
export const FAILED_JOB_KEPT_MS = 30 * DAY;

/** A disabled plugin's queues have no handler either. They wait for it, and go when it is purged. */
const PLUGIN_QUEUES = ['plugin:', 'events:plugin:'];

/** Earlier releases had one of these schedules for each table, and their next runs are still in the queue. */
const RETIRED_QUEUES = 'forget-';

/** The jobs that will never run: those without attempts left, and those of a queue that nothing handles. */
export function deadJobs(now: number, handled: string[]): Sql {
  const isOld = sql`run_at <= ${now - FAILED_JOB_KEPT_MS}`;
  const isOrphaned = allOf(
    sql`NOT (queue ${isIn(handled)})`,
    ...PLUGIN_QUEUES.map((prefix) => sql`queue NOT ${startsWith(prefix)}`),
    sql`${isOld} OR queue ${startsWith(RETIRED_QUEUES)}`,
  );
  return sql`(attempts >= ${MAX_TRIES} AND ${isOld}) OR (${isOrphaned})`;
}
