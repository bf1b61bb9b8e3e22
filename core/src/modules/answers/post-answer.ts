import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { guardAgainstRepeat, isPublished, renderSubmission, storePost, type Body } from '../posts';
import { lockQuestion, updateQuestion, type Question } from '../questions';
import { ensureMay } from '../reputation';
import type { Site } from '../site';
import { answers, type Answer } from './model';
import { findAnswerBy } from './queries';

/** Stores an answer to a locked question, when it has passed the rules or is exempt from them. */
export async function createAnswer(
  site: Site,
  tx: Tx,
  question: Question,
  authorId: number,
  body: Body,
): Promise<Answer> {
  const id = await storePost(site, tx, 'answer', body);
  const now = site.clock();
  const answer = await tx.insert(answers, { id, questionId: question.id, authorId, status: 'normal', createdAt: now });

  await updateQuestion(site, tx, question, {
    answerCount: question.answerCount + 1,
    lastAnswerId: id,
    lastAnswererId: authorId,
    answeredAt: now,
    activeAt: now,
  });
  await site.outbox.emit(tx, 'answer.posted', { postId: id, questionId: question.id, actorId: authorId });
  return answer;
}

export async function postAnswer(site: Site, author: Member, questionId: number, markdown: string): Promise<Answer> {
  ensureMay(site, author, 'answer.add');
  const body = await renderSubmission(site, author, markdown);

  return site.db.write(async (tx) => {
    const question = await lockQuestion(tx, questionId);
    if (!question || !isPublished(question)) throw new Refusal('error.question.not_found');
    if (question.status === 'closed') throw new Refusal('error.answer.question_closed_cannot_add');

    await guardAgainstRepeat(site, tx, ['answer', author.id, questionId, markdown]);
    if (site.settings.current.write.restrict_answer && (await findAnswerBy(tx, author.id, questionId))) {
      throw new Refusal('error.answer.restrict_answer');
    }
    return createAnswer(site, tx, question, author.id, body);
  });
}
