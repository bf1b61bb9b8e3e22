import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { checkReason, type QuestionPost, recordActivity } from '../posts';
import { replaceLinks } from './links';
import type { Question } from './model';
import { updateQuestion } from './update-question';

/** Closing a closed question gives it the new reason. Only the admin API closes without one. */
export async function closeQuestion(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  post: QuestionPost,
  { reason, text }: { reason: number | null; text: string },
): Promise<void> {
  const { id, question } = post;
  const actorId = access.viewer.id;
  const note = text.trim();
  if (reason !== null) checkReason({ action: 'close', type: 'question' }, reason, note, ['close_type', 'close_msg']);
  ensureCan(access, 'close', post);
  if (question.closeReason === reason && question.closeNote === note) return;

  const original = reason === DUPLICATE_REASON ? note : '';
  if ((await replaceLinks(site, tx, { postId: id, sourceId: id, asDuplicate: true }, original)).has(id)) {
    throw new Refusal('error.common.invalid_url', {
      field: 'close_msg',
      message: { key: 'error.question.own_duplicate' },
    });
  }
  const closing = { closeReason: reason, closeNote: note, closedAt: site.clock() };
  await updateQuestion(site, tx, question, { status: 'closed', ...closing });
  await recordActivity(site, tx, post, { kind: 'closed', actorId, motive: reason, note });
  site.outbox.emit(tx, 'question.closed', { postId: id, actorId });
}

/** Gives a question the status normal, and forgets any reason for which it was closed. */
export async function makeNormal(site: Site, tx: Tx, question: Question): Promise<void> {
  await replaceLinks(site, tx, { postId: question.id, sourceId: question.id, asDuplicate: true }, '');
  await updateQuestion(site, tx, question, { status: 'normal', closeReason: null, closeNote: null, closedAt: null });
}

export async function reopenQuestion(site: Site, tx: Tx, access: MemberAccess, post: QuestionPost): Promise<void> {
  ensureCan(access, 'reopen', post);
  if (post.row.status !== 'closed') return;
  const actorId = access.viewer.id;
  await makeNormal(site, tx, post.row);
  await recordActivity(site, tx, post, { kind: 'reopened', actorId });
  site.outbox.emit(tx, 'question.reopened', { postId: post.id, actorId });
}
