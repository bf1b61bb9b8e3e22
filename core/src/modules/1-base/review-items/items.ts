// What waits for staff. This sits below accounts and posts, so that whatever deletes one also clears its items.
import type { QueueName } from '@askloom/sdk/contract';
import { column, defineTable, type RowOf, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../site';

export const reviewItems = defineTable('review_items', {
  id: column.generatedKey,
  /** Suggested edits wait among the revisions instead. */
  queue: column.word<Exclude<QueueName, 'suggested_post_edit'>>(),
  /** The member in question, or the post's author. */
  userId: column.integer,
  /** The post, and what it is in. */
  postId: column.nullable(column.integer),
  questionId: column.nullable(column.integer),
  answerId: column.nullable(column.integer),
  flaggerId: column.nullable(column.integer),
  /** The reason for a flag. */
  motive: column.nullable(column.integer),
  /** The slug of the reviewer that held the post. */
  plugin: column.nullable(column.text),
  /** What the flagger or the plugin had to say. */
  note: column.text,
  evidence: column.nullable(column.text),
  outcome: column.word<'waiting' | 'approved' | 'acted_on' | 'dismissed' | 'removed'>(),
  createdAt: column.time,
  /** When a held post was let through. It is news from then, however long ago it was written. */
  publishedAt: column.nullable(column.time),
});

export type ReviewItem = RowOf<typeof reviewItems>;

export async function submitForReview(
  site: Site,
  tx: Tx,
  item: Pick<ReviewItem, 'queue' | 'userId'> & Partial<ReviewItem>,
): Promise<void> {
  await tx.insert(reviewItems, { outcome: 'waiting', ...item, note: item.note ?? '', createdAt: site.clock() });
}

/** Ends the wait of every item that matches. */
export async function settleItems(tx: Tx, where: Partial<ReviewItem>, outcome: ReviewItem['outcome']): Promise<void> {
  await tx.update(reviewItems, { ...where, outcome: 'waiting' }, { outcome });
}

/** Whether a post has yet to be published for the first time, although it may have been rejected. From now on it has been. */
export async function releaseHold(site: Site, tx: Tx, postId: number): Promise<boolean> {
  const released = await tx.values(
    sql`UPDATE review_items SET outcome = 'approved', published_at = ${site.clock()}
      WHERE post_id = ${postId} AND queue = 'queued_post' AND outcome <> 'approved' RETURNING id`,
  );
  return released.length > 0;
}
