import type { Input } from '@askloom/sdk/contract';
import { api, read } from '../../runtime/api';
import { queryIn } from '../../shared/search/query';
import { choiceIn, pageIn } from '../../ui/query-values';

const PAGE_SIZE = 20;
export const ORDERS = ['relevance', 'newest', 'active', 'score'] as const;

export const searchApi = api.injectEndpoints({
  endpoints: (build) => ({
    search: read(build, 'GET search'),
    provider: read(build, 'GET search/desc', { tags: ['Plugins'], quiet: true }),
  }),
});

export type SearchInput = Required<Pick<Input<'GET search'>, 'q' | 'order' | 'page' | 'size'>>;

export function inputFor(query: URLSearchParams): SearchInput {
  const q = queryIn(query.get('q') ?? '');
  return { q, order: choiceIn(query, 'order', ORDERS), page: pageIn(query), size: PAGE_SIZE };
}
