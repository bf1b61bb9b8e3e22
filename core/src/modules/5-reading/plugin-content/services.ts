import type { PostDocument } from '@askloom/sdk/contract';
import { isIn, type Sql, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { readablePosts, visitorAccess } from '../../3-content/access';
import { POSTS_IN_THREADS } from '../../3-content/posts';
import { loadCards } from './post-cards';

/** Plugins get what a visitor with a link could read. */
const readable = (site: Site, condition: Sql, limit: number): Sql =>
  sql`FROM ${POSTS_IN_THREADS} WHERE ${condition} AND ${readablePosts(visitorAccess(site))} ORDER BY posts.id LIMIT ${limit}`;

/** The questions and answers that a search plugin should have in its index. */
export function indexedPostIds(site: Site, after: number, limit: number): Promise<number[]> {
  return site.db.backgroundReader.values(sql`SELECT posts.id ${readable(site, sql`posts.id > ${after}`, limit)}`);
}

export function setUpPluginContent(site: Site): void {
  const { db, plugins, settings } = site;
  const documents = (condition: Sql, limit: number): Promise<PostDocument[]> =>
    db.backgroundReader.query(
      sql`SELECT posts.id, posts.type, questions.id AS question_id, posts.markdown,
            CASE WHEN posts.type = 'question' THEN questions.title ELSE '' END AS title ${readable(site, condition, limit)}`,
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
