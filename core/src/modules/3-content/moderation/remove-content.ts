import { raw, sql, type Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { can, type MemberAccess } from '../access';
import { dropSuggestionsBy, lockAnyPost } from '../posts';
import { deletePost } from './post-status';

/**
 * Deletes each of a member's posts as staff would one by one, so that every count follows, and so that those in other
 * moderators' spaces stay. What they sent to review goes too.
 */
export async function removeContentOf(site: Site, tx: Tx, access: MemberAccess, userId: number): Promise<void> {
  await dropSuggestionsBy(tx, userId);
  await settleItems(tx, { flaggerId: userId }, 'dismissed');
  for (const type of ['comment', 'answer', 'question'] as const) {
    for (const id of await tx.values(sql`SELECT id FROM ${raw(type)}s WHERE author_id = ${userId}`)) {
      const post = await lockAnyPost(tx, { type, id });
      if (post && post.row.status !== 'deleted' && can(access, 'delete', post))
        await deletePost(site, tx, access, post);
    }
  }
  site.outbox.emit(tx, 'member.content_removed', { userId });
}
