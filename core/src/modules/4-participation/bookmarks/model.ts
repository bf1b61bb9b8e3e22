import { column, defineTable, type Page, type PageRange, type Reader, type RowOf, sql } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';

export const bookmarks = defineTable('bookmarks', {
  id: column.generatedKey,
  userId: column.integer,
  questionId: column.integer,
  createdAt: column.time,
});

export async function isBookmarked(db: Reader, viewer: Viewer, questionId: number): Promise<boolean> {
  return viewer !== undefined && (await db.find(bookmarks, { userId: viewer.id, questionId })) !== undefined;
}

export function listBookmarks(db: Reader, userId: number, range: PageRange): Promise<Page<RowOf<typeof bookmarks>>> {
  return db.page(bookmarks, sql`user_id = ${userId}`, sql`id DESC`, range);
}
