import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, isInReadableSpace, type MemberAccess } from '../../3-content/access';
import { lockAnyPost } from '../../3-content/posts';
import { updateQuestion } from '../../3-content/questions';
import { bookmarks } from './model';

/** Returns how many the question has. One can be taken off a question that has been deleted since. */
export function setBookmark(site: Site, access: MemberAccess, questionId: number, wanted: boolean): Promise<number> {
  return site.db.write(async (tx) => {
    const post = await lockAnyPost(tx, { type: 'question', id: questionId });
    if (!post || !isInReadableSpace(access, post)) throw new Refusal('error.question.not_found');
    const key = { userId: access.viewer.id, questionId };
    const removed = wanted ? 0 : await tx.delete(bookmarks, key);
    if (!removed) ensureCan(access, 'bookmark', post);

    const added = wanted && (await tx.insertIfNew(bookmarks, { ...key, createdAt: site.clock() })) ? 1 : 0;
    await updateQuestion(site, tx, post.row, { bookmarkCount: post.row.bookmarkCount + added - removed });
    if (added || removed)
      site.outbox.emit(tx, 'question.bookmarked', { postId: questionId, actorId: key.userId, isBookmarked: wanted });
    return post.row.bookmarkCount;
  });
}
