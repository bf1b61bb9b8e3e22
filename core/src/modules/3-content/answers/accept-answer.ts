import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { isActivated, type Member, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { award, may, reverse } from '../../2-members/reputation';
import { auditPost, cancelActivities, isPublished, recordActivity } from '../posts';
import { lockQuestion, type Question, updateQuestion } from '../questions';
import { type Answer, answers } from './model';

export function mayAccept(site: Site, viewer: Viewer, question: Question): boolean {
  const isAsker = isActivated(viewer) && viewer.id === question.authorId;
  return isPublished(question) && (isAsker || may(site, viewer, 'answer.accept'));
}

/** The bonus follows the mark, so switching back and forth earns nothing. */
export async function moveAcceptance(
  site: Site,
  tx: Tx,
  actorId: number,
  question: Question,
  answer?: Answer,
): Promise<void> {
  if (question.acceptedAnswerId === (answer?.id ?? null)) return;
  // Deleting an accepted answer clears the mark and leaves the bonus, which is then still to be taken back.
  for (const postId of await tx.values(sql`SELECT id FROM answers WHERE question_id = ${question.id}`)) {
    await reverse(site, tx, { postId, kinds: ['accepted', 'accepting'] });
  }
  if (question.acceptedAnswerId)
    await cancelActivities(site, tx, { type: 'answer', id: question.acceptedAnswerId }, ['accept']);
  await updateQuestion(site, tx, question, { acceptedAnswerId: answer?.id ?? null });
  if (!answer) return;

  const cause = { postId: answer.id, actorId };
  if (answer.authorId !== question.authorId) {
    await award(site, tx, { ...cause, userId: answer.authorId, kind: 'accepted' });
    await award(site, tx, { ...cause, userId: question.authorId, kind: 'accepting' });
  }
  await recordActivity(
    site,
    tx,
    { type: 'answer', id: answer.id },
    { kind: 'accept', actorId, questionId: question.id },
  );
  await site.outbox.emit(tx, 'answer.accepted', { ...cause, questionId: question.id });
}

/** Without an answer, withdraws the acceptance. */
export async function acceptAnswer(site: Site, actor: Member, questionId: number, answerId?: number): Promise<void> {
  await site.db.write(async (tx) => {
    const question = await lockQuestion(tx, questionId);
    if (!question || !isPublished(question)) throw new Refusal('error.question.not_found');
    if (!mayAccept(site, actor, question)) {
      throw new Refusal('error.rank.fail_to_meet_the_condition', {
        message: { key: 'error.answer.only_asker_accepts' },
      });
    }

    const answer =
      answerId === undefined ? undefined : await tx.find(answers, { id: answerId, questionId, status: 'normal' });
    if (answerId !== undefined && !answer) throw new Refusal('error.answer.not_found');
    const concerned = answer?.id ?? question.acceptedAnswerId;
    if (concerned && actor.id !== question.authorId && answer?.id !== question.acceptedAnswerId)
      await auditPost(site, tx, actor.id, answer ? 'posts.accepted' : 'posts.unaccepted', concerned);
    await moveAcceptance(site, tx, actor.id, question, answer);
  });
}
