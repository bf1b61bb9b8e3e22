import { SECOND } from '../kernel/clock';
import { type Database, isIn, sql } from '../kernel/database';
import { defineQueue, type Queue } from '../kernel/jobs';

/** Counting a long queue is slow, so for this long a count is only added to. */
const RECOUNT_MS = SECOND;

interface Count {
  jobs: number;
  bytes: number;
}

const LANES = 8;

/** Each lane is a queue, so that a job which waits for a slow server holds up only its own. */
export function jobQueueOf(slug: string, lane = 0): Queue<unknown> {
  return defineQueue(lane % LANES === 0 ? `plugin:${slug}` : `plugin:${slug}:#${lane % LANES}`);
}

export function jobQueuesOf(slug: string): Queue<unknown>[] {
  return Array.from({ length: LANES }, (_, lane) => jobQueueOf(slug, lane));
}

/** How many jobs each plugin has in its queues. */
export class WaitingJobs {
  private readonly recent = new Map<string, { count: Count; at: number }>();

  constructor(private readonly db: Database) {}

  async count(slug: string): Promise<Count> {
    const names = jobQueuesOf(slug).map(({ name }) => name);
    const [count] = await this.db.backgroundReader.query<Count>(
      sql`SELECT count(*) AS jobs, coalesce(sum(octet_length(payload)), 0) AS bytes FROM jobs WHERE queue ${isIn(names)}`,
    );
    return count as Count;
  }

  /** Whoever enqueues a job adds it to the result. */
  async estimate(slug: string): Promise<Count> {
    const known = this.recent.get(slug);
    if (known && performance.now() - known.at < RECOUNT_MS) return known.count;
    const count = await this.count(slug);
    this.recent.set(slug, { count, at: performance.now() });
    return count;
  }
}
