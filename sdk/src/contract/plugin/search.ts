import { Type, type Static } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { OneOf, TextUpTo } from '../shapes/primitives';

/** The most ids that a search plugin may return. */
export const SEARCH_LIMIT = 2000;

/**
 * Why the site asks: a `search` that was sent, suggestions while one is being typed, questions `similar` to a title
 * that is being typed, or questions `related` to one that exists. The last two want questions only. A search by
 * meaning is asked only for `search` and `similar`, and never with phrases or excluded words.
 */
export type SearchPurpose = 'search' | 'suggest' | 'similar' | 'related';

/** What `search.rank` is asked. The core applies visibility and the operators again to what comes back. */
export interface SearchRequest {
  purpose: SearchPurpose;
  /** The query or the title as it was typed, operators included. */
  raw: string;
  /** The same without operators, excluded words and quotation marks. */
  text: string;
  /** A post need not have them all. The last may be unfinished, if the purpose is `suggest` or `similar`. */
  words: string[];
  /** A post must have each of these. */
  phrases: string[];
  /** Words and phrases that neither a post nor its question may have. A search may consist of these alone. */
  excluded: string[];
  /**
   * Look only in the spaces with these keys, before the limit applies. It is absent where all will do. Posts from
   * other spaces are never shown, but they take places that these may need.
   */
  spaceIds?: number[];
  /**
   * Likewise, the posts that pass the search's operators, in no order. It is absent if there are no operators, and
   * may be if more than 25,000 pass. Then the site asks again, with the ids.
   */
  postIds?: number[];
  /**
   * The text is a title from one of these restricted spaces, or may become one. Only a plugin with the permission
   * `restricted` is asked then. It must not send the text off the site unless it may send the posts of all of them.
   */
  sourceSpaceIds?: number[];
  /** Every matching post will be shown, as in a search inside one thread. Otherwise a thread's best few are enough. */
  everyPost?: boolean;
  /** No more results than this will be shown. It is quicker to return just those, and to count the rest in `more`. */
  enough?: number;
  limit: number;
}

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });

export const SearchIds = Type.Array(Key, { maxItems: SEARCH_LIMIT });

/** What `search.rank` returns. */
export const SearchRanking = Type.Object({
  /** Best first. Of each thread the core shows one. */
  ids: SearchIds,
  /** One for each id, where twice as much means twice as good. With them, votes and acceptance break near ties. */
  scores: Type.Optional(Type.Array(Type.Number({ minimum: 0 }), { maxItems: SEARCH_LIMIT })),
  /** How many further results there are, if `ids` has only `enough`. With those returned, at most `limit`. */
  more: Type.Optional(Type.Integer({ minimum: 0, maximum: SEARCH_LIMIT })),
  /** `any` if none of these threads has all the words. */
  matched: Type.Optional(OneOf(['all', 'any'])),
  /** Words that no post in the wanted spaces has, each with the near word that was searched for in its place. */
  corrections: Type.Optional(Type.Array(Type.Object({ typed: TextUpTo(200), word: TextUpTo(200) }), { maxItems: 20 })),
});
export type SearchRanking = Static<typeof SearchRanking>;

/** What `search.mark` is asked: where a search's words are in the titles and texts of one page of its results. */
export interface MarkRequest {
  /** With the words that a ranking's corrections gave. */
  words: string[];
  phrases: string[];
  /** Plain text. */
  texts: string[];
}

/** A match in a text, from `start` up to `end` as `slice` counts. `term` is the same for all matches of one word. */
export const Mark = Type.Object({
  start: Type.Integer({ minimum: 0 }),
  end: Type.Integer({ minimum: 1 }),
  term: Type.Integer({ minimum: 0 }),
});
export type Mark = Static<typeof Mark>;

/** The most marks for one text. */
export const MARK_LIMIT = 100;

/** What `search.mark` returns: for each text its marks, in order. */
export const Marks = Type.Array(Type.Array(Mark, { maxItems: MARK_LIMIT }), { maxItems: 200 });

/** What `search.query` is asked. It is the simpler way to search, and the only one in SDK 0.1. */
export interface SearchQuery extends Pick<SearchRequest, 'purpose' | 'raw' | 'spaceIds' | 'sourceSpaceIds' | 'limit'> {
  words: string[];
  phrases: string[];
  /** Whether a post needs all the words and phrases, or any one. */
  match: 'all' | 'any';
  /** The last word may be unfinished, because someone is still typing it. */
  unfinished?: boolean;
}
