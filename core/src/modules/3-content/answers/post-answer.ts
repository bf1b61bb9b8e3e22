import type { FieldValues } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureCan } from '../access';
import { checkFields, type FieldChanges, snapshotOfFields, storeValues } from '../fields';
import {
  announceChange,
  guardPost,
  hold,
  lockPost,
  openPost,
  questionPost,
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
import { isUnderAmong, loadTagSlugs } from '../tags';
import { type Answer, answers } from './model';
import { findAnswerBy } from './queries';

interface Answered {
  markdown: string;
  fields?: FieldValues;
}

interface NewAnswer {
  body: Body;
  fields?: FieldChanges;
  verdict?: ReviewerVerdict;
}

/** Stores an answer to a locked question, when it has passed the rules or is exempt from them. */
export async function createAnswer(
  site: Site,
  tx: Tx,
  question: Question,
  authorId: number,
  { body, fields, verdict }: NewAnswer,
): Promise<Answer> {
  const id = await storeText(site, tx, 'answer', body);
  const now = site.clock();
  const questionId = question.id;
  const answer = await tx.insert(answers, { id, questionId, authorId, status: statusAfter(verdict), createdAt: now });
  await addLinks(site, tx, { postId: id, sourceId: questionId }, body.markdown);
  const cause = { questionId, actorId: authorId };
  await storeValues(site, tx, { type: 'answer', id }, fields);
  const snapshot = snapshotWith({ markdown: body.markdown, fields: snapshotOfFields(site, 'answer', fields) });
  await recordRevision(site, tx, { type: 'answer', id }, snapshot, { ...cause, kind: 'answered' });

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

/** The part of answering that needs no transaction. `question` has no id while it is being asked. */
async function prepareAnswer(
  site: Site,
  sender: Sender,
  question: { id?: number; spaceId: number; tags: string[] },
  answered: Answered,
  wireNames = { body: 'content', fields: 'fields' },
): Promise<NewAnswer> {
  const { access } = sender;
  const { id: questionId, spaceId } = question;
  const owner = { type: 'answer', id: 0, authorId: access.viewer.id, spaceId, questionId } as const;
  const scope = { isUnder: isUnderAmong(site.db, question.tags), wireName: wireNames.fields };
  const draft = { markdown: answered.markdown, fields: await checkFields(site, access, owner, answered.fields, scope) };
  const { markdown, fields, held } = await guardPost(site, access, owner, draft, { wireNames });
  const body = await renderSubmission(site, access, markdown);
  return { body, fields, verdict: (await screen(site, sender, body, spaceId)) ?? held };
}

export async function postAnswer(
  site: Site,
  sender: Sender,
  questionId: number,
  answered: Answered,
  shownReaders?: string[],
): Promise<Answer> {
  const { access } = sender;
  const author = access.viewer;
  ensureCan(access, 'answer');
  const { question } = await openPost(site.db, access, { type: 'question', id: questionId });
  // Before any plugin is asked about an answer that cannot be.
  if (question.isArticle) ensureCan(access, 'answer', questionPost(question));
  const tags = answered.fields ? await loadTagSlugs(site.db, questionId) : [];
  const prepared = await prepareAnswer(site, sender, { id: questionId, spaceId: question.spaceId, tags }, answered);

  return site.db.write(async (tx) => {
    const post = await lockPost(tx, access, { type: 'question', id: questionId });
    ensureCan(access, 'answer', post);

    return unlessRepeated(site, tx, ['answer', author.id, questionId, answered.markdown], async () => {
      ensureReadersAsShown(access, post.question.spaceId, shownReaders);
      if (site.settings.current.write.restrict_answer && (await findAnswerBy(tx, author.id, questionId))) {
        throw new Refusal('error.answer.restrict_answer');
      }
      return createAnswer(site, tx, post.question, author.id, prepared);
    });
  });
}

/** For someone who has the answer already, and wants to share it. If the question is held, so is the answer. */
export async function askAndAnswer(site: Site, sender: Sender, asked: Asked, answered: Answered): Promise<Answer> {
  const { access } = sender;
  const author = access.viewer;
  ensureCan(access, 'answer');
  const question = await prepareQuestion(site, sender, asked);
  const answer = await prepareAnswer(site, sender, question, answered, {
    body: 'answer_content',
    fields: 'answer_fields',
  });
  return site.db.write(async (tx) => {
    const stored = await question.store(tx);
    return unlessRepeated(site, tx, ['answer', author.id, stored.id, answered.markdown], () =>
      createAnswer(site, tx, stored, author.id, { ...answer, verdict: answer.verdict ?? question.verdict }),
    );
  });
}
