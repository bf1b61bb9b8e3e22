import type { ObjectRef } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type RowOf, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Viewer } from '../../../kernel/http';
import { findPost, lockPost, type ThreadPost } from '../answers';

/** A comment's text is a post of the same id. It is as visible as what it is on, until it is deleted. */
export const comments = defineTable('comments', {
  id: column.givenKey,
  postId: column.integer,
  questionId: column.integer,
  authorId: column.integer,
  replyToId: column.nullable(column.integer),
  replyToUserId: column.nullable(column.integer),
  status: column.word<'normal' | 'deleted'>(),
  score: column.counter,
  createdAt: column.time,
});

export type Comment = RowOf<typeof comments>;

export function parentOf({ postId, questionId }: Comment): ObjectRef & { type: ThreadPost['type'] } {
  return { type: postId === questionId ? 'question' : 'answer', id: postId };
}

export async function openComment(db: Reader, viewer: Viewer, id: number): Promise<Comment> {
  const comment = await db.find(comments, { id, status: 'normal' });
  if (!comment || !(await findPost(db, viewer, parentOf(comment)))) throw new Refusal('error.comment.not_found');
  return comment;
}

/** The thread's lock covers its comments, so the comment is read again once that is held. */
export async function lockComment(tx: Tx, viewer: Viewer, id: number): Promise<{ comment: Comment; post: ThreadPost }> {
  const unlocked = await tx.find(comments, { id });
  const post = unlocked && (await lockPost(tx, viewer, parentOf(unlocked)));
  const comment = await tx.find(comments, { id, status: 'normal' });
  if (!comment || !post) throw new Refusal('error.comment.not_found');
  return { comment, post };
}

export function scoreComment(tx: Tx, { id }: Comment, change: number): Promise<void> {
  return tx.increment(comments, { id }, { score: change });
}
