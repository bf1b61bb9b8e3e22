import { SEARCH_LIMIT, type SearchOrder } from '@askloom/sdk/contract';
import { pageClause, type PageRange, sql, type Sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { type Access, withinSpace } from '../../3-content/access';
import { rankByWords } from './by-words';
import { matchingPosts } from './candidates';
import type { Wanted } from './marks';
import { hasTerms, plainQuery, type Ranking, type Search } from './model';
import { REORDERED } from './near-ties';
import { ensureDatesExist, type Query, resolveQuery } from './operators';
import type { ParsedQuery } from './parse-query';
import { rankPosts } from './rank';

interface Found extends Omit<Ranking, 'posts'> {
  count: number;
  ids: number[];
  /** The phrases and words as they were typed. */
  terms: string[];
  wanted: Wanted;
}

const SORTS: Record<SearchOrder, Sql> = {
  relevance: sql`created_at DESC`,
  newest: sql`created_at DESC`,
  active: sql`active_at DESC`,
  score: sql`score DESC`,
};

/** Each costs a small search. */
const MOST_CORRECTIONS = 5;
const CORRECTION_CANDIDATES = 20;

/** A search of only operators needs no plugin. */
async function listPosts(
  site: Site,
  access: Access,
  query: Query,
  order: SearchOrder,
  range: PageRange,
): Promise<Found> {
  const db = site.db.backgroundReader;
  const matches = matchingPosts(access, query);
  const [count = 0] = await db.values(sql`SELECT count(*) FROM ${matches}`);
  const ids = await db.values(sql`SELECT id FROM ${matches} ORDER BY ${SORTS[order]}, id DESC ${pageClause(range)}`);
  return { count, ids, matched: 'all', corrections: [], terms: [], wanted: { words: [], phrases: [] } };
}

/** An index hears late of a move or a deletion, so a near word is shown only if it finds a post that may be shown. */
async function safeCorrections(site: Site, search: Search, { corrections }: Ranking): Promise<Ranking['corrections']> {
  const offered = corrections.slice(0, MOST_CORRECTIONS);
  const rankings = await Promise.all(
    offered.map(({ word }) =>
      rankByWords(site, { ...search, query: plainQuery(word), limit: CORRECTION_CANDIDATES, enough: undefined }),
    ),
  );
  return offered.filter((_, place) => rankings[place]?.posts.length && rankings[place].corrections.length === 0);
}

/** The search plugins rank. The other orders and paging are applied here. */
export async function findPosts(
  site: Site,
  viewersAccess: Access,
  parsed: ParsedQuery,
  order: SearchOrder,
  range: PageRange,
): Promise<Found> {
  const access = withinSpace(viewersAccess, parsed.space);
  const query = await resolveQuery(site, access, parsed);
  ensureDatesExist(query);
  if (!hasTerms(query) && query.excluded.length === 0) return listPosts(site, access, query, order, range);

  // Checking thousands of scattered posts costs more than all the rest. But other orders need them, and so does fusion.
  const needsAll = order !== 'relevance' || site.plugins.hooks.searchByMeaning.length > 0;
  const enough = needsAll ? undefined : Math.min(Math.max(REORDERED, range.page * range.size), SEARCH_LIMIT);
  const isContinued = range.page > 1;
  const search: Search = { purpose: 'search', access, query, order, limit: SEARCH_LIMIT, enough, isContinued };
  const ranking = await rankPosts(site, search);
  if (!ranking) throw new Refusal('error.plugin.unavailable');
  const { posts, more = 0, matched, by } = ranking;
  const sorted = order === 'relevance' ? posts : posts.toSorted((a, b) => b.sortKey - a.sortKey || b.id - a.id);
  const corrections = await safeCorrections(site, search, ranking);
  const { words, phrases } = query;
  return {
    count: posts.length + more,
    ids: sorted.slice((range.page - 1) * range.size, range.page * range.size).map(({ id }) => id),
    matched,
    corrections,
    terms: [...phrases, ...words],
    wanted: { by, phrases, words: [...corrections.map(({ word }) => word), ...words] },
  };
}
