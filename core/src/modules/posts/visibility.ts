// The one rule for who may see a post: as a function for a loaded one, and as conditions for lists.
import { sql, type Sql } from '../../kernel/database';
import { isStaff, type Viewer } from '../../kernel/http';
import type { PostStatus } from './model';

export function isPublished({ status }: { status: PostStatus }): boolean {
  return status === 'normal' || status === 'closed';
}

/** Whether a link to a post opens for this viewer. An answer also needs its question to. */
export function mayOpen(viewer: Viewer, post: { status: PostStatus; authorId: number }): boolean {
  return isPublished(post) || isStaff(viewer) || viewer?.id === post.authorId;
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
