// The one ranking behind search, suggestions, and similar and related questions.
import type { Site } from '../../1-base/site';
import { rankByMeaning } from './by-meaning';
import { NO_MATCHES, rankByWords, type WordRanking } from './by-words';
import { fuse } from './fuse';
import { type Candidate, type Search, wantsEveryPost } from './model';
import { hasSpaces } from './request';

/** Undefined if no search by words has answered. */
export async function rankPosts(site: Site, search: Search): Promise<WordRanking | undefined> {
  if (!hasSpaces(search)) return NO_MATCHES;
  const [words, meanings] = await Promise.all([rankByWords(site, search), rankByMeaning(site, search)]);
  if (!words) return undefined;

  const key = wantsEveryPost(search) ? 'id' : 'threadId';
  const bestOfEach = (posts: Candidate[]): Candidate[] => {
    const seen = new Set<number>();
    return posts.filter((post) => !seen.has(post[key]) && seen.add(post[key]));
  };
  const posts = fuse({ ...words, posts: bestOfEach(words.posts) }, meanings.map(bestOfEach), key);
  return { ...words, posts, matched: words.posts.length === 0 && posts.length > 0 ? 'any' : words.matched };
}
