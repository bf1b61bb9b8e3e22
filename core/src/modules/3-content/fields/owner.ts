import type { CommandOwner } from '@askloom/sdk/contract';
import { isStaff } from '../../../kernel/http';
import { type Access, reaches } from '../access';
import { type Post, unpublishedPartsOf } from '../posts/model';
import type { TagSubject } from '../tags/model';

/** What plugins' fields and commands need to know of the thing that they are on. */
export interface Owner {
  type: CommandOwner;
  /** 0 while it has yet to be stored. */
  id: number;
  /** A member is the author of their profile, and a tag has none. */
  authorId?: number;
  /** These two are a post's. */
  spaceId?: number;
  questionId?: number;
  /** It is an article, or a comment on one. */
  isArticle?: boolean;
  /** It is deleted or held, or under a post that is. */
  isWithheld?: boolean;
}

export function ownerOf(content: Post | TagSubject): Owner {
  const { type, id } = content;
  if (content.type === 'tag') return { type, id, isWithheld: content.row.deleted };
  const { row, question } = content;
  const isWithheld = unpublishedPartsOf(content).length > 0;
  const { spaceId, isArticle } = question;
  return { type, id, authorId: row.authorId, spaceId, questionId: question.id, isArticle, isWithheld };
}

export const memberAsOwner = (id: number): Owner => ({ type: 'member', id, authorId: id });

/** For a post, that is whoever moderates its space. */
export function isStaffFor(access: Access, { spaceId }: Owner): boolean {
  return spaceId === undefined ? isStaff(access.viewer) : reaches(access, spaceId, 'moderate');
}

export function isAuthorOrStaff(access: Access, owner: Owner): boolean {
  return (access.viewer !== undefined && access.viewer.id === owner.authorId) || isStaffFor(access, owner);
}

export function isInRestrictedSpace({ spaces }: Access, { spaceId }: Pick<Owner, 'spaceId'>): boolean {
  return spaceId !== undefined && spaces.all.get(spaceId)?.isRestricted !== false;
}
