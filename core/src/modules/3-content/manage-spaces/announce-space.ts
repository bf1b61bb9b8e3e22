import { sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { announceThreads } from '../posts';

const BATCH_SIZE = 200;

/** Walks up through the questions of a space that has been opened or restricted. */
const ANNOUNCE = defineQueue<{ spaceId: number; isWithdrawn: boolean; afterId: number; lastId: number }>(
  'announce-space',
);

/** What is asked from now on is no part of it, and must not be named to a plugin that may not know of it. */
export async function announceSpace(site: Site, tx: Tx, spaceId: number, isWithdrawn: boolean): Promise<void> {
  const [lastId = 0] = await tx.values(sql`SELECT coalesce(max(id), 0) FROM posts`);
  await site.jobs.enqueue(tx, ANNOUNCE, { spaceId, isWithdrawn, afterId: 0, lastId });
}

export function announceSpacesInBackground(site: Site): void {
  site.jobs.handle(ANNOUNCE, async (job) => {
    const ids = await site.db.backgroundReader.values(
      sql`SELECT id FROM questions WHERE space_id = ${job.spaceId} AND id > ${job.afterId} AND id <= ${job.lastId}
        ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    const afterId = ids.at(-1);
    if (afterId === undefined) return;
    await site.db.write(async (tx) => {
      await announceThreads(site, tx, ids, job.isWithdrawn);
      await site.jobs.enqueue(tx, ANNOUNCE, { ...job, afterId });
    });
  });
}
