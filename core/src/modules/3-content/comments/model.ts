import { column, defineTable, type RowOf, type Tx } from '../../../kernel/database';

/** A comment's text is a post of the same id. It is as visible as what it is on, unless it is held or deleted. */
export const comments = defineTable('comments', {
  id: column.givenKey,
  postId: column.integer,
  questionId: column.integer,
  authorId: column.integer,
  replyToId: column.nullable(column.integer),
  replyToUserId: column.nullable(column.integer),
  status: column.word<'normal' | 'pending' | 'deleted'>(),
  score: column.counter,
  createdAt: column.time,
});

export type Comment = RowOf<typeof comments>;

export function scoreComment(tx: Tx, { id }: Comment, change: number): Promise<void> {
  return tx.increment(comments, { id }, { score: change });
}
