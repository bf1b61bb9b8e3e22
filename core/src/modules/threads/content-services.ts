import type { PostDocument } from '@askloom/sdk/contract';
import { isIn, sql, type Reader, type Sql } from '../../kernel/database';
import { publishedAnswer, publishedQuestion } from '../posts';
import type { Site } from '../site';

/** Plugins get what a visitor with a link could read. */
const readable = (condition: Sql, limit: number): Sql =>
  sql`FROM posts LEFT JOIN answers ON answers.id = posts.id
    JOIN questions ON questions.id = coalesce(answers.question_id, posts.id)
    WHERE ${condition} AND ${publishedQuestion} AND (answers.id IS NULL OR ${publishedAnswer})
    ORDER BY posts.id LIMIT ${limit}`;

export function readablePostIds(db: Reader, after: number, limit: number): Promise<number[]> {
  return db.values(sql`SELECT posts.id ${readable(sql`posts.id > ${after}`, limit)}`);
}

export function provideContent({ db, plugins }: Site): void {
  const documents = (condition: Sql, limit: number): Promise<PostDocument[]> =>
    db.aside.query(
      sql`SELECT posts.id, posts.type, questions.id AS question_id, posts.markdown,
            CASE WHEN posts.type = 'question' THEN questions.title ELSE '' END AS title ${readable(condition, limit)}`,
    );

  plugins.services.provide('content.getPosts', ({ ids }) => documents(sql`posts.id ${isIn(ids)}`, ids.length));
  plugins.services.provide('content.listPosts', ({ after, limit }) => documents(sql`posts.id > ${after}`, limit));
}
