// May this viewer read this post? `conditions.ts` asks the same in SQL.
import { isStaff } from '../../../kernel/http';
import { isDeleted, type Post, unpublishedPartsOf } from '../posts/model';
import type { TagSubject } from '../tags/model';
import { type Access, reaches } from './access';

/** Whatever the rules are about. */
export type Content = Post | TagSubject;

const isInsider = (access: Access, { question }: Post, userId: number): boolean =>
  access.viewer?.id === userId || reaches(access, question.spaceId, 'moderate');

/** Where this fails, the viewer must not even learn that the post exists. Having written it makes no difference. */
export const isInReadableSpace = (access: Access, { question }: Post): boolean => reaches(access, question.spaceId);

/**
 * Whoever may read a space may read what is published there. A question or an answer that is held or deleted is for its
 * author and the space's moderators, and so is everything under it. A deleted tag is for staff, and a deleted comment
 * is for nobody. Which spaces a tag is known in takes a query, so tags are found through `readableTags`.
 */
export function mayRead(access: Access, content: Content): boolean {
  if (content.type === 'tag') return !content.row.deleted || isStaff(access.viewer);
  if (!isInReadableSpace(access, content) || content.comment?.status === 'deleted') return false;
  return unpublishedPartsOf(content).every(({ authorId }) => isInsider(access, content, authorId));
}

/** Whether a list, a search or a feed may show it. An unlisted question is only for those who have its link. */
export function mayList(access: Access, post: Post): boolean {
  return mayRead(access, post) && unpublishedPartsOf(post).length === 0 && !post.question.unlisted;
}

/** Whether an entry on a member's profile may name it. That member has the link to an unlisted question anyway. */
export function mayShowOnProfile(access: Access, post: Post, ownerId: number): boolean {
  if (isDeleted(post) || !mayRead(access, post)) return false;
  const { unlisted, authorId } = post.question;
  return !unlisted || isInsider(access, post, authorId) || isInsider(access, post, ownerId);
}
