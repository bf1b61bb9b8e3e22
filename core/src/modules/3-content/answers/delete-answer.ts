import { sql, type Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import {
  announceChange,
  approveIfHeld,
  cancelActivities,
  publishedAnswer,
  recordActivity,
  settleSuggestion,
} from '../posts';
import { type Question, updateQuestion } from '../questions';
import { type Answer, answers } from './model';

interface Locked {
  answer: Answer;
  question: Question;
}

/** Whether its author may: not once others have come to rely on it. */
export function mayDeleteAnswer({ answer, question }: Locked): boolean {
  return answer.score <= 0 && question.acceptedAnswerId !== answer.id;
}

async function changeStatus(site: Site, tx: Tx, { answer, question }: Locked, status: Answer['status']): Promise<void> {
  await tx.update(answers, { id: answer.id }, { status });
  const published = await tx.select(
    answers,
    sql`WHERE question_id = ${question.id} AND ${publishedAnswer} ORDER BY created_at, id`,
  );
  const last = published.at(-1);
  await updateQuestion(site, tx, question, {
    answerCount: published.length,
    answerScore: published.reduce((sum, { score }) => sum + score, 0),
    acceptedAnswerId: published.find(({ id }) => id === question.acceptedAnswerId)?.id ?? null,
    lastAnswerId: last?.id ?? null,
    lastAnswererId: last?.authorId ?? null,
    answeredAt: last?.createdAt ?? null,
  });
  await announceChange(site, tx, [answer.id]);
}

/** Deletion is soft, and moves no reputation. The caller has decided that the actor may. */
export async function deleteAnswer(site: Site, tx: Tx, actorId: number, locked: Locked): Promise<void> {
  const { id, questionId, status } = locked.answer;
  if (status === 'deleted') return;

  await changeStatus(site, tx, locked, 'deleted');
  await settleSuggestion(tx, { type: 'answer', id }, 'rejected');
  await settleItems(tx, { postId: id }, 'removed');
  await cancelActivities(site, tx, { type: 'answer', id }, ['accept']);
  await recordActivity(site, tx, { type: 'answer', id }, { kind: 'deleted', actorId });
  await site.outbox.emit(tx, 'answer.deleted', { postId: id, questionId, actorId });
}

/** Approves an answer that is held, or recovers one that is deleted. What was held back is announced only now. */
export async function publishAnswer(site: Site, tx: Tx, actorId: number, locked: Locked): Promise<void> {
  const { id, questionId, authorId, status } = locked.answer;
  if (status === 'normal') return;
  await changeStatus(site, tx, locked, 'normal');
  if (status === 'deleted') {
    await recordActivity(site, tx, { type: 'answer', id }, { kind: 'undeleted', actorId });
    await site.outbox.emit(tx, 'answer.recovered', { postId: id, questionId, actorId });
  }
  if (await approveIfHeld(site, tx, actorId, id)) {
    await updateQuestion(site, tx, locked.question, { activeAt: site.clock() });
    await site.outbox.emit(tx, 'answer.posted', { postId: id, questionId, actorId: authorId });
  }
}
