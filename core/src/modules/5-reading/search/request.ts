// What a search plugin is told, so that it narrows its matches before it caps them.
import type { SearchRequest } from '@askloom/sdk/contract';
import type { Searcher } from '../../../host';
import { reachesAll, within } from '../../3-content/access';
import { type Search, wantsEveryPost } from './model';

export function requestOf(search: Search): SearchRequest {
  const { purpose, access, query, limit, enough, sourceSpaceIds } = search;
  const { raw, text, words, phrases, excluded } = query;
  const spaceIds = reachesAll(access) ? undefined : access.spaces.idsAt.read;
  const everyPost = wantsEveryPost(search) || undefined;
  return { purpose, raw, text, words, phrases, excluded, spaceIds, sourceSpaceIds, everyPost, enough, limit };
}

export const hasSpaces = ({ access }: Search): boolean => access.spaces.idsAt.read.length > 0;

/** The same search in only its open spaces, or in only its restricted ones. */
export function partOf(search: Search, part: 'open' | 'restricted'): Search {
  return { ...search, access: within(search.access, ({ isRestricted }) => isRestricted === (part === 'restricted')) };
}

/** The part of a search that a plugin may be asked, if any. */
export function partFor({ readsRestricted }: Searcher, search: Search): Search | undefined {
  if (readsRestricted || !search.access.spaces.isAnyRestricted) return search;
  const open = partOf(search, 'open');
  return hasSpaces(open) && !search.sourceSpaceIds ? open : undefined;
}
