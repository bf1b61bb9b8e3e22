// The one ranking behind search, suggestions, and similar and related questions.
import type { Site } from '../../1-base/site';
import { rankByMeaning } from './by-meaning';
import { NO_MATCHES, rankByWords, type WordRanking } from './by-words';
import { fuse } from './fuse';
import { type Candidate, hasTerms, type Search } from './model';
import { hasSpaces } from './request';

/** A thread appears once. But a search inside one thread, or one that only excludes, lists posts as a filter does. */
function keyFor({ purpose, query }: Search): (post: Candidate) => number {
  const listsPosts = purpose === 'search' && (query.questionId !== undefined || !hasTerms(query));
  return listsPosts ? ({ id }) => id : ({ threadId }) => threadId;
}

/** Undefined if no search by words has answered. */
export async function rankPosts(site: Site, search: Search): Promise<WordRanking | undefined> {
  if (!hasSpaces(search)) return NO_MATCHES;
  const [words, meanings] = await Promise.all([rankByWords(site, search), rankByMeaning(site, search)]);
  if (!words) return undefined;

  const keyOf = keyFor(search);
  const bestOfEach = (posts: Candidate[]): Candidate[] => {
    const seen = new Set<number>();
    return posts.filter((post) => !seen.has(keyOf(post)) && seen.add(keyOf(post)));
  };
  const posts = fuse({ ...words, posts: bestOfEach(words.posts) }, meanings.map(bestOfEach), keyOf);
  return { ...words, posts, matched: words.posts.length === 0 && posts.length > 0 ? 'any' : words.matched };
}
