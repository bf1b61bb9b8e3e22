import { column, defineTable, isIn, sql, type Reader, type RowOf } from '../../kernel/database';

/** The text of a question, an answer or a tag's description. Questions and answers take their ids from here. */
export const posts = defineTable('posts', {
  id: column.generatedKey,
  type: column.word<'question' | 'answer' | 'tag'>(),
  /** The fingerprint of the render chain that made `html`, or null while that is a stand-in. */
  renderedWith: column.nullable(column.text),
  excerpt: column.text,
  html: column.text,
  markdown: column.text,
});

export type Post = RowOf<typeof posts>;

export type Body = Omit<Post, 'id' | 'type'>;

export const STATUS_CODES = { normal: 1, closed: 2, deleted: 10, pending: 11 } as const;

export type PostStatus = keyof typeof STATUS_CODES;

export function loadPosts(db: Reader, ids: number[]): Promise<Map<number, Post>> {
  return db.byIds(posts, ids);
}

/** Lists show no more than this, and the whole texts are many times its size. */
export async function loadExcerpts(db: Reader, ids: number[]): Promise<Map<number, string>> {
  const rows = await db.query<Pick<Post, 'id' | 'excerpt'>>(sql`SELECT id, excerpt FROM posts WHERE id ${isIn(ids)}`);
  return new Map(rows.map(({ id, excerpt }) => [id, excerpt]));
}
