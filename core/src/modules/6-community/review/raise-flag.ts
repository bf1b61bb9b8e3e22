import { Refusal } from '../../../kernel/errors';
import { type ReviewItem, submitForReview } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { lockUser } from '../../2-members/accounts';
import { ensureCan, mayRead, type MemberAccess } from '../../3-content/access';
import { checkReason, lockAnyPost, type Post, type PostRef, threadPostOf } from '../../3-content/posts';

export interface Flag {
  reason: number;
  text: string;
}

function checked(
  access: MemberAccess,
  type: Post['type'] | 'user',
  { reason, text }: Flag,
): Pick<ReviewItem, 'flaggerId' | 'motive' | 'note'> {
  const note = text.trim();
  checkReason({ action: 'flag', type }, reason, note, ['report_type', 'content']);
  return { flaggerId: access.viewer.id, motive: reason, note };
}

/** No number of flags hides anything: each is one item for staff. */
export function flagPost(site: Site, access: MemberAccess, ref: PostRef | undefined, flag: Flag): Promise<void> {
  return site.db.write(async (tx) => {
    const post = ref && (await lockAnyPost(tx, ref));
    if (!post || !mayRead(access, threadPostOf(post))) throw new Refusal('error.object.not_found');
    // Nobody may read a deleted comment, but whoever flags one has just seen it.
    if (post.comment?.status === 'deleted') throw new Refusal('error.object.already_deleted');
    ensureCan(access, 'flag', post);

    await submitForReview(site, tx, {
      ...checked(access, post.type, flag),
      queue: 'flagged_post',
      userId: post.row.authorId,
      postId: post.id,
      questionId: post.question.id,
      answerId: post.answer?.id,
    });
    await site.outbox.emit(tx, 'post.flagged', { postId: post.id, actorId: access.viewer.id });
  });
}

export function flagUser(site: Site, access: MemberAccess, userId: number, flag: Flag): Promise<void> {
  return site.db.write(async (tx) => {
    await lockUser(tx, userId);
    if (userId === access.viewer.id) throw new Refusal('error.user.operate_yourself');
    ensureCan(access, 'flag');
    await submitForReview(site, tx, { ...checked(access, 'user', flag), queue: 'flagged_user', userId });
  });
}
