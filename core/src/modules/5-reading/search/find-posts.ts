import { SEARCH_LIMIT, type SearchOrder } from '@askloom/sdk/contract';
import { allOf, join, pageClause, type PageRange, sql, type Sql, tableOfIds } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { type Access, withinSpace } from '../../3-content/access';
import { passes, type Query, typesIn, withAuthor } from './operators';
import type { ParsedQuery } from './parse-query';
import { rankPosts } from './rank';

export interface Found {
  count: number;
  ids: number[];
  matched: 'all' | 'any';
  terms: string[];
}

const SORTS: Record<SearchOrder, Sql> = {
  relevance: sql`created_at DESC`,
  newest: sql`created_at DESC`,
  active: sql`active_at DESC`,
  score: sql`score DESC`,
};

/** The visible posts that pass the operators. */
function matchingPosts(access: Access, query: Query): Sql {
  const sources = {
    question: sql`SELECT id, score, created_at, active_at FROM questions`,
    answer: sql`SELECT answers.id, answers.score, answers.created_at, answers.created_at AS active_at
      FROM answers JOIN questions ON questions.id = answers.question_id`,
  };
  const selects = typesIn(query).map((type) => sql`${sources[type]} WHERE ${passes(access, query, type)}`);
  return sql`(${join(selects, ' UNION ALL ')}) AS matches`;
}

/** The same from among these, in one pass over them. SQLite keeps the order of a cross join. */
function matchingCandidates(access: Access, query: Query, candidates: number[]): Sql {
  const isOfType = { question: sql`answers.id IS NULL`, answer: sql`answers.id IS NOT NULL` };
  const cases = typesIn(query).map((type) => allOf(isOfType[type], passes(access, query, type)));
  return sql`(SELECT value AS id, coalesce(answers.score, questions.score) AS score,
      coalesce(answers.created_at, questions.created_at) AS created_at,
      coalesce(answers.created_at, questions.active_at) AS active_at
    FROM ${tableOfIds(candidates)} AS candidates LEFT JOIN answers ON answers.id = value CROSS JOIN questions
    WHERE questions.id = coalesce(answers.question_id, value) AND (${join(cases, ' OR ')})) AS matches`;
}

async function pageOf(
  site: Site,
  access: Access,
  query: Query,
  order: SearchOrder,
  range: PageRange,
  ranked?: number[],
): Promise<Pick<Found, 'count' | 'ids'>> {
  const db = site.db.backgroundReader;
  const candidates = ranked && [...new Set(ranked)];
  const matches = candidates ? matchingCandidates(access, query, candidates) : matchingPosts(access, query);
  if (candidates && order === 'relevance') {
    const passing = new Set(await db.ids(sql`SELECT id FROM ${matches}`));
    const ids = candidates.filter((id) => passing.has(id));
    return { count: ids.length, ids: ids.slice((range.page - 1) * range.size, range.page * range.size) };
  }
  const [count = 0] = await db.values(sql`SELECT count(*) FROM ${matches}`);
  return {
    count,
    ids: await db.values(sql`SELECT id FROM ${matches} ORDER BY ${SORTS[order]}, id DESC ${pageClause(range)}`),
  };
}

/** The search plugin ranks by words. Operators, visibility, the other orders and paging are applied here. */
export async function findPosts(
  site: Site,
  viewersAccess: Access,
  parsed: ParsedQuery,
  order: SearchOrder,
  range: PageRange,
): Promise<Found> {
  const access = withinSpace(viewersAccess, parsed.space);
  const query = await withAuthor(site, access.viewer, parsed);
  const { words, phrases } = query;
  const terms = [...phrases, ...words];
  if (terms.length === 0) return { ...(await pageOf(site, access, query, order, range)), matched: 'all', terms };

  const attempt = async (match: Found['matched'], unfinished?: true): Promise<Found> => {
    const ranked = await rankPosts(site, access, { words, phrases, match, unfinished, limit: SEARCH_LIMIT });
    if (!ranked) throw new Refusal('error.plugin.unavailable');
    return { ...(await pageOf(site, access, query, order, range, ranked)), matched: match, terms };
  };
  const strict = await attempt('all');
  if (strict.count > 0) return strict;
  // The search box suggests posts for half a word, so sending that must find them too.
  const begun = words.length > 0 ? await attempt('all', true) : strict;
  if (begun.count > 0) return begun;
  const loose = await attempt('any');
  return loose.count > 0 ? loose : strict;
}
