import type { Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import {
  announceThreads,
  approveIfHeld,
  isPublished,
  type QuestionPost,
  recordActivity,
  settleSuggestion,
} from '../posts';
import { reviveTagsOf } from '../tags';
import { makeNormal } from './close-question';
import { updateQuestion } from './update-question';

/** Deletion is soft, and moves no reputation. */
export async function deleteQuestion(site: Site, tx: Tx, access: MemberAccess, post: QuestionPost): Promise<void> {
  ensureCan(access, 'delete', post);
  const { id, question } = post;
  const actorId = access.viewer.id;
  if (question.status === 'deleted') return;

  await updateQuestion(site, tx, question, { status: 'deleted' });
  await settleSuggestion(site, tx, post, 'rejected', actorId);
  await settleItems(tx, { postId: id }, 'removed');
  await recordActivity(site, tx, post, { kind: 'deleted', actorId });
  site.outbox.emit(tx, 'question.deleted', { postId: id, actorId });
  await announceThreads(site, tx, [id]);
}

/** Approves a question that is held, or recovers one that is deleted. What was held back is announced only now. */
export async function publishQuestion(site: Site, tx: Tx, access: MemberAccess, post: QuestionPost): Promise<void> {
  ensureCan(access, 'recover', post);
  const { id, question } = post;
  const { authorId, status } = question;
  const actorId = access.viewer.id;
  if (isPublished(question)) return;
  await reviveTagsOf(tx, id);
  await makeNormal(site, tx, question);
  if (status === 'deleted') {
    await recordActivity(site, tx, post, { kind: 'undeleted', actorId });
    site.outbox.emit(tx, 'question.recovered', { postId: id, actorId });
  }
  if (await approveIfHeld(site, tx, actorId, id)) {
    await updateQuestion(site, tx, question, { activeAt: site.clock() });
    site.outbox.emit(tx, 'question.asked', { postId: id, actorId: authorId });
  }
  await announceThreads(site, tx, [id]);
}
