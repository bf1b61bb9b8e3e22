// From the scores of posts to the results, in which a thread counts as one.
import type { SearchRanking, SearchRequest } from '@askloom/sdk/server';
import type { PostTable } from '../memory/post-table';
import type { Tally } from './tally';
import type { Weighed } from './weigh';

/** What a word adds to a thread whose best post lacks it: as much as one mention in a long post. */
const ELSEWHERE_IN_THREAD = 0.2;

/** The threads of this many posts are ranked as wholes. It is the same for every page, so that they fit together. */
const LEADING_POSTS = 200;

/** The site chooses by votes among a thread's posts that are nearly as good as its best. */
const NEAR_TIES = { share: 0.9, threads: 50, posts: 3 };

interface Thread {
  /** The places of its best post and of any that are nearly as good. */
  places: number[];
  score: number;
  bits: number;
}

interface Results extends Required<Pick<SearchRanking, 'ids' | 'scores' | 'more'>> {
  /** One of them has every word that matters. */
  isAnyComplete: boolean;
}

function weightOf(bits: number, weights: number[]): number {
  return weights.reduce((sum, weight, bit) => sum + ((bits >> bit) & 1) * weight, 0);
}

/** `best` is the place of its best post. */
function wholeThread(posts: PostTable, { scores, bits }: Tally, weighed: Weighed | undefined, best: number): Thread {
  const score = scores[best] ?? 0;
  const thread = { places: [best], score, bits: 0 };
  for (const place of posts.placesInThreadOf(best)) {
    thread.bits |= bits[place] ?? 0;
    if (place !== best && (scores[place] ?? 0) >= NEAR_TIES.share * score) thread.places.push(place);
  }
  thread.places.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const elsewhere = thread.bits & ~(bits[best] ?? 0) & (weighed?.significant ?? 0);
  if (elsewhere !== 0) thread.score += ELSEWHERE_IN_THREAD * weightOf(elsewhere, weighed?.wordWeights ?? []);
  return thread;
}

/** At least `count` of the best threads, if there are so many. */
function bestThreads(posts: PostTable, tally: Tally, weighed: Weighed | undefined, count: number): Thread[] {
  for (let taken = Math.max(LEADING_POSTS, 2 * count); ; taken *= 4) {
    const seen = new Set<number | undefined>();
    const [leading, others]: [Thread[], Thread[]] = [[], []];
    for (const [rank, place] of tally.best(taken).entries()) {
      if (seen.has(posts.threads[place])) continue;
      seen.add(posts.threads[place]);
      if (rank < LEADING_POSTS) leading.push(wholeThread(posts, tally, weighed, place));
      else others.push({ places: [place], score: tally.scores[place] ?? 0, bits: tally.bits[place] ?? 0 });
    }
    if (seen.size >= count || taken >= tally.size) return [...leading.sort((a, b) => b.score - a.score), ...others];
  }
}

function countThreads({ threads }: PostTable, { touched }: Tally, limit: number): number {
  const seen = new Set<number | undefined>();
  for (let index = 0; index < touched.length && seen.size < limit; index += 1) seen.add(threads[touched[index] ?? 0]);
  return seen.size;
}

export function resultsOf(
  posts: PostTable,
  tally: Tally,
  weighed: Weighed | undefined,
  request: SearchRequest,
): Results {
  const { limit, enough = limit, everyPost } = request;
  const scoreOf = (place: number): number => tally.scores[place] ?? 0;
  const threads = everyPost
    ? tally.best(enough).map((place) => ({ places: [place], score: scoreOf(place), bits: tally.bits[place] ?? 0 }))
    : bestThreads(posts, tally, weighed, enough).slice(0, enough);
  const total = everyPost ? Math.min(tally.size, limit) : countThreads(posts, tally, limit);

  const significant = weighed?.significant ?? 0;
  const isAnyComplete = threads.some(({ bits }) => (bits & significant) === significant);
  const results: Results = { ids: [], scores: [], more: total - threads.length, isAnyComplete };
  for (const [rank, { places, score }] of threads.entries())
    for (const place of places.slice(0, rank < NEAR_TIES.threads ? 1 + NEAR_TIES.posts : 1)) {
      if (results.ids.length === limit) return { ...results, more: 0 };
      results.ids.push(posts.ids[place] ?? 0);
      results.scores.push(Math.round((1e4 * score * scoreOf(place)) / scoreOf(places[0] ?? place)));
    }
  return results;
}
