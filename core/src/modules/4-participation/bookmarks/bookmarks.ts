import { column, defineTable, type Page, type PageRange, type Reader, type RowOf, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, type Member, requireKey, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { mayOpen } from '../../3-content/posts';
import { lockQuestion, updateQuestion } from '../../3-content/questions';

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

/** Returns how many the question has. One can be taken off a question that is no longer there to be seen. */
function setBookmark(site: Site, member: Member, questionId: number, wanted: boolean): Promise<number> {
  return site.db.write(async (tx) => {
    const question = await lockQuestion(tx, questionId);
    const key = { userId: member.id, questionId };
    const removed = wanted ? 0 : await tx.delete(bookmarks, key);
    if (!question || !(removed || mayOpen(member, question))) throw new Refusal('error.question.not_found');

    const added = wanted && (await tx.insertIfNew(bookmarks, { ...key, createdAt: site.clock() })) ? 1 : 0;
    await updateQuestion(site, tx, question, { bookmarkCount: question.bookmarkCount + added - removed });
    return question.bookmarkCount;
  });
}

export function setUpBookmarks(site: Site, api: Api): void {
  api.on('POST collection/switch', async ({ viewer, input: { object_id: wireId, bookmark = false } }) => ({
    object_collection_count: await setBookmark(site, viewer, requireKey('question', wireId), bookmark),
  }));
}
