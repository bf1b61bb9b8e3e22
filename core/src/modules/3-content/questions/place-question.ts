import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { announceThreads, type QuestionPost, recordActivity } from '../posts';
import { updateQuestion } from './update-question';

const PLACINGS = {
  pin: ['pinned', true, 'question.pinned'],
  unpin: ['pinned', false, 'question.unpinned'],
  hide: ['unlisted', true, 'question.unlisted'],
  show: ['unlisted', false, 'question.listed'],
} as const;

/** Pins or unlists a question, or undoes that. It is never both: asking for the second does nothing. */
export async function placeQuestion(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  post: QuestionPost,
  kind: keyof typeof PLACINGS,
): Promise<void> {
  ensureCan(access, kind, post);
  const { question } = post;
  const [flag, value, event] = PLACINGS[kind];
  if (question[flag] === value || (value && (question.pinned || question.unlisted))) return;
  await updateQuestion(site, tx, question, { [flag]: value });
  await recordActivity(site, tx, post, { kind, actorId: access.viewer.id });
  site.outbox.emit(tx, event, { postId: question.id, actorId: access.viewer.id });
  if (flag === 'unlisted') await announceThreads(site, tx, [question.id]);
}
