// The same command for a post of any type. Its thread is locked, and the caller has decided that the actor may.
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { deleteAnswer, publishAnswer } from '../../3-content/answers';
import { deleteComment, type Place } from '../../3-content/comments';
import { deleteQuestion, publishQuestion } from '../../3-content/questions';

export function deletePost(site: Site, tx: Tx, actorId: number, { question, answer, comment }: Place): Promise<void> {
  if (comment) return deleteComment(site, tx, actorId, comment);
  return answer ? deleteAnswer(site, tx, actorId, { answer, question }) : deleteQuestion(site, tx, actorId, question);
}

/** Approves a question or an answer that is held, and recovers one that is deleted. */
export function publishPost(site: Site, tx: Tx, actorId: number, { question, answer }: Place): Promise<void> {
  return answer ? publishAnswer(site, tx, actorId, { answer, question }) : publishQuestion(site, tx, actorId, question);
}
