import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { announceChange, type AnswerPost, editedBy, replaceText } from '../posts';
import { replaceLinks, updateQuestion } from '../questions';
import { answers } from './model';

/** Applies an edit to an answer whose question is locked. The caller has decided that it may be made. */
export async function reviseAnswer(
  site: Site,
  tx: Tx,
  { answer, question }: AnswerPost,
  editorId: number,
  body: Body,
): Promise<void> {
  const { id } = answer;
  await replaceText(site, tx, id, body);
  await replaceLinks(site, tx, { postId: id, sourceId: question.id }, body.markdown);
  await tx.update(answers, { id }, editedBy(site, editorId, answer));
  if (answer.status === 'normal') await updateQuestion(site, tx, question, { activeAt: site.clock() });
  site.outbox.emit(tx, 'answer.edited', { postId: id, questionId: question.id, actorId: editorId });
  announceChange(site, tx, [id]);
}
