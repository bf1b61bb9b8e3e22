import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { MemberAccess } from '../../3-content/access';
import { deletePost, publishPost } from '../../3-content/moderation';
import { lockItem, postIn } from './queues';

/** An author can edit a held question or answer, and what is published must be what the moderator read. */
export function settleQueuedPost(
  site: Site,
  access: MemberAccess,
  id: number,
  approved: boolean,
  versionRead?: number,
): Promise<void> {
  return site.db.write(async (tx) => {
    const post = await postIn(tx, await lockItem(tx, access, 'queued_post', id));
    if (approved && post.type !== 'comment' && versionRead !== undefined && versionRead !== post.row.version)
      throw new Refusal('error.revision.conflict', { message: { key: 'error.review.changed' } });
    await (approved ? publishPost : deletePost)(site, tx, access, post);
  });
}
