// Asks the enabled search by words, and the one on standby for whatever that cannot answer.
import type { SearchRanking } from '@askloom/sdk/contract';
import { PluginFailure, type Searcher } from '../../../host';
import type { Site } from '../../1-base/site';
import { allPassingIds, candidatesAmong, passingIds, passingIdsNear } from './candidates';
import type { Candidate, Ranking, Search } from './model';
import { breakNearTies } from './near-ties';
import { narrowsPosts } from './parse-query';
import { hasSpaces, partOf, requestOf } from './request';
import { simpleQueriesFor } from './simple-queries';

export interface WordRanking extends Ranking {
  /** The plugin that has answered. */
  by?: Searcher;
}

export const NO_MATCHES: WordRanking = { posts: [], matched: 'all', corrections: [] };

/** A share of the limit. */
const FEW = 0.1;

async function rankPassing(site: Site, rank: NonNullable<Searcher['rank']>, search: Search): Promise<SearchRanking> {
  const request = requestOf(search);
  const among = async (postIds: number[]): Promise<SearchRanking> =>
    postIds.length > 0 ? rank.promise({ ...request, postIds }) : { ids: [] };
  if (!narrowsPosts(search.query)) return rank.promise(request);
  const passing = await passingIds(site, search);
  if (passing) return among(passing);

  // So many pass that the best matches usually have enough of them. But a plugin may give only a thread's best post,
  // and an operator may want another, so it is asked again about the threads that it has found.
  const unfiltered = await rank.promise({ ...request, enough: undefined });
  const near = await passingIdsNear(site, search, unfiltered.ids);
  const ranking = near ? await among(near) : unfiltered;
  const isStarved =
    unfiltered.ids.length >= request.limit && ranking.ids.length + (ranking.more ?? 0) < FEW * request.limit;
  const all = isStarved ? await allPassingIds(site, search) : undefined;
  return all ? among(all) : ranking;
}

/** Undefined if this plugin has no way to answer. */
async function ask(site: Site, searcher: Searcher, search: Search): Promise<Ranking | undefined> {
  const { rank, query } = searcher;
  if (rank) {
    const { matched = 'all', corrections = [], more = 0, ...ranking } = await rankPassing(site, rank, search);
    const posts = breakNearTies(await candidatesAmong(site, search, ranking));
    // A plugin's count is believed only if all that it has returned may be shown.
    const isCut = more > 0 && search.enough !== undefined;
    if (isCut && posts.length < ranking.ids.length) return ask(site, searcher, { ...search, enough: undefined });
    return posts.length > 0 ? { posts, more: isCut ? more : 0, matched, corrections } : NO_MATCHES;
  }
  if (!query || search.query.excluded.length > 0) return undefined;
  for (const step of simpleQueriesFor(requestOf(search))) {
    const posts = await candidatesAmong(site, search, { ids: await query.promise(step) });
    if (posts.length > 0) return { posts, matched: step.match, corrections: [] };
  }
  return NO_MATCHES;
}

async function firstToAnswer(site: Site, searchers: Searcher[], search: Search): Promise<WordRanking | undefined> {
  if (!hasSpaces(search)) return NO_MATCHES;
  for (const searcher of searchers) {
    try {
      const ranking = await ask(site, searcher, search);
      if (ranking) return { ...ranking, by: searcher };
    } catch (error) {
      if (!(error instanceof PluginFailure)) throw error;
    }
  }
  return undefined;
}

/** Two plugins' scores cannot be compared, so their matches take turns. One that has all the words begins. */
function interleaved(open: WordRanking, restricted: WordRanking): WordRanking {
  if (restricted.posts.length === 0) return open;
  const isOpenWeaker = open.posts.length === 0 || (open.matched === 'any' && restricted.matched === 'all');
  const [first, second] = isOpenWeaker ? [restricted, open] : [open, restricted];
  const posts = Array.from({ length: Math.max(first.posts.length, second.posts.length) })
    .flatMap((_, place) => [first.posts[place], second.posts[place]])
    .flatMap((post): Candidate[] => (post ? [{ ...post, score: undefined }] : []));
  return { ...first, posts, more: (first.more ?? 0) + (second.more ?? 0) };
}

/**
 * Undefined if no plugin has answered. A plugin without the permission has only the open spaces in its index, and
 * cannot tell them apart. The one on standby then answers for the rest.
 */
export async function rankByWords(site: Site, search: Search): Promise<WordRanking | undefined> {
  const searchers = site.plugins.hooks.searchByWords;
  const trusted = searchers.filter(({ readsRestricted }) => readsRestricted);
  if (trusted.length === searchers.length) return firstToAnswer(site, searchers, search);

  const { all, idsAt } = search.access.spaces;
  const skipsOpenSpace = [...all.values()].some(({ id, isRestricted }) => !isRestricted && !idsAt.read.includes(id));
  if (search.sourceSpaceIds || skipsOpenSpace) return firstToAnswer(site, trusted, search);
  const [open, restricted] = await Promise.all([
    firstToAnswer(site, searchers, partOf(search, 'open')),
    firstToAnswer(site, trusted, partOf(search, 'restricted')),
  ]);
  return open && interleaved(open, restricted ?? NO_MATCHES);
}
