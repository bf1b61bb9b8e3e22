import type { QueueName } from '@askloom/sdk/contract';
import { allOf, type CacheDefinition, loaded, type Page, type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type ReviewItem, reviewItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { lockAccount } from '../../2-members/accounts';
import { type Access, can, ensureCan, type MemberAccess } from '../../3-content/access';
import { countSuggestions } from '../../3-content/edits';
import { loadPosts, lockAnyPost, type Post } from '../../3-content/posts';

export interface QueueCount {
  name: QueueName;
  count: number;
}

/** An item inside a deleted question or answer sleeps, and is back if that is recovered. */
const waitingItem = sql`outcome = 'waiting'
  AND NOT EXISTS (SELECT 1 FROM questions WHERE questions.id = review_items.question_id AND status = 'deleted')
  AND NOT EXISTS (SELECT 1 FROM answers WHERE answers.id = review_items.answer_id AND status = 'deleted')`;

const COUNTS: CacheDefinition<Map<string, number>> = { max: 1 };

async function countItems(db: Reader): Promise<Map<string, number>> {
  const rows = await db.query<QueueCount>(
    sql`SELECT queue AS name, count(*) AS count FROM review_items WHERE ${waitingItem} GROUP BY queue`,
  );
  return new Map(rows.map(({ name, count }) => [name, count]));
}

/** The queues that are open to a member, in the order in which they are shown. Most members have none, at no query. */
export async function countQueues(site: Site, access: MemberAccess): Promise<QueueCount[]> {
  const suggestions = await countSuggestions(site, access);
  const edits: QueueCount[] = suggestions === undefined ? [] : [{ name: 'suggested_post_edit', count: suggestions }];
  if (!can(access, 'reviewQueues')) return edits;
  const counts = await site.db.cached(COUNTS, '', () => countItems(site.db));
  const counted = (...names: QueueName[]): QueueCount[] =>
    names.map((name) => ({ name, count: counts.get(name) ?? 0 }));
  const ofUsers = counted('flagged_user', 'queued_user').filter(({ count }) => count > 0);
  return [...counted('queued_post', 'flagged_post'), ...edits, ...ofUsers];
}

/** One item a page. Whoever waits to be let in has waited longest; a flag matters most while it is fresh. */
export function pageOfQueue(
  db: Reader,
  queue: ReviewItem['queue'],
  page = 1,
  postId?: number,
): Promise<Page<ReviewItem>> {
  const condition = allOf(sql`queue = ${queue}`, waitingItem, postId !== undefined && sql`post_id = ${postId}`);
  return db.page(reviewItems, condition, queue.startsWith('queued') ? sql`id` : sql`id DESC`, { page, size: 1 });
}

/** Of two moderators who act on one item, the second is refused here. */
export async function requireWaiting(db: Reader, queue: ReviewItem['queue'], id = 0): Promise<ReviewItem> {
  const item = await db.find(reviewItems, { id, queue });
  if (!item) throw new Refusal('error.report.not_found');
  if (item.outcome !== 'waiting') throw new Refusal('error.review.settled');
  return item;
}

/** Locks what an item is about, as every other way of settling it does, and then reads the item again. */
export async function lockItem(tx: Tx, access: Access, queue: ReviewItem['queue'], id?: number): Promise<ReviewItem> {
  ensureCan(access, 'reviewQueues');
  const { questionId, userId } = await requireWaiting(tx, queue, id);
  await (questionId === null ? lockAccount(tx, userId) : lockAnyPost(tx, { type: 'question', id: questionId }));
  return requireWaiting(tx, queue, id);
}

/** Matches a flag, and the others that say the same of the same post or profile. One decision settles them all. */
export function flagsLike({ queue, userId, postId, motive }: ReviewItem): Partial<ReviewItem> {
  return { queue, motive, ...(postId === null ? { userId } : { postId }) };
}

/** The newest of those others. */
export function otherFlagsLike(
  db: Reader,
  { id, queue, userId, postId, motive }: ReviewItem,
): Promise<Page<ReviewItem>> {
  const subject = postId === null ? sql`user_id = ${userId}` : sql`post_id = ${postId}`;
  const condition = sql`${subject} AND queue = ${queue} AND motive = ${motive} AND outcome = 'waiting' AND id <> ${id}`;
  return db.page(reviewItems, condition, sql`id DESC`, { page: 1, size: 10 });
}

export async function postIn(db: Reader, { postId }: ReviewItem): Promise<Post> {
  return loaded(await loadPosts(db, [postId]), postId ?? 0);
}
