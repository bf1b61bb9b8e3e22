import { lengthOf, LIMITS } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import type { MemberAccess } from '../../3-content/access';
import { prepareCommentEdit } from '../../3-content/comments';
import { prepareEdit } from '../../3-content/edits';
import { deletePost } from '../../3-content/moderation';
import { auditPost, type Post, type QuestionPost } from '../../3-content/posts';
import { closeQuestion, placeQuestion, titleOf } from '../../3-content/questions';
import type { TypedTag } from '../../3-content/tags';
import { flagsLike, lockItem, postIn, requireWaiting } from './queues';

interface Rewrite {
  title?: string;
  markdown?: string;
  tags?: TypedTag[];
  baseVersion?: number;
}

/** What a moderator does about a flag. `reason` and `text` are for closing, and the rest for editing. */
interface Decision extends Rewrite {
  action: 'edit' | 'close' | 'delete' | 'unlist' | 'dismiss';
  reason?: number;
  text?: string;
}

type Operation = (tx: Tx, post: Post) => Promise<unknown>;

function requireQuestion(post: Post): QuestionPost {
  if (post.type !== 'question') throw invalid('operation_type', 'error.review.questions_only');
  return post;
}

/** What is left out, or sent empty, stays as it is. */
async function prepareRewrite(
  site: Site,
  access: MemberAccess,
  post: Post,
  { title, markdown: typed, tags, baseVersion }: Rewrite,
): Promise<Operation> {
  const markdown = typed?.trim() ? typed : undefined;
  const { min, max } = { question: LIMITS.questionBody, answer: LIMITS.answerBody, comment: LIMITS.comment }[post.type];
  if (markdown && lengthOf(markdown) < min) throw invalid('content', 'validation.minLength', { limit: min });
  if (markdown && lengthOf(markdown) > max) throw invalid('content', 'validation.maxLength', { limit: max });

  if (post.type !== 'comment') {
    const heading = post.type === 'question' && {
      title: titleOf(title ?? '') || undefined,
      tags: tags?.length ? tags : undefined,
    };
    return prepareEdit(site, access, post, { ...heading, markdown, baseVersion, mustApply: true });
  }
  if (!markdown) throw invalid('content', 'validation.required');
  return prepareCommentEdit(site, access, post.id, markdown, { wireNames: { body: 'content' } });
}

/** Each is the command that the post's own menu runs, and so has the same effects. */
async function prepare(site: Site, access: MemberAccess, seen: Post, decision: Decision): Promise<Operation> {
  const { reason = 0, text = '' } = decision;
  switch (decision.action) {
    case 'edit':
      return prepareRewrite(site, access, seen, decision);
    case 'close':
      return (tx, post) => closeQuestion(site, tx, access, requireQuestion(post), { reason, text });
    case 'delete':
      return (tx, post) => deletePost(site, tx, access, post);
    case 'unlist':
      return async (tx, post) => {
        // Unlisting a pinned question does nothing, and the flag would be gone.
        await placeQuestion(site, tx, access, requireQuestion(post), 'unpin');
        await placeQuestion(site, tx, access, requireQuestion(post), 'hide');
      };
    case 'dismiss':
      return (tx, post) => auditPost(site, tx, access.viewer.id, 'review.flag_dismissed', post.id);
  }
}

/** The operation and the settling are one transaction, so a flag outlasts an operation that fails. */
export async function settleFlag(
  site: Site,
  access: MemberAccess,
  id: number | undefined,
  decision: Decision,
): Promise<void> {
  const seen = await postIn(site.db, await requireWaiting(site.db, access, 'flagged_post', id));
  const operate = await prepare(site, access, seen, decision);
  await site.db.write(async (tx) => {
    const item = await lockItem(tx, access, 'flagged_post', id);
    const isUpheld = decision.action !== 'dismiss';
    await settleItems(tx, flagsLike(item), isUpheld ? 'acted_on' : 'dismissed');
    if (isUpheld) await auditPost(site, tx, access.viewer.id, 'review.flag_upheld', seen.id);
    await operate(tx, await postIn(tx, item));
  });
}
