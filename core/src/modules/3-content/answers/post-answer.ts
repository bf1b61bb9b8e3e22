import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureCan } from '../access';
import {
  announceChange,
  hold,
  lockPost,
  openPost,
  recordRevision,
  renderSubmission,
  type ReviewerVerdict,
  screen,
  type Sender,
  snapshotWith,
  statusAfter,
  storeText,
  unlessRepeated,
} from '../posts';
import { addLinks, type Asked, prepareQuestion, type Question, updateQuestion } from '../questions';
import { ensureReadersAsShown } from '../spaces';
import { type Answer, answers } from './model';
import { findAnswerBy } from './queries';

/** Stores an answer to a locked question, when it has passed the rules or is exempt from them. */
export async function createAnswer(
  site: Site,
  tx: Tx,
  question: Question,
  authorId: number,
  body: Body,
  verdict?: ReviewerVerdict,
): Promise<Answer> {
  const id = await storeText(site, tx, 'answer', body);
  const now = site.clock();
  const questionId = question.id;
  const answer = await tx.insert(answers, { id, questionId, authorId, status: statusAfter(verdict), createdAt: now });
  await addLinks(site, tx, { postId: id, sourceId: questionId }, body.markdown);
  const cause = { questionId, actorId: authorId };
  await recordRevision(site, tx, { type: 'answer', id }, snapshotWith(body), { ...cause, kind: 'answered' });

  if (verdict) {
    await hold(site, tx, { userId: authorId, postId: id, questionId }, verdict);
    return answer;
  }
  await updateQuestion(site, tx, question, {
    answerCount: question.answerCount + 1,
    lastAnswerId: id,
    lastAnswererId: authorId,
    answeredAt: now,
    activeAt: now,
  });
  site.outbox.emit(tx, 'answer.posted', { ...cause, postId: id });
  announceChange(site, tx, [id]);
  return answer;
}

export async function postAnswer(
  site: Site,
  sender: Sender,
  questionId: number,
  markdown: string,
  shownReaders?: string[],
): Promise<Answer> {
  const { access } = sender;
  const author = access.viewer;
  ensureCan(access, 'answer');
  const { question } = await openPost(site.db, access, { type: 'question', id: questionId });
  const body = await renderSubmission(site, access, markdown);
  const verdict = await screen(site, sender, body, question.spaceId);

  return site.db.write(async (tx) => {
    const post = await lockPost(tx, access, { type: 'question', id: questionId });
    ensureCan(access, 'answer', post);

    return unlessRepeated(site, tx, ['answer', author.id, questionId, markdown], async () => {
      ensureReadersAsShown(access, post.question.spaceId, shownReaders);
      if (site.settings.current.write.restrict_answer && (await findAnswerBy(tx, author.id, questionId))) {
        throw new Refusal('error.answer.restrict_answer');
      }
      return createAnswer(site, tx, post.question, author.id, body, verdict);
    });
  });
}

/** For someone who has the answer already, and wants to share it. If the question is held, so is the answer. */
export async function askAndAnswer(site: Site, sender: Sender, asked: Asked, markdown: string): Promise<Answer> {
  const { access } = sender;
  const author = access.viewer;
  ensureCan(access, 'answer');
  const question = await prepareQuestion(site, sender, asked);
  const body = await renderSubmission(site, access, markdown);
  const verdict = (await screen(site, sender, body, question.spaceId)) ?? question.verdict;
  return site.db.write(async (tx) => {
    const stored = await question.store(tx);
    return unlessRepeated(site, tx, ['answer', author.id, stored.id, markdown], () =>
      createAnswer(site, tx, stored, author.id, body, verdict),
    );
  });
}
