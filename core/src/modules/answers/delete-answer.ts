import { sql, type Tx } from '../../kernel/database';
import { publishedAnswer } from '../posts';
import { updateQuestion } from '../questions';
import type { Site } from '../site';
import { answers, lockAnswer } from './model';

/** Deletion is soft, and moves no reputation. The caller has decided that the actor may. */
export async function deleteAnswer(site: Site, tx: Tx, actorId: number, id: number): Promise<void> {
  const locked = await lockAnswer(tx, id);
  if (!locked || locked.answer.status === 'deleted') return;
  const { question } = locked;

  await tx.update(answers, { id }, { status: 'deleted' });
  const remaining = await tx.select(
    answers,
    sql`WHERE question_id = ${question.id} AND ${publishedAnswer} ORDER BY created_at, id`,
  );
  const last = remaining.at(-1);
  await updateQuestion(site, tx, question, {
    answerCount: remaining.length,
    answerScore: remaining.reduce((sum, { score }) => sum + score, 0),
    acceptedAnswerId: question.acceptedAnswerId === id ? null : question.acceptedAnswerId,
    lastAnswerId: last?.id ?? null,
    lastAnswererId: last?.authorId ?? null,
    answeredAt: last?.createdAt ?? null,
  });
  await site.outbox.emit(tx, 'answer.deleted', { postId: id, questionId: question.id, actorId });
}
