import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { announceChange, guardAgainstRepeat, isPublished, recordRevision, renderSubmission } from '../posts';
import { snapshotWith, storePost, type Body } from '../posts';
import { lockQuestion, prepareQuestion, replaceLinks, updateQuestion, type Asked, type Question } from '../questions';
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
  await replaceLinks(site, tx, { postId: id, sourceId: question.id }, body.markdown);

  const cause = { questionId: question.id, actorId: authorId };
  await recordRevision(site, tx, { type: 'answer', id }, snapshotWith(body), { ...cause, kind: 'answered' });
  await site.outbox.emit(tx, 'answer.posted', { ...cause, postId: id });
  await announceChange(site, tx, [id]);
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

/** For someone who has the answer already, and wants to share it. */
export async function askAndAnswer(site: Site, author: Member, asked: Asked, markdown: string): Promise<Answer> {
  ensureMay(site, author, 'answer.add');
  const ask = await prepareQuestion(site, author, asked);
  const body = await renderSubmission(site, author, markdown);
  return site.db.write(async (tx) => createAnswer(site, tx, await ask(tx), author.id, body));
}
