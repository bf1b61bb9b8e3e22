import type { Emoji } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost, NO_SUCH_OBJECT, type PostRef, type ThreadPost } from '../../3-content/posts';
import { reactions } from './model';

/** Returns the post's key. Repeating it changes nothing. */
export function setReaction(
  site: Site,
  access: MemberAccess,
  ref: PostRef<ThreadPost['type']> | undefined,
  emoji: Emoji,
  active: boolean,
): Promise<number> {
  return site.db.write(async (tx) => {
    const post = await lockPost(tx, access, ref, NO_SUCH_OBJECT);
    ensureCan(access, 'react', post);
    const key = { postId: post.id, emoji, userId: access.viewer.id };
    if (!active) await tx.delete(reactions, key);
    else if (await tx.insertIfNew(reactions, key)) {
      site.outbox.emit(tx, 'post.reacted', { postId: post.id, actorId: access.viewer.id });
    }
    return post.id;
  });
}
