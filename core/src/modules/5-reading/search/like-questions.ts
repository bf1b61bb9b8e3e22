// Questions that resemble a text. The search plugins find them, so other wording is found too.
import type { Input } from '@askloom/sdk/contract';
import { isIn, loaded, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, findSpace, readableQuestions } from '../../3-content/access';
import { loadQuestions, type Question } from '../../3-content/questions';
import { hasTerms, plainQuery, type Search } from './model';
import { resolveQuery } from './operators';
import type { ParsedQuery } from './parse-query';
import { rankPosts } from './rank';

const CANDIDATES = 100;

/** The ids of the best questions, or undefined if no search plugin has answered. */
export async function rankQuestions(site: Site, search: Omit<Search, 'limit'>): Promise<number[] | undefined> {
  if (!hasTerms(search.query)) return [];
  return (await rankPosts(site, { ...search, limit: CANDIDATES }))?.posts.map(({ threadId }) => threadId);
}

/** Those of these spaces that are restricted, or undefined if none is. */
export function restrictedAmong({ spaces }: Access, ids: number[]): number[] | undefined {
  const restricted = ids.filter((id) => spaces.all.get(id)?.isRestricted ?? true);
  return restricted.length > 0 ? restricted : undefined;
}

/** Those of these questions that the viewer's lists may show, in their order. */
export async function listedAmong(site: Site, access: Access, ids: number[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const found = new Set(
    await site.db.backgroundReader.ids(
      sql`SELECT id FROM questions WHERE id ${isIn(ids)} AND ${readableQuestions(access, 'listed')}`,
    ),
  );
  return ids.filter((id) => found.has(id));
}

export async function inOrder(site: Site, ids: number[]): Promise<Question[]> {
  const found = await loadQuestions(site.db, ids);
  return ids.map((id) => loaded(found, id));
}

/** For a title that is being typed. Until a space is chosen, it may be for any in which the member may ask. */
export async function similarQuestions(
  site: Site,
  access: Access,
  { title = '', space }: Input<'GET question/similar'>,
  limit: number,
): Promise<Question[]> {
  const chosen = space ? findSpace(access, space) : undefined;
  const sourceSpaceIds = restrictedAmong(access, chosen ? [chosen.id] : access.spaces.idsAt.ask);
  const ids = await rankQuestions(site, { purpose: 'similar', access, query: plainQuery(title), sourceSpaceIds });
  return inOrder(site, ids?.slice(0, limit) ?? []);
}

/** For a search that is being typed. An answer that matches stands for its question. */
export async function suggestQuestions(
  site: Site,
  access: Access,
  parsed: ParsedQuery,
  limit: number,
): Promise<Question[]> {
  const query = await resolveQuery(site, access, parsed);
  const ids = await rankQuestions(site, { purpose: 'suggest', access, query });
  return inOrder(site, ids?.slice(0, limit) ?? []);
}
