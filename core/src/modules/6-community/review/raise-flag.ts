import type { ObjectRef } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { type ReviewItem, submitForReview } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { lockUser } from '../../2-members/accounts';
import { ensureMay } from '../../2-members/reputation';
import { findPlace, isGone, mayReach, type Place } from '../../3-content/comments';
import { checkMotive } from '../../3-content/posts';
import { lockQuestion } from '../../3-content/questions';

interface Complaint {
  report_type: number;
  content?: string;
}

function checked(
  site: Site,
  flagger: Member,
  type: Place['type'] | 'user',
  { report_type: motive, content = '' }: Complaint,
): Pick<ReviewItem, 'flaggerId' | 'motive' | 'note'> {
  ensureMay(site, flagger, 'report.add');
  const note = content.trim();
  checkMotive({ action: 'flag', object_type: type }, motive, note, ['report_type', 'content']);
  return { flaggerId: flagger.id, motive, note };
}

/** No number of flags hides anything: each is one item for staff. */
export function flagPost(site: Site, flagger: Member, ref: ObjectRef | undefined, complaint: Complaint): Promise<void> {
  return site.db.write(async (tx) => {
    const seen = ref && (await findPlace(tx, ref.id));
    if (seen) await lockQuestion(tx, seen.question.id);
    const place = seen && (await findPlace(tx, seen.id));
    if (!place || place.type !== ref?.type || !mayReach(flagger, place)) throw new Refusal('error.object.not_found');
    if (isGone(place)) throw new Refusal('error.object.already_deleted');

    await submitForReview(site, tx, {
      ...checked(site, flagger, place.type, complaint),
      queue: 'flagged_post',
      userId: place.authorId,
      postId: place.id,
      questionId: place.question.id,
      answerId: place.answer?.id,
    });
    await site.outbox.emit(tx, 'post.flagged', { postId: place.id, actorId: flagger.id });
  });
}

export function flagUser(site: Site, flagger: Member, userId: number, complaint: Complaint): Promise<void> {
  return site.db.write(async (tx) => {
    await lockUser(tx, userId);
    if (userId === flagger.id) throw new Refusal('error.user.operate_yourself');
    await submitForReview(site, tx, { ...checked(site, flagger, 'user', complaint), queue: 'flagged_user', userId });
  });
}
