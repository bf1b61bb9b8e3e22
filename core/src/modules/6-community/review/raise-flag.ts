import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type ReviewItem, reviewItems, submitForReview } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { lockUser } from '../../2-members/accounts';
import { ensureCan, mayRead, type MemberAccess } from '../../3-content/access';
import { checkReason, lockAnyPost, type Post, type PostRef, threadPostOf } from '../../3-content/posts';

interface Flag {
  reason: number;
  text: string;
}

type Raised = Pick<ReviewItem, 'flaggerId' | 'motive' | 'note'>;

/** Of a member's texts on one flag, taken together. The newest are kept. */
const LONGEST_NOTE = 2000;

function checked(access: MemberAccess, type: Post['type'] | 'user', { reason, text }: Flag): Raised {
  const note = text.trim();
  checkReason({ action: 'flag', type }, reason, note, ['report_type', 'content']);
  return { flaggerId: access.viewer.id, motive: reason, note };
}

/** The text for a duplicate is an address, which no other can be joined to. */
function mergedNote(earlier: Raised, later: Raised): string {
  if ([earlier.motive, later.motive].includes(DUPLICATE_REASON)) return later.note;
  if (earlier.note.includes(later.note)) return earlier.note;
  return [...`${later.note}\n\n${earlier.note}`.trim()].slice(0, LONGEST_NOTE).join('');
}

/** A member has one waiting flag on a post or a profile, which a later one revises. Returns whether it is new. */
async function submitFlag(
  site: Site,
  tx: Tx,
  about: Pick<ReviewItem, 'queue' | 'userId'> & Partial<ReviewItem>,
  flag: Raised,
): Promise<boolean> {
  const earlier = await tx.find(reviewItems, { ...about, flaggerId: flag.flaggerId, outcome: 'waiting' });
  if (earlier)
    await tx.update(reviewItems, { id: earlier.id }, { motive: flag.motive, note: mergedNote(earlier, flag) });
  else await submitForReview(site, tx, { ...about, ...flag });
  return !earlier;
}

/** No number of flags hides anything: each member's is one item for staff. */
export function flagPost(site: Site, access: MemberAccess, ref: PostRef | undefined, flag: Flag): Promise<void> {
  return site.db.write(async (tx) => {
    const post = ref && (await lockAnyPost(tx, ref));
    if (!post || !mayRead(access, threadPostOf(post))) throw new Refusal('error.object.not_found');
    // Nobody may read a deleted comment, but whoever flags one has just seen it.
    if (post.comment?.status === 'deleted') throw new Refusal('error.object.already_deleted');
    ensureCan(access, 'flag', post);

    const about = {
      queue: 'flagged_post',
      userId: post.row.authorId,
      postId: post.id,
      questionId: post.question.id,
      ...(post.answer && { answerId: post.answer.id }),
    } as const;
    if (await submitFlag(site, tx, about, checked(access, post.type, flag)))
      site.outbox.emit(tx, 'post.flagged', { postId: post.id, actorId: access.viewer.id });
  });
}

export function flagUser(site: Site, access: MemberAccess, userId: number, flag: Flag): Promise<void> {
  return site.db.write(async (tx) => {
    await lockUser(tx, userId);
    if (userId === access.viewer.id) throw new Refusal('error.user.operate_yourself');
    ensureCan(access, 'flag');
    await submitFlag(site, tx, { queue: 'flagged_user', userId }, checked(access, 'user', flag));
  });
}
