import { sql, type Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { countedAnswer, ensureCan, type MemberAccess } from '../access';
import {
  announceChange,
  type AnswerPost,
  approveIfHeld,
  cancelActivities,
  recordActivity,
  settleSuggestion,
} from '../posts';
import { updateQuestion } from '../questions';
import { type Answer, answers } from './model';

export async function changeAnswerStatus(
  site: Site,
  tx: Tx,
  { answer, question }: AnswerPost,
  status: Answer['status'],
): Promise<void> {
  await tx.update(answers, { id: answer.id }, { status });
  const published = await tx.select(
    answers,
    sql`WHERE question_id = ${question.id} AND ${countedAnswer} ORDER BY created_at, id`,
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
  announceChange(site, tx, [answer.id]);
}

/** Deletion is soft, and moves no reputation. */
export async function deleteAnswer(site: Site, tx: Tx, access: MemberAccess, post: AnswerPost): Promise<void> {
  ensureCan(access, 'delete', post);
  const { id, questionId, status } = post.answer;
  const actorId = access.viewer.id;
  if (status === 'deleted') return;

  await changeAnswerStatus(site, tx, post, 'deleted');
  await settleSuggestion(site, tx, post, 'rejected', actorId);
  await settleItems(tx, { postId: id }, 'removed');
  await cancelActivities(site, tx, post, ['accept']);
  await recordActivity(site, tx, post, { kind: 'deleted', actorId });
  site.outbox.emit(tx, 'answer.deleted', { postId: id, questionId, actorId });
}

/** Approves an answer that is held, or recovers one that is deleted. What was held back is announced only now. */
export async function publishAnswer(site: Site, tx: Tx, access: MemberAccess, post: AnswerPost): Promise<void> {
  ensureCan(access, 'recover', post);
  const { id, questionId, authorId, status } = post.answer;
  const actorId = access.viewer.id;
  if (status === 'normal') return;
  await changeAnswerStatus(site, tx, post, 'normal');
  if (status === 'deleted') {
    await recordActivity(site, tx, post, { kind: 'undeleted', actorId });
    site.outbox.emit(tx, 'answer.recovered', { postId: id, questionId, actorId });
  }
  if (await approveIfHeld(site, tx, actorId, id)) {
    await updateQuestion(site, tx, post.question, { activeAt: site.clock() });
    site.outbox.emit(tx, 'answer.posted', { postId: id, questionId, actorId: authorId });
  }
}
