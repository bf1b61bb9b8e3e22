import {
  allOf,
  column,
  defineTable,
  type Page,
  type PageRange,
  type Reader,
  type RowOf,
  sql,
} from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import { type MemberAccess, threadInSpaces } from '../../3-content/access';

export const bookmarks = defineTable('bookmarks', {
  id: column.generatedKey,
  userId: column.integer,
  questionId: column.integer,
  createdAt: column.time,
});

export async function isBookmarked(db: Reader, viewer: Viewer, questionId: number): Promise<boolean> {
  return viewer !== undefined && (await db.find(bookmarks, { userId: viewer.id, questionId })) !== undefined;
}

export function listBookmarks(
  db: Reader,
  access: MemberAccess,
  range: PageRange,
): Promise<Page<RowOf<typeof bookmarks>>> {
  return db.page(
    bookmarks,
    allOf(sql`user_id = ${access.viewer.id}`, threadInSpaces(access, sql`bookmarks.question_id`)),
    sql`id DESC`,
    range,
  );
}
