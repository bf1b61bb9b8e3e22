import type { Tx } from '../../kernel/database';
import { isPublished } from '../posts';
import type { Site } from '../site';
import { countQuestion } from '../tags';
import { lockQuestion } from './model';
import { updateQuestion } from './update-question';

/** Deletion is soft, and moves no reputation. The caller has decided that the actor may. */
export async function deleteQuestion(site: Site, tx: Tx, actorId: number, id: number): Promise<void> {
  const question = await lockQuestion(tx, id);
  if (!question || question.status === 'deleted') return;

  if (isPublished(question) && !question.unlisted) await countQuestion(tx, id, -1);
  await updateQuestion(site, tx, question, { status: 'deleted' });
  await site.outbox.emit(tx, 'question.deleted', { postId: id, actorId });
}
