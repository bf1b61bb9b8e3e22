import { pageRange, type Api } from '../../kernel/http';
import type { Site } from '../site';
import { findPosts } from './find-posts';
import { loadHits } from './hits';
import { parseQuery } from './parse-query';

const PAGE_SIZE = 30;

export function setUpSearch(site: Site, api: Api): void {
  api.on('GET search', async ({ viewer, input }) => {
    const range = pageRange({ page: input.page, page_size: input.size }, PAGE_SIZE);
    const { ids, ...found } = await findPosts(site, viewer, parseQuery(input.q), input.order ?? 'relevance', range);
    return { ...found, list: await loadHits(site, ids, found.terms) };
  });
}
