// May this viewer read this post? `conditions.ts` asks the same in SQL.
import { isStaff } from '../../../kernel/http';
import { isDeleted, type Post, unpublishedPartsOf } from '../posts/model';
import type { TagSubject } from '../tags/model';
import type { Access } from './access';

/** Whatever the rules are about. */
export type Content = Post | TagSubject;

const isInsider = ({ viewer }: Access, userId: number): boolean => isStaff(viewer) || viewer?.id === userId;

/**
 * Anyone may read what is published. A question or an answer that is held or deleted is for its author and staff,
 * and so is everything under it. A deleted tag is for staff, and a deleted comment is for nobody.
 */
export function mayRead(access: Access, content: Content): boolean {
  if (content.type === 'tag') return !content.row.deleted || isStaff(access.viewer);
  if (content.comment?.status === 'deleted') return false;
  return unpublishedPartsOf(content).every(({ authorId }) => isInsider(access, authorId));
}

/** Whether a list, a search or a feed may show it. An unlisted question is only for those who have its link. */
export function mayList(access: Access, post: Post): boolean {
  return mayRead(access, post) && unpublishedPartsOf(post).length === 0 && !post.question.unlisted;
}

/** Whether an entry on a member's profile may name it. That member has the link to an unlisted question anyway. */
export function mayShowOnProfile(access: Access, post: Post, ownerId: number): boolean {
  if (isDeleted(post) || !mayRead(access, post)) return false;
  return !post.question.unlisted || isInsider(access, post.question.authorId) || isInsider(access, ownerId);
}
