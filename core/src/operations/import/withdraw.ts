import { sql, type Tx } from '../../kernel/database';
import { settleItems } from '../../modules/1-base/review-items';
import type { Site } from '../../modules/1-base/site';
import { announceChange, lockAnyPost } from '../../modules/3-content/posts';
import { updateQuestion } from '../../modules/3-content/questions';

/** Deletes a thread in nobody's name, so nobody is told. Staff can still recover it. */
export async function withdrawQuestion(site: Site, tx: Tx, id: number): Promise<void> {
  const post = await lockAnyPost(tx, { type: 'question', id });
  if (!post || post.question.status === 'deleted') return;
  await updateQuestion(site, tx, post.question, { status: 'deleted' });
  await settleItems(tx, { postId: id }, 'removed');
  announceChange(site, tx, [id, ...(await tx.values(sql`SELECT id FROM answers WHERE question_id = ${id}`))]);
}
