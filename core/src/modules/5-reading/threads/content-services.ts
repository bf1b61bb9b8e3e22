import type { PostDocument } from '@askloom/sdk/contract';
import { isIn, type Reader, type Sql, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { publishedAnswer, publishedQuestion } from '../../3-content/posts';
import { loadCards } from './post-cards';

/** Plugins get what a visitor with a link could read. */
const readable = (condition: Sql, limit: number): Sql =>
  sql`FROM posts LEFT JOIN answers ON answers.id = posts.id
    JOIN questions ON questions.id = coalesce(answers.question_id, posts.id)
    WHERE ${condition} AND ${publishedQuestion} AND (answers.id IS NULL OR ${publishedAnswer})
    ORDER BY posts.id LIMIT ${limit}`;

export function readablePostIds(db: Reader, after: number, limit: number): Promise<number[]> {
  return db.values(sql`SELECT posts.id ${readable(sql`posts.id > ${after}`, limit)}`);
}

export function provideContent(site: Site): void {
  const { db, plugins, settings } = site;
  const documents = (condition: Sql, limit: number): Promise<PostDocument[]> =>
    db.backgroundReader.query(
      sql`SELECT posts.id, posts.type, questions.id AS question_id, posts.markdown,
            CASE WHEN posts.type = 'question' THEN questions.title ELSE '' END AS title ${readable(condition, limit)}`,
    );

  plugins.services.provide('content.getPosts', ({ ids }) => documents(sql`posts.id ${isIn(ids)}`, ids.length));
  plugins.services.provide('content.listPosts', ({ after, limit }) => documents(sql`posts.id > ${after}`, limit));
  plugins.services.provide('content.getCards', ({ ids }) => loadCards(site, ids));
  plugins.services.provide('site', () => {
    const { general, login, interface: display } = settings.current;
    return Promise.resolve({
      name: general.name,
      url: general.site_url,
      language: display.language,
      isPrivate: login.login_required,
    });
  });
}
