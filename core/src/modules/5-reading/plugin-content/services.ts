import type { PostDocument } from '@askloom/sdk/contract';
import { type PluginFolder, readsRestricted } from '../../../host';
import { isIn, type Reader, type Sql, sql } from '../../../kernel/database';
import { type Site, siteLanguage } from '../../1-base/site';
import { type Access, loadDirectory, pluginAccess, readablePosts } from '../../3-content/access';
import { POSTS_IN_THREADS } from '../../3-content/posts';
import { loadQuestionTags } from '../../3-content/tags';
import { openEventsAmong } from './events';
import { loadCards } from './post-cards';

/** Plugins get what a visitor with a link could read, and with the permission that of restricted spaces too. */
const readable = (access: Access, condition: Sql, limit: number): Sql =>
  sql`FROM ${POSTS_IN_THREADS} WHERE ${condition} AND ${readablePosts(access)} ORDER BY posts.id LIMIT ${limit}`;

/** The questions and answers that a search plugin should have in its index. */
export async function indexedPosts(
  site: Site,
  after: number,
  limit: number,
): Promise<{ id: number; isRestricted: boolean }[]> {
  const access = await pluginAccess(site, true);
  const rows = await site.db.backgroundReader.query<{ id: number; spaceId: number }>(
    sql`SELECT posts.id, space_id ${readable(access, sql`posts.id > ${after}`, limit)}`,
  );
  return rows.map(({ id, spaceId }) => ({ id, isRestricted: access.spaces.all.get(spaceId)?.isRestricted ?? true }));
}

async function loadDocuments(db: Reader, source: Sql): Promise<PostDocument[]> {
  const rows = await db.query<Omit<PostDocument, 'tags' | 'isListed'> & { listed: number }>(
    sql`SELECT posts.id, posts.type, questions.id AS question_id, questions.space_id, posts.markdown,
          CASE WHEN posts.type = 'question' THEN questions.title ELSE '' END AS title,
          CASE WHEN questions.unlisted THEN 0 ELSE 1 END AS listed
        ${source}`,
  );
  const questionIds = rows.filter(({ type }) => type === 'question').map(({ id }) => id);
  const tags = await loadQuestionTags(db, questionIds);
  return rows.map(({ listed, ...post }) => {
    const slugs = (tags.get(post.id) ?? []).flatMap(({ slug, main }) => (main ? [slug, main.slug] : [slug]));
    return { ...post, tags: [...new Set(slugs)], isListed: listed === 1 };
  });
}

export function provideContent(site: Site): void {
  const { db, plugins, settings } = site;
  const accessOf = (plugin: PluginFolder): Promise<Access> => pluginAccess(site, readsRestricted(plugin));
  const documents = async (plugin: PluginFolder, condition: Sql, limit: number): Promise<PostDocument[]> =>
    loadDocuments(db.backgroundReader, readable(await accessOf(plugin), condition, limit));

  plugins.hasRestrictedContent = async () => (await loadDirectory(db)).isAnyRestricted;
  plugins.openEventsAmong = (events) => openEventsAmong(site, events);
  plugins.services.provide('content.getPosts', ({ ids }, { plugin }) =>
    documents(plugin, sql`posts.id ${isIn(ids)}`, ids.length),
  );
  plugins.services.provide('content.listPosts', ({ after, limit }, { plugin }) =>
    documents(plugin, sql`posts.id > ${after}`, limit),
  );
  plugins.services.provide('content.getCards', async ({ ids }, { plugin }) =>
    loadCards(site, await accessOf(plugin), ids),
  );
  plugins.services.provide('strings', ({ language = siteLanguage(site) }, { plugin }) =>
    Promise.resolve(plugin.texts.forTranslator(language)),
  );
  plugins.services.provide('site', () => {
    const { general, login, interface: display } = settings.current;
    return Promise.resolve({
      name: general.name,
      url: general.site_url,
      language: siteLanguage(site),
      timeZone: display.time_zone,
      isPrivate: login.login_required,
    });
  });
}
