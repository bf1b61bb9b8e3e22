import { sql, type Tx } from '../../kernel/database';
import { deleteAnswer } from '../answers';
import { deleteQuestion } from '../questions';
import type { Site } from '../site';

/** Deletes each of a member's posts as staff would one by one, so that every count follows. */
export async function removeContentOf(site: Site, tx: Tx, actorId: number, userId: number): Promise<void> {
  for (const id of await tx.values(sql`SELECT id FROM answers WHERE author_id = ${userId}`))
    await deleteAnswer(site, tx, actorId, id);
  for (const id of await tx.values(sql`SELECT id FROM questions WHERE author_id = ${userId}`))
    await deleteQuestion(site, tx, actorId, id);
}
