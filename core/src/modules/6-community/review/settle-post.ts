import type { Input } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { deletePost, publishPost } from '../../5-reading/threads';
import { lockItem, placeOf } from './queues';

/** An author can edit a held post, and what is published must be what the moderator read. */
export function settleQueuedPost(
  site: Site,
  actor: Member,
  { review_id: id, status, base_version: read }: Input<'PUT review/pending/post'>,
): Promise<void> {
  const approved = status === 'approve';
  return site.db.write(async (tx) => {
    const place = await placeOf(tx, await lockItem(tx, 'queued_post', id));
    if (approved && read !== undefined && read !== (place.answer ?? place.question).version)
      throw new Refusal('error.revision.conflict', { message: { key: 'error.review.changed' } });
    await (approved ? publishPost : deletePost)(site, tx, actor.id, place);
  });
}
