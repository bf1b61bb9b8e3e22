import {
  column,
  defineTable,
  keyed,
  loaded,
  type Page,
  type PageRange,
  type Reader,
  sql,
} from '../../../kernel/database';
import { readableComments } from '../access';
import { type Comment, comments } from './model';

const ORDERS = { oldest: sql`id`, created_at: sql`id DESC`, vote: sql`score DESC, id` };

const SHOWN_AT_FIRST = 3;

/** With how many there are on the same post. */
const rankedComments = defineTable(comments.name, { ...comments.columns, total: column.integer });

export function listComments(
  db: Reader,
  postId: number,
  order: keyof typeof ORDERS,
  range: PageRange,
): Promise<Page<Comment>> {
  return db.page(comments, sql`${keyed(comments, 'postId', [postId])} AND ${readableComments}`, ORDERS[order], range);
}

/** The best few comments of each post, and how many each has, in one query for any number of posts. */
export async function loadTopComments(db: Reader, postIds: number[]): Promise<Map<number, Page<Comment>>> {
  const pages = new Map<number, Page<Comment>>(postIds.map((id) => [id, { count: 0, rows: [] }]));
  if (postIds.length === 0) return pages;
  const ranked = await db.selectFrom(
    rankedComments,
    sql`(SELECT *, count(*) OVER (PARTITION BY post_id) AS total,
        row_number() OVER (PARTITION BY post_id ORDER BY ${ORDERS.vote}) AS place
      FROM comments WHERE ${keyed(comments, 'postId', postIds)} AND ${readableComments}
    ) AS comments WHERE place <= ${SHOWN_AT_FIRST} ORDER BY place`,
  );
  for (const comment of ranked)
    Object.assign(loaded(pages, comment.postId), { count: comment.total }).rows.push(comment);
  return pages;
}
