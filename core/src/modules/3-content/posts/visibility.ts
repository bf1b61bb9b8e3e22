// The one rule for who may see a post: as a function for a loaded one, and as conditions for lists.
import { sql, type Sql } from '../../../kernel/database';
import { isStaff, type Viewer } from '../../../kernel/http';
import type { PostStatus } from './model';

const isInsider = (viewer: Viewer, userId: number): boolean => isStaff(viewer) || viewer?.id === userId;

export function isPublished({ status }: { status: PostStatus }): boolean {
  return status === 'normal' || status === 'closed';
}

export function isListed(question: { status: PostStatus; unlisted: boolean }): boolean {
  return isPublished(question) && !question.unlisted;
}

/** Whether a link to a post opens for this viewer. An answer also needs its question to. */
export function mayOpen(viewer: Viewer, post: { status: PostStatus; authorId: number }): boolean {
  return isPublished(post) || isInsider(viewer, post.authorId);
}

export const publishedQuestion = sql`questions.status IN ('normal', 'closed')`;

/** In lists, searches and counts. The partial indexes on `questions` repeat this wording. */
export const listedQuestion = sql`${publishedQuestion} AND NOT questions.unlisted`;

export const publishedAnswer = sql`answers.status = 'normal'`;

/** Under its question. A deleted answer shows only where an address names it. */
export function shownAnswer(viewer: Viewer): Sql {
  if (isStaff(viewer)) return sql`answers.status <> 'deleted'`;
  if (!viewer) return publishedAnswer;
  return sql`(${publishedAnswer} OR (answers.status = 'pending' AND answers.author_id = ${viewer.id}))`;
}

/** On its author's profile. */
export function questionOnProfile(viewer: Viewer, authorId: number): Sql {
  return sql`author_id = ${authorId} AND ${isInsider(viewer, authorId) ? sql`status <> 'deleted'` : listedQuestion}`;
}

export function answerOnProfile(viewer: Viewer, authorId: number): Sql {
  return sql`author_id = ${authorId} AND ${isInsider(viewer, authorId) ? sql`status <> 'deleted'` : publishedAnswer}`;
}

/** Whether an entry on a member's profile may name a question. That member has the link to an unlisted one anyway. */
export function mayPointAt(
  viewer: Viewer,
  question: { status: PostStatus; unlisted: boolean; authorId: number },
  ownerId: number,
): boolean {
  if (question.status === 'deleted' || !mayOpen(viewer, question)) return false;
  return !question.unlisted || isInsider(viewer, question.authorId) || viewer?.id === ownerId;
}
