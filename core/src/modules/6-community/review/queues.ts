import type { QueueName } from '@askloom/sdk/contract';
import {
  allOf,
  type CacheDefinition,
  loaded,
  type Page,
  type Reader,
  sql,
  type Sql,
  type Tx,
} from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type ReviewItem, reviewItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { lockAccount } from '../../2-members/accounts';
import { type Access, can, ensureCan, type MemberAccess, threadInSpaces } from '../../3-content/access';
import { countSuggestions } from '../../3-content/edits';
import { loadPosts, lockAnyPost, type Post } from '../../3-content/posts';

interface QueueCount {
  name: QueueName;
  count: number;
}

/** An item inside a deleted question or answer sleeps, and is back if that is recovered. */
const waitingItem = sql`outcome = 'waiting'
  AND NOT EXISTS (SELECT 1 FROM questions WHERE questions.id = review_items.question_id AND status = 'deleted')
  AND NOT EXISTS (SELECT 1 FROM answers WHERE answers.id = review_items.answer_id AND status = 'deleted')`;

/** An item about a post is for the moderators of its space. The calls about members are for staff. */
function moderatedBy(access: Access): Sql {
  const ofPost = threadInSpaces(access, sql`review_items.question_id`, 'moderate');
  return allOf(ofPost && sql`question_id IS NULL OR ${ofPost}`);
}

/** Whether a member may work on a queue at all. */
export const reviewActionOf = (queue: QueueName): 'reviewMembers' | 'reviewPosts' =>
  queue.endsWith('_user') ? 'reviewMembers' : 'reviewPosts';

const COUNTS: CacheDefinition<Map<string, number>> = { max: 1000 };

async function countItems(db: Reader, access: Access): Promise<Map<string, number>> {
  const rows = await db.query<QueueCount>(
    sql`SELECT queue AS name, count(*) AS count FROM review_items WHERE ${waitingItem} AND ${moderatedBy(access)} GROUP BY queue`,
  );
  return new Map(rows.map(({ name, count }) => [name, count]));
}

/** The queues that are open to a member, in the order in which they are shown. Most members have none, at no query. */
export async function countQueues(site: Site, access: MemberAccess): Promise<QueueCount[]> {
  const suggestions = await countSuggestions(site, access);
  const edits: QueueCount[] = suggestions === undefined ? [] : [{ name: 'suggested_post_edit', count: suggestions }];
  if (!can(access, 'reviewPosts')) return edits;
  const counts = await site.db.cached(COUNTS, access.spaces.serial, () => countItems(site.db, access));
  const counted = (...names: QueueName[]): QueueCount[] =>
    names.map((name) => ({ name, count: counts.get(name) ?? 0 }));
  const ofUsers = counted('flagged_user', 'queued_user').filter(
    ({ count }) => count > 0 && can(access, 'reviewMembers'),
  );
  return [...counted('queued_post', 'flagged_post'), ...edits, ...ofUsers];
}

/** One item a page. Whoever waits to be let in has waited longest; a flag matters most while it is fresh. */
export function pageOfQueue(
  db: Reader,
  access: Access,
  queue: ReviewItem['queue'],
  page = 1,
  postId?: number,
): Promise<Page<ReviewItem>> {
  const condition = allOf(
    sql`queue = ${queue}`,
    waitingItem,
    moderatedBy(access),
    postId !== undefined && sql`post_id = ${postId}`,
  );
  return db.page(reviewItems, condition, queue.startsWith('queued') ? sql`id` : sql`id DESC`, { page, size: 1 });
}

/** Of two moderators who act on one item, the second is refused here. */
export async function requireWaiting(
  db: Reader,
  access: Access,
  queue: ReviewItem['queue'],
  id = 0,
): Promise<ReviewItem> {
  const [item] = await db.select(reviewItems, sql`WHERE id = ${id} AND queue = ${queue} AND ${moderatedBy(access)}`);
  if (!item) throw new Refusal('error.report.not_found');
  if (item.outcome !== 'waiting') throw new Refusal('error.review.settled');
  return item;
}

/** Locks what an item is about, as every other way of settling it does, and then reads the item again. */
export async function lockItem(tx: Tx, access: Access, queue: ReviewItem['queue'], id?: number): Promise<ReviewItem> {
  ensureCan(access, reviewActionOf(queue));
  const { questionId, userId } = await requireWaiting(tx, access, queue, id);
  await (questionId === null ? lockAccount(tx, userId) : lockAnyPost(tx, { type: 'question', id: questionId }));
  return requireWaiting(tx, access, queue, id);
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
