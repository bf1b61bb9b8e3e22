import { type Input, LIMITS } from '@askloom/sdk/contract';
import { api, read } from '../../runtime/api';
import type { PageAddress } from '../../runtime/page-loader';
import { type Listing, listingIn, ORDERS } from '../../shared/questions/question-list';
import { filterIn } from '../../ui/filter-box';
import { fieldFiltersIn, pageIn } from '../../ui/query-values';

const TAGS_AT_ONCE = 20;

/** They are read beside the space itself, whose page says so if there is none. */
const ofSpace = { tags: ['Viewer', 'Tags'], quiet: true } satisfies Parameters<typeof read>[2];

export const spaceContentApi = api.injectEndpoints({
  endpoints: (build) => ({
    spaceQuestions: read(build, 'GET question/page', ofSpace),
    spaceTags: read(build, 'GET tags/page', ofSpace),
  }),
});

/** Cut to what the calls take, which is more than any space has. */
export const slugIn = ({ space = '' }: PageAddress['params']): string => space.slice(0, 2 * LIMITS.spaceSlug.max + 1);

export function questionsInput(space: string, query: URLSearchParams): Input<'GET question/page'> & Listing {
  return { ...listingIn(query, ORDERS), space, tag: filterIn(query, 'tag'), field: fieldFiltersIn(query) };
}

/** `?tags=2` shows twice as many. */
export function tagsInput(space: string, query: URLSearchParams): Input<'GET tags/page'> {
  const size = Math.min(pageIn(query, 'tags') * TAGS_AT_ONCE, LIMITS.pageSize.max);
  return { page: 1, page_size: size, query_cond: 'popular', space };
}
