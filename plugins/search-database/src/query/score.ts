// BM25. Nothing here waits, so all searches can share one tally, which holds until the next is scored.
import { countIn, placeIn } from '../store/postings';
import type { Scope } from './scope';
import { Tally } from './tally';
import type { Weighed, WeighedList } from './weigh';

/** How slowly a word's repeats stop counting, and how much a long post's count for less. Both are usual values. */
const K1 = 1.5;
const B = 0.75;

/** For a post that has every word that matters. Someone who types two or three means them all, unlike in a sentence. */
const completeBoost = (words: number): number => 1 + Math.max(0.2, 4 / words ** 2);

/**
 * The rarest words choose this many posts, and the others only add to those. One word needs fewer, since nothing can
 * change their order afterwards.
 */
const MOST_SCORED = { oneWord: 4000, several: 10_000 };

const SAMPLE = 600;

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

// A search may take the next loops 250,000 times, and each is several times faster for doing only one thing.

let chosen = new Uint32Array();

function ofScored(list: Uint32Array, scores: Float32Array, into: Uint32Array): Uint32Array {
  let size = 0;
  for (let index = 0; index < list.length; index += 1) {
    const posting = list[index] ?? 0;
    if (scores[placeIn(posting)] !== 0) into[size++] = posting;
  }
  return into.subarray(0, size);
}

/** `longest` says, for each count, up to which length of a post it is strong enough. */
function ofStrong(list: Uint32Array, lengths: Uint16Array, longest: Int32Array, into: Uint32Array): Uint32Array {
  let size = 0;
  for (let index = 0; index < list.length; index += 1) {
    const posting = list[index] ?? 0;
    if ((lengths[placeIn(posting)] ?? 0) <= (longest[countIn(posting)] ?? 0)) into[size++] = posting;
  }
  return into.subarray(0, size);
}

function ofNew(list: Uint32Array, scores: Float32Array, isAllowed: Test, into: Uint32Array): Uint32Array {
  let size = 0;
  for (let index = 0; index < list.length; index += 1) {
    const posting = list[index] ?? 0;
    if (scores[placeIn(posting)] === 0 && isAllowed(placeIn(posting))) into[size++] = posting;
  }
  return into.subarray(0, size);
}

function addAll(
  { posts: { lengths }, meanLength }: Scope,
  list: Uint32Array,
  { bits, weight, bonus }: WeighedList,
): void {
  const seen = tally.bits;
  for (let index = 0; index < list.length; index += 1) {
    const posting = list[index] ?? 0;
    const place = placeIn(posting);
    const strength = strengthOf(countIn(posting), (lengths[place] ?? 0) / meanLength);
    tally.add(place, strength * (((seen[place] ?? 0) & bits) === 0 ? weight : bonus), bits);
  }
}

/** The strongest few of a very long list, for as long as that is cached. They hold all that any higher floor leaves. */
const shortlists = new WeakMap<Uint32Array, { longest: Int32Array; postings: Uint32Array }>();

/** The postings of about `room` allowed posts: the strongest. */
function strongest(scope: Scope, list: Uint32Array, isAllowed: Test, room: number): Uint32Array {
  const floor = floorFor(scope, list, isAllowed, room);
  if (floor === 0) return list;
  const lengthFor = (count: number): number => (scope.meanLength * ((count / floor - count) / K1 - 1 + B)) / B;
  const longest = new Int32Array(256).map((_, count) => Math.round(lengthFor(count)));
  const known = shortlists.get(list);
  if (known && longest.every((length, count) => length <= (known.longest[count] ?? 0)))
    return ofStrong(known.postings, scope.posts.lengths, longest, chosen);
  const postings = ofStrong(list, scope.posts.lengths, longest, chosen);
  if (postings.length < list.length / 10) shortlists.set(list, { longest, postings: postings.slice() });
  return postings;
}

/** Adds to the posts that have a score, and gives one to about `room` more. */
function addList(scope: Scope, list: Uint32Array, weighed: WeighedList, isAllowed: Test, room: number): void {
  if (chosen.length < list.length) chosen = new Uint32Array(2 * list.length);
  if (tally.size > 0) addAll(scope, ofScored(list, tally.scores, chosen), weighed);
  if (room > 0) addAll(scope, ofNew(strongest(scope, list, isAllowed, room), tally.scores, isAllowed, chosen), weighed);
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
  for (const list of [...lists.filter(canChoose), ...lists.filter((one) => !canChoose(one))]) {
    // A list that was cut has about filled it, and a post that came after would lack that list's share.
    const room = canChoose(list) && tally.size < most / 2 ? most - tally.size : 0;
    for (const postings of list.postings) addList(scope, postings, list, isAllowed, room);
  }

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
