// Plugins get a question with its tags' slugs, so they must hear of each question whose slugs change without an edit.
import { SECOND } from '../../../kernel/clock';
import { isIn, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { announceChange } from '../posts';

const ANNOUNCE = defineQueue<number[]>('announce-tagged');
const BATCH_SIZE = 200;

/** The batches are a second apart, so that a new post does not wait for an index to work through a large tag. */
export async function announceTagged(site: Site, tx: Tx, tagIds: number[]): Promise<void> {
  const ids = await tx.ids(sql`SELECT DISTINCT question_id AS id FROM question_tags WHERE tag_id ${isIn(tagIds)}`);
  for (let batch = 0; ids.length > 0; batch += 1)
    await site.jobs.enqueue(tx, ANNOUNCE, ids.splice(-BATCH_SIZE), site.clock() + batch * SECOND);
}

export function synonymIdsOf(tx: Tx, mainId: number): Promise<number[]> {
  return tx.values(sql`SELECT id FROM tags WHERE main_tag_id = ${mainId}`);
}

export function announceTaggedInBackground(site: Site): void {
  site.jobs.handleOnce(ANNOUNCE, (tx, ids) => Promise.resolve(announceChange(site, tx, ids)));
}
