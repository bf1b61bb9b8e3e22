// The parts of a query that a post must meet: phrases, and excluded words.
import type { SearchRequest } from '@askloom/sdk/server';
import type { IndexReader } from '../memory/index-reader';
import { IS_CURRENT, IS_QUESTION } from '../memory/post-table';
import { siftEntries } from '../store/entries';
import { placeIn } from '../store/postings';
import { wordingOf, wordsIn } from '../text/words';
import type { Scope } from './scope';
import { scorePosts, type Test } from './score';
import { MOST_POSTINGS, type Weighed } from './weigh';

/** Phrases are looked for in the texts of the posts that have their words, best first, until there are enough. */
const SIFTING = { atOnce: 2500, most: 100_000, ms: 1500 };

/** A single word is excluded in all its forms. The rest are given back, to be excluded as phrases. */
async function exclusionsOf(reader: IndexReader, excluded: string[]): Promise<{ isExcluded: Test; rest: string[] }> {
  const formsOf = (text: string): string[] => {
    const [word, next] = wordsIn(text);
    return word && !next ? reader.analyzer.analyze(word.text).forms : [];
  };
  const sizeOf = await reader.sizesOf(excluded.flatMap(formsOf));
  let postings = 0;
  const words = excluded.filter((text) => {
    const isAffordable = postings < MOST_POSTINGS;
    for (const form of formsOf(text)) postings += sizeOf(form);
    return isAffordable && formsOf(text).length > 0;
  });
  const terms = words.flatMap(formsOf);
  const postingsOf = await reader.postingsOf(terms);

  const { capacity, flags, threads } = reader.posts;
  const [isOut, isThreadOut] = [new Uint8Array(capacity), new Uint8Array(capacity)];
  for (const list of terms.flatMap(postingsOf))
    for (const place of list.map(placeIn)) {
      isOut[place] = 1;
      if ((flags[place] ?? 0) & IS_CURRENT && (flags[place] ?? 0) & IS_QUESTION) isThreadOut[threads[place] ?? 0] = 1;
    }
  return {
    isExcluded: (place) => isOut[place] === 1 || isThreadOut[threads[place] ?? 0] === 1,
    rest: excluded.filter((text) => !words.includes(text)),
  };
}

const wordingsOf = (phrases: string[]): string[] => phrases.map(wordingOf).filter((wording) => wording.trim());

/** Where phrases are not strict, the best posts are checked for the first few, and one that has them all counts this much more. */
const LOOSE = { posts: 500, phrases: 4, boost: 0.3 };

/** What to multiply the scores of the posts that have the phrases by, by their places. */
export async function phraseBoosts(
  reader: IndexReader,
  scope: Scope,
  weighed: Weighed,
  phrases: string[],
): Promise<Map<number, number>> {
  const boosts = new Map<number, number>();
  const wordings = wordingsOf(phrases).slice(0, LOOSE.phrases);
  const best =
    wordings.length > 0 ? scorePosts(scope, weighed, (place) => scope.isWanted(place)).best(LOOSE.posts) : [];
  const places = new Map(best.map((place) => [reader.posts.ids[place] ?? 0, place]));
  for (const wording of places.size > 0 ? wordings : [])
    for (const id of await siftEntries(reader.sql, [...places.keys()], { wanted: [wording], unwanted: [] })) {
      const place = places.get(id) ?? 0;
      boosts.set(place, (boosts.get(place) ?? 1) + LOOSE.boost / wordings.length);
    }
  return boosts;
}

/** Says whether a post is in the scope and meets the query's phrases and exclusions. */
export async function strictTest(
  reader: IndexReader,
  scope: Scope,
  weighed: Weighed | undefined,
  { phrases, excluded, limit }: SearchRequest,
): Promise<Test> {
  const { isExcluded, rest = [] } = excluded.length > 0 ? await exclusionsOf(reader, excluded) : {};
  const isAllowed: Test = (place) => scope.isWanted(place) && !isExcluded?.(place);
  const wordings = { wanted: wordingsOf(phrases), unwanted: wordingsOf(rest) };
  if (wordings.wanted.length + wordings.unwanted.length === 0) return isAllowed;

  const { ids } = reader.posts;
  const candidates = scorePosts(scope, weighed, isAllowed, SIFTING.most)
    .best(SIFTING.most)
    .map((place) => ids[place] ?? 0);
  const passing = new Set<number>();
  const deadline = performance.now() + SIFTING.ms;
  while (candidates.length > 0 && passing.size < limit && performance.now() < deadline)
    for (const id of await siftEntries(reader.sql, candidates.splice(0, SIFTING.atOnce), wordings)) passing.add(id);
  return (place) => passing.has(ids[place] ?? 0) && isAllowed(place);
}
