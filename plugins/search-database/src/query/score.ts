// BM25. Nothing here waits, so all searches can share the same two tallies.
import type { SearchRequest } from '@askloom/sdk/server';
import { countIn, placeIn } from '../store/postings';
import type { Scope } from './scope';
import { Tally } from './tally';
import type { Weighed, WeighedList } from './weigh';

/** How slowly a word's repeats stop counting, and how much a long post's count for less. Both are in the usual range. */
const K1 = 1.8;
const B = 0.75;

/** For a post that has every word that matters. Someone who types two or three means them all, unlike in a sentence. */
const completeBoost = (words: number): number => 1 + Math.max(0.2, 4 / words ** 2);

/** What a word adds to a thread whose best post lacks it: as much as one mention in a long post. */
const ELSEWHERE_IN_THREAD = 0.2;

/** The site chooses by votes among a thread's posts that are nearly as good as its best. */
const NEAR_TIES = { share: 0.9, threads: 100, posts: 4 };

const posts = new Tally();
const threads = new Tally();

function addList(
  { posts: { lengths }, meanLength }: Scope,
  list: Uint32Array,
  { bits, weight, bonus }: WeighedList,
): void {
  const [fixed, perWord] = [K1 * (1 - B), (K1 * B) / meanLength];
  const seen = posts.bits;
  for (let index = 0; index < list.length; index += 1) {
    const place = placeIn(list[index] ?? 0);
    const count = countIn(list[index] ?? 0);
    const worth = ((seen[place] ?? 0) & bits) === 0 ? weight : bonus;
    posts.add(place, (worth * count) / (count + fixed + perWord * (lengths[place] ?? 0)), bits);
  }
}

/** Scores every post, and gives the places of those that can be results. */
function scorePosts(scope: Scope, weighed: Weighed | undefined, isAllowed: (place: number) => boolean): Uint32Array {
  const { capacity, size, ids } = scope.posts;
  posts.reset(capacity);
  if (!weighed) {
    for (let place = 0; place < size; place += 1) posts.add(place, ids[place] ?? 0, 0);
    return posts.keep(isAllowed);
  }
  for (const list of weighed.lists) for (const postings of list.postings) addList(scope, postings, list);

  const { significant, required, boosts = [] } = weighed;
  const { scores, bits } = posts;
  const complete = completeBoost(significant.toString(2).replaceAll('0', '').length + weighed.absent.length);
  for (const [place, boost] of boosts) scores[place] = boost * (scores[place] ?? 0);
  return posts.keep((place) => {
    const found = bits[place] ?? 0;
    if ((found & significant) === significant) scores[place] = complete * (scores[place] ?? 0);
    return (found & significant) !== 0 && (found & required) === required && isAllowed(place);
  });
}

/** The places of the best posts, whatever their threads. Without words, the newest are the best. */
export function bestPosts(
  scope: Scope,
  weighed: Weighed | undefined,
  isAllowed: (place: number) => boolean,
  limit: number,
): number[] {
  scorePosts(scope, weighed, isAllowed);
  return posts.best(limit);
}

function weightOf(bits: number, weights: number[]): number {
  let sum = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) sum += weights[31 - Math.clz32(rest & -rest)] ?? 0;
  return sum;
}

export interface Ranked {
  ids: number[];
  scores: number[];
  /** One of these threads has every word that matters. */
  isAnyComplete: boolean;
}

let bestInThread = new Uint32Array();

/** The best threads, each by its best post and any that are nearly as good. */
function bestThreads(
  scope: Scope,
  weighed: Weighed | undefined,
  isAllowed: (place: number) => boolean,
  limit: number,
): Ranked {
  const { capacity, ids, threads: threadOf } = scope.posts;
  const { significant = 0, wordWeights = [] } = weighed ?? {};
  const places = scorePosts(scope, weighed, isAllowed);
  const scoreOf = (place: number): number => posts.scores[place] ?? 0;

  threads.reset(capacity);
  if (bestInThread.length < capacity) bestInThread = new Uint32Array(2 * capacity);
  for (let index = 0; index < places.length; index += 1) {
    const place = places[index] ?? 0;
    const thread = threadOf[place] ?? 0;
    const gain = scoreOf(place) - (threads.scores[thread] ?? 0);
    if (gain > 0) bestInThread[thread] = place;
    threads.add(thread, Math.max(gain, 0), posts.bits[place] ?? 0);
  }
  const { touched } = threads;
  for (let index = 0; index < touched.length; index += 1) {
    const thread = touched[index] ?? 0;
    const elsewhere = (threads.bits[thread] ?? 0) & ~(posts.bits[bestInThread[thread] ?? 0] ?? 0) & significant;
    if (elsewhere !== 0) threads.add(thread, ELSEWHERE_IN_THREAD * weightOf(elsewhere, wordWeights), 0);
  }

  const best = threads.best(limit);
  const leading = new Map<number, number[]>(best.slice(0, NEAR_TIES.threads).map((thread) => [thread, []]));
  const lowest = threads.scores[best[leading.size - 1] ?? 0] ?? 0;
  for (let index = 0; index < places.length; index += 1) {
    const place = places[index] ?? 0;
    const thread = threadOf[place] ?? 0;
    if ((threads.scores[thread] ?? 0) < lowest) continue;
    if (scoreOf(place) >= NEAR_TIES.share * scoreOf(bestInThread[thread] ?? 0)) leading.get(thread)?.push(place);
  }

  const ranked: Ranked = { ids: [], scores: [], isAnyComplete: false };
  let spare = Math.max(limit - best.length, limit / 10);
  for (const thread of best) {
    const top = bestInThread[thread] ?? 0;
    const others = (leading.get(thread) ?? []).filter((place) => place !== top).sort((a, b) => scoreOf(b) - scoreOf(a));
    for (const place of [top, ...others.slice(0, NEAR_TIES.posts)]) {
      if (ranked.ids.length === limit || (place !== top && spare-- <= 0)) break;
      ranked.ids.push(ids[place] ?? 0);
      ranked.scores.push(Math.round((1e4 * (threads.scores[thread] ?? 0) * scoreOf(place)) / scoreOf(top)));
    }
    ranked.isAnyComplete ||= ((threads.bits[thread] ?? 0) & significant) === significant;
  }
  return ranked;
}

export function bestOf(
  scope: Scope,
  weighed: Weighed | undefined,
  isAllowed: (place: number) => boolean,
  { limit, everyPost }: SearchRequest,
): Ranked {
  if (!everyPost) return bestThreads(scope, weighed, isAllowed, limit);
  const best = bestPosts(scope, weighed, isAllowed, limit);
  const significant = weighed?.significant ?? 0;
  return {
    ids: best.map((place) => scope.posts.ids[place] ?? 0),
    scores: best.map((place) => posts.scores[place] ?? 0),
    isAnyComplete: best.some((place) => ((posts.bits[place] ?? 0) & significant) === significant),
  };
}
