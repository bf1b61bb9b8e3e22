import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureMay } from '../../2-members/reputation';
import {
  announceChange,
  guardAgainstRepeat,
  hold,
  isPublished,
  type Objection,
  recordRevision,
  renderSubmission,
  screen,
  type Sender,
  snapshotWith,
  statusAfter,
  storeText,
} from '../posts';
import { type Asked, lockQuestion, prepareQuestion, type Question, replaceLinks, updateQuestion } from '../questions';
import { type Answer, answers } from './model';
import { findAnswerBy } from './queries';

/** Stores an answer to a locked question, when it has passed the rules or is exempt from them. */
export async function createAnswer(
  site: Site,
  tx: Tx,
  question: Question,
  authorId: number,
  body: Body,
  objection?: Objection,
): Promise<Answer> {
  const id = await storeText(site, tx, 'answer', body);
  const now = site.clock();
  const questionId = question.id;
  const answer = await tx.insert(answers, { id, questionId, authorId, status: statusAfter(objection), createdAt: now });
  await replaceLinks(site, tx, { postId: id, sourceId: questionId }, body.markdown);
  const cause = { questionId, actorId: authorId };
  await recordRevision(site, tx, { type: 'answer', id }, snapshotWith(body), { ...cause, kind: 'answered' });

  if (objection) {
    await hold(site, tx, { userId: authorId, postId: id, questionId }, objection);
    return answer;
  }
  await updateQuestion(site, tx, question, {
    answerCount: question.answerCount + 1,
    lastAnswerId: id,
    lastAnswererId: authorId,
    answeredAt: now,
    activeAt: now,
  });
  await site.outbox.emit(tx, 'answer.posted', { ...cause, postId: id });
  await announceChange(site, tx, [id]);
  return answer;
}

export async function postAnswer(site: Site, sender: Sender, questionId: number, markdown: string): Promise<Answer> {
  const { viewer: author } = sender;
  ensureMay(site, author, 'answer.add');
  const body = await renderSubmission(site, author, markdown);
  const objection = await screen(site, sender, body);

  return site.db.write(async (tx) => {
    const question = await lockQuestion(tx, questionId);
    if (!question || !isPublished(question)) throw new Refusal('error.question.not_found');
    if (question.status === 'closed') throw new Refusal('error.answer.question_closed_cannot_add');

    await guardAgainstRepeat(site, tx, ['answer', author.id, questionId, markdown]);
    if (site.settings.current.write.restrict_answer && (await findAnswerBy(tx, author.id, questionId))) {
      throw new Refusal('error.answer.restrict_answer');
    }
    return createAnswer(site, tx, question, author.id, body, objection);
  });
}

/** For someone who has the answer already, and wants to share it. If the question is held, so is the answer. */
export async function askAndAnswer(site: Site, sender: Sender, asked: Asked, markdown: string): Promise<Answer> {
  const { viewer: author } = sender;
  ensureMay(site, author, 'answer.add');
  const question = await prepareQuestion(site, sender, asked);
  const body = await renderSubmission(site, author, markdown);
  const objection = (await screen(site, sender, body)) ?? question.objection;
  return site.db.write(async (tx) => createAnswer(site, tx, await question.store(tx), author.id, body, objection));
}
