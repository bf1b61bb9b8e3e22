import { sql, type Tx } from '../../kernel/database';
import { deleteAnswer, lockAnswer } from '../answers';
import { comments, deleteComment } from '../comments';
import { dropSuggestionsBy } from '../posts';
import { deleteQuestion, lockQuestion } from '../questions';
import { settleItems } from '../queues';
import type { Site } from '../site';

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
