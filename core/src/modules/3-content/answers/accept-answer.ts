import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { award, reverse } from '../../2-members/reputation';
import { ensureCan, type MemberAccess } from '../access';
import { auditPost, cancelActivities, lockPost, recordActivity } from '../posts';
import { type Question, updateQuestion } from '../questions';
import { type Answer, answers } from './model';

/** The bonus follows the mark, so switching back and forth earns nothing. */
async function moveAcceptance(site: Site, tx: Tx, actorId: number, question: Question, answer?: Answer): Promise<void> {
  if (question.acceptedAnswerId === (answer?.id ?? null)) return;
  // Deleting an accepted answer clears the mark and leaves the bonus, which is then still to be taken back.
  for (const postId of await tx.values(sql`SELECT id FROM answers WHERE question_id = ${question.id}`)) {
    await reverse(site, tx, { postId, kinds: ['accepted', 'accepting'] });
  }
  if (question.acceptedAnswerId) {
    await cancelActivities(site, tx, { type: 'answer', id: question.acceptedAnswerId }, ['accept']);
    site.outbox.emit(tx, 'answer.unaccepted', { postId: question.acceptedAnswerId, questionId: question.id, actorId });
  }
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
  site.outbox.emit(tx, 'answer.accepted', { ...cause, questionId: question.id });
}

/** Without an answer, withdraws the acceptance. */
export async function acceptAnswer(
  site: Site,
  access: MemberAccess,
  questionId: number,
  answerId?: number,
): Promise<void> {
  await site.db.write(async (tx) => {
    const post = await lockPost(tx, access, { type: 'question', id: questionId });
    ensureCan(access, 'accept', post);
    const { question } = post;
    const actorId = access.viewer.id;

    const answer =
      answerId === undefined ? undefined : await tx.find(answers, { id: answerId, questionId, status: 'normal' });
    if (answerId !== undefined && !answer) throw new Refusal('error.answer.not_found');
    const concerned = answer?.id ?? question.acceptedAnswerId;
    if (concerned && actorId !== question.authorId && answer?.id !== question.acceptedAnswerId)
      await auditPost(site, tx, actorId, answer ? 'posts.accepted' : 'posts.unaccepted', concerned);
    await moveAcceptance(site, tx, actorId, question, answer);
  });
}
