import { sql, type Tx } from '../../kernel/database';
import { settleItems } from '../../modules/1-base/review-items';
import type { Site } from '../../modules/1-base/site';
import { changeAnswerStatus } from '../../modules/3-content/answers';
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

/** Its answer goes too, or else the owner's profile would list that as a post that is not available. */
export async function withdrawSample(site: Site, tx: Tx, id: number): Promise<void> {
  for (const answerId of await tx.values(sql`SELECT id FROM answers WHERE question_id = ${id}`)) {
    const post = await lockAnyPost(tx, { type: 'answer', id: answerId });
    if (post?.answer) await changeAnswerStatus(site, tx, post, 'deleted');
  }
  await withdrawQuestion(site, tx, id);
}
