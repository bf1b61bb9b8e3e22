// BM25. Nothing here waits, so all searches can share one tally, which holds until the next is scored.
import { countIn, placeIn } from '../store/postings';
import type { Scope } from './scope';
import { Tally } from './tally';
import type { Weighed, WeighedList } from './weigh';

/** How slowly a word's repeats stop counting, and how much a long post's count for less. Both are in the usual range. */
const K1 = 1.8;
const B = 0.75;

/** For a post that has every word that matters. Someone who types two or three means them all, unlike in a sentence. */
const completeBoost = (words: number): number => 1 + Math.max(0.2, 4 / words ** 2);

/**
 * The rarest words choose this many posts, and the others only add to those. One word needs fewer, since nothing can
 * change their order afterwards.
 */
const MOST_SCORED = { oneWord: 5000, several: 25_000 };

const SAMPLE = 1000;

export type Test = (place: number) => boolean;

const tally = new Tally();

/** From 0 to 1: how much it says for a post that it has a word so often, at this share of the mean length. */
const strengthOf = (count: number, length: number): number => count / (count + K1 * (1 - B + B * length));

/** The strength that about `room` of a list's allowed posts reach, going by a sample. */
function floorFor(scope: Scope, list: Uint32Array, isAllowed: Test, room: number): number {
  if (list.length <= room) return 0;
  const { lengths } = scope.posts;
  const perWord = 1 / scope.meanLength;
  const step = Math.ceil(list.length / SAMPLE);
  const sample: number[] = [];
  for (let index = 0; index < list.length; index += step) {
    const posting = list[index] ?? 0;
    if (isAllowed(placeIn(posting)))
      sample.push(strengthOf(countIn(posting), perWord * (lengths[placeIn(posting)] ?? 0)));
  }
  return Float64Array.from(sample).sort().reverse()[Math.ceil(room / step)] ?? 0;
}

/** Adds to the posts that have a score, and gives one to about `room` more: the strongest, and of equals the newest. */
function addList(
  scope: Scope,
  list: Uint32Array,
  { bits, weight, bonus }: WeighedList,
  isAllowed: Test,
  room: number,
): void {
  const { lengths } = scope.posts;
  const perWord = 1 / scope.meanLength;
  const floor = room > 0 ? floorFor(scope, list, isAllowed, room) : Infinity;
  const { scores, bits: seen } = tally;
  let left = room;
  for (let index = list.length - 1; index >= 0; index -= 1) {
    const posting = list[index] ?? 0;
    const place = placeIn(posting);
    const isNew = scores[place] === 0;
    if (isNew && room <= 0) continue;
    const strength = strengthOf(countIn(posting), perWord * (lengths[place] ?? 0));
    if (isNew && (strength < floor || (strength === floor && left <= 0) || !isAllowed(place))) continue;
    if (isNew) left -= 1;
    tally.add(place, strength * (((seen[place] ?? 0) & bits) === 0 ? weight : bonus), bits);
  }
}

/** Without words, the newest posts are the best. */
function scoreNewest({ posts: { size, ids } }: Scope, isAllowed: Test): void {
  for (let place = 0; place < size; place += 1) if (isAllowed(place)) tally.add(place, ids[place] ?? 0, 0);
}

/** Scores the allowed posts that can be results. At least `fewest` are, if so many match. */
export function scorePosts(scope: Scope, weighed: Weighed | undefined, isAllowed: Test, fewest = 0): Tally {
  tally.reset(scope.posts.capacity);
  if (!weighed) {
    scoreNewest(scope, isAllowed);
    return tally;
  }

  const { lists, significant, required, absent, boosts = [] } = weighed;
  const words = significant.toString(2).replaceAll('0', '').length;
  const most = Math.max(fewest, words > 1 ? MOST_SCORED.several : MOST_SCORED.oneWord);
  const canChoose = ({ bits }: WeighedList): boolean => (bits & (required || significant)) !== 0;
  for (const list of [...lists.filter(canChoose), ...lists.filter((one) => !canChoose(one))])
    for (const postings of list.postings.toReversed())
      addList(scope, postings, list, isAllowed, canChoose(list) ? most - tally.size : 0);

  const { scores, bits } = tally;
  const complete = completeBoost(words + absent.length);
  for (const [place, boost] of boosts) scores[place] = boost * (scores[place] ?? 0);
  tally.keep((place) => {
    const found = bits[place] ?? 0;
    if ((found & significant) === significant) scores[place] = complete * (scores[place] ?? 0);
    return (found & required) === required;
  });
  return tally;
}
