import { sql, type Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { deleteAnswer, lockAnswer } from '../../3-content/answers';
import { comments, deleteComment } from '../../3-content/comments';
import { dropSuggestionsBy } from '../../3-content/posts';
import { deleteQuestion, lockQuestion } from '../../3-content/questions';

/** Deletes each of a member's posts as staff would one by one, so that every count follows. What they sent to review goes too. */
export async function removeContentOf(site: Site, tx: Tx, actorId: number, userId: number): Promise<void> {
  await dropSuggestionsBy(tx, userId);
  await settleItems(tx, { flaggerId: userId }, 'dismissed');
  for (const comment of await tx.select(comments, sql`WHERE author_id = ${userId} AND status = 'normal'`)) {
    await deleteComment(site, tx, actorId, comment);
  }
  for (const id of await tx.values(sql`SELECT id FROM answers WHERE author_id = ${userId}`)) {
    const locked = await lockAnswer(tx, id);
    if (locked) await deleteAnswer(site, tx, actorId, locked);
  }
  for (const id of await tx.values(sql`SELECT id FROM questions WHERE author_id = ${userId}`)) {
    const question = await lockQuestion(tx, id);
    if (question) await deleteQuestion(site, tx, actorId, question);
  }
}
