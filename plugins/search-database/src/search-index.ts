import type { SearchQuery, Statement } from '@askloom/sdk/server';
import type { Term } from './tokens';

export const TABLE = 'plugin_search_database_posts';

export interface Entry {
  id: number;
  spaceId: number;
  title: string[];
  body: string[];
}

export type Wanted = Pick<SearchQuery, 'match' | 'limit' | 'spaceIds'>;

/** The statements that differ between the databases. */
export interface SearchIndex {
  create: Statement[];
  /** Searches work without these, which on a very large site can take longer than a write may. */
  speedUp?: Statement[];
  remove(ids: number[]): Statement;
  /** Each takes the place of any entry with its id. */
  put(entries: Entry[]): Statement[];
  /** Selects each `id` in a range. */
  between(first: number, last: number): Statement;
  /** Selects `id`, best match first. */
  search(terms: Term[], wanted: Wanted): Statement;
  /** Selects the highest ids that match as one value, `list`, with commas between. */
  newest(terms: Term[], wanted: Wanted): Statement;
  /** The same, but it looks no further than the site's `limit` newest matches, or little further. */
  recent(terms: Term[], wanted: Required<Wanted>): Statement;
  /** Selects as `id` the place of each group whose terms are all in more than `count` posts, of any space. */
  exceeding(groups: Term[][], count: number): Statement;
}

/** A title's words are indexed a second time with this mark, so that they are found without reading past the bodies. */
export const titleToken = (token: string): string => `§${token}`;
