import type { SearchQuery, Statement } from '@askloom/sdk/server';
import type { Term } from './tokens';

export const TABLE = 'plugin_search_database_posts';

export interface Entry {
  id: number;
  title: string[];
  body: string[];
}

/** The statements that differ between the databases. */
export interface SearchIndex {
  create: Statement[];
  remove(id: number): Statement;
  add(entry: Entry): Statement;
  /** Selects each `id` in a range. */
  between(first: number, last: number): Statement;
  /** Selects `id`, best match first. */
  search(terms: Term[], query: Pick<SearchQuery, 'match' | 'limit'>): Statement;
  /** Selects the highest ids that match as one value, `list`, with commas between. */
  newest(terms: Term[], match: SearchQuery['match'], limit: number): Statement;
  /** Selects as `id` the place of each group whose terms are all in more than `count` posts. */
  exceeding(groups: Term[][], count: number): Statement;
}

/** A title's words are indexed a second time with this mark, so that they are found without reading past the bodies. */
export const titleToken = (token: string): string => `§${token}`;
