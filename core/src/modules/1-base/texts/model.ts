import { column, defineTable, isIn, keyed, type Reader, type RowOf, sql } from '../../../kernel/database';

/** The text of a question, an answer, a comment, a tag's description or a bio. The first three take their ids from here. */
export const texts = defineTable('posts', {
  id: column.generatedKey,
  type: column.word<'question' | 'answer' | 'comment' | 'tag' | 'bio'>(),
  /** The fingerprint of the render chain that made `html`, or null while that is a stand-in. */
  renderedWith: column.nullable(column.text),
  excerpt: column.text,
  html: column.text,
  markdown: column.text,
  /** Whom each `@name` in it meant when it was written, such as `carol:5 nobody:0`. */
  mentions: column.nullable(column.text),
  /** These three are an import's: the score from votes that name no voter, and the credit that the source asks for. */
  baseScore: column.counter,
  licence: column.nullable(column.text),
  sourceUrl: column.nullable(column.text),
});

export type StoredText = RowOf<typeof texts>;

export type Body = Pick<StoredText, 'renderedWith' | 'excerpt' | 'html' | 'markdown' | 'mentions'>;

export function loadTexts(db: Reader, ids: number[]): Promise<Map<number, StoredText>> {
  return db.byIds(texts, ids);
}

/** The start of each text's HTML, without a tag that the cut has broken. */
export async function loadHtmlStarts(db: Reader, ids: number[], length: number): Promise<Map<number, string>> {
  const rows = await db.query<Pick<StoredText, 'id' | 'html'>>(
    sql`SELECT id, substr(html, 1, ${length}) AS html FROM posts WHERE id ${isIn(ids)}`,
  );
  const isBroken = (html: string): boolean => html.lastIndexOf('<') > html.lastIndexOf('>');
  return new Map(rows.map(({ id, html }) => [id, isBroken(html) ? html.slice(0, html.lastIndexOf('<')) : html]));
}

/** Lists show no more than this, and the whole texts are many times its size. */
export async function loadExcerpts(db: Reader, ids: number[]): Promise<Map<number, string>> {
  const rows = await db.query<Pick<StoredText, 'id' | 'excerpt'>>(
    sql`SELECT id, excerpt FROM posts WHERE ${keyed(texts, 'id', ids)}`,
  );
  return new Map(rows.map(({ id, excerpt }) => [id, excerpt]));
}
