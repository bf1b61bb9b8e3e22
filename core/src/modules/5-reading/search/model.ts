import type { SearchOrder, SearchPurpose, SearchRanking } from '@askloom/sdk/contract';
import type { Access } from '../../3-content/access';
import type { Query } from './operators';

/** What someone wants ranked. */
export interface Search {
  purpose: SearchPurpose;
  /** Narrowed to the spaces to look in. */
  access: Access;
  query: Query;
  limit: number;
  /** How many of the best are needed, if the rest need only be counted. */
  enough?: number;
  /** What the candidates' `sortKey` is for. */
  order?: SearchOrder;
  /** The restricted spaces that its words may be a title from. */
  sourceSpaceIds?: number[];
  /** It is for a page after the first. */
  isContinued?: boolean;
}

/** A post that a plugin has ranked, that the viewer may see, and that passes the operators. */
export interface Candidate {
  id: number;
  threadId: number;
  votes: number;
  /** Of a question, that it has an accepted answer. */
  isAccepted: boolean;
  hasWarning: boolean;
  sortKey: number;
  /** The plugin's, if it gives any. */
  score?: number;
}

export interface Ranking extends Required<Pick<SearchRanking, 'matched' | 'corrections'>> {
  /** Best first. */
  posts: Candidate[];
  /** How many more the plugin has counted. */
  more?: number;
}

export const hasTerms = ({ words, phrases }: Query): boolean => words.length + phrases.length > 0;

/** A thread appears once. But a search inside one thread, or one that only excludes, lists posts as a filter does. */
export function wantsEveryPost({ purpose, query }: Search): boolean {
  const isInOneThread = query.operators.some(({ kind, isNegated }) => kind === 'inquestion' && !isNegated);
  return purpose === 'search' && (isInOneThread || !hasTerms(query));
}

/** A text in which nothing is an operator, such as a title. */
export function plainQuery(text: string): Query {
  const words = text.split(/\s+/).filter(Boolean);
  return { raw: text, text: words.join(' '), words, phrases: [], excluded: [], tags: [], operators: [] };
}
