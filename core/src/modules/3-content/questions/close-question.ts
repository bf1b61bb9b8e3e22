import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { checkMotive, isPublished, recordActivity } from '../posts';
import { replaceLinks } from './links';
import type { Question } from './model';
import { updateQuestion } from './update-question';

/** Closing a closed question gives it the new reason. Only the admin API closes without one. */
export async function closeQuestion(
  site: Site,
  tx: Tx,
  actorId: number,
  question: Question,
  { motive, text }: { motive: number | null; text: string },
): Promise<void> {
  const { id } = question;
  const note = text.trim();
  if (motive !== null)
    checkMotive({ action: 'close', object_type: 'question' }, motive, note, ['close_type', 'close_msg']);
  if (!isPublished(question)) throw new Refusal('error.question.not_found');
  if (question.closeReason === motive && question.closeNote === note) return;

  const original = motive === DUPLICATE_REASON ? note : '';
  if ((await replaceLinks(site, tx, { postId: id, sourceId: id, asDuplicate: true }, original)).has(id)) {
    throw new Refusal('error.common.invalid_url', {
      field: 'close_msg',
      message: { key: 'error.question.own_duplicate' },
    });
  }
  const closing = { closeReason: motive, closeNote: note, closedAt: site.clock() };
  await updateQuestion(site, tx, question, { status: 'closed', ...closing });
  await recordActivity(site, tx, { type: 'question', id }, { kind: 'closed', actorId, motive, note });
  await site.outbox.emit(tx, 'question.closed', { postId: id, actorId });
}

/** Gives a question the status normal, and forgets any reason for which it was closed. */
export async function makeNormal(site: Site, tx: Tx, question: Question): Promise<void> {
  await replaceLinks(site, tx, { postId: question.id, sourceId: question.id, asDuplicate: true }, '');
  await updateQuestion(site, tx, question, { status: 'normal', closeReason: null, closeNote: null, closedAt: null });
}

export async function reopenQuestion(site: Site, tx: Tx, actorId: number, question: Question): Promise<void> {
  if (!isPublished(question)) throw new Refusal('error.question.not_found');
  if (question.status !== 'closed') return;
  await makeNormal(site, tx, question);
  await recordActivity(site, tx, { type: 'question', id: question.id }, { kind: 'reopened', actorId });
  await site.outbox.emit(tx, 'question.reopened', { postId: question.id, actorId });
}
