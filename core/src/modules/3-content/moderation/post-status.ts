// The same command for a post of any type, whose thread is locked.
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { MemberAccess } from '../access';
import { deleteAnswer, publishAnswer } from '../answers';
import { deleteComment, publishComment } from '../comments';
import type { Post } from '../posts';
import { deleteQuestion, publishQuestion } from '../questions';

export function deletePost(site: Site, tx: Tx, access: MemberAccess, post: Post): Promise<void> {
  if (post.type === 'comment') return deleteComment(site, tx, access, post);
  return post.type === 'answer' ? deleteAnswer(site, tx, access, post) : deleteQuestion(site, tx, access, post);
}

/** Approves a post that is held, and recovers a question or an answer that is deleted. */
export function publishPost(site: Site, tx: Tx, access: MemberAccess, post: Post): Promise<void> {
  if (post.type === 'comment') return publishComment(site, tx, access, post);
  return post.type === 'answer' ? publishAnswer(site, tx, access, post) : publishQuestion(site, tx, access, post);
}
