// What was meant by a word that is unfinished or misspelt.
import type { IndexReader } from '../memory/index-reader';
import { siftEntries } from '../store/entries';
import { placeIn } from '../store/postings';
import { headKey, keysNear, nearWords, slipsAllowed } from '../text/spelling';
import { fold, wordingOf } from '../text/words';
import { type Choice, type Clause, WORTH } from './clauses';
import type { Scope } from './scope';
import { MOST_POSTINGS } from './weigh';

/** Of the shortest words that start so, the most used. */
const COMPLETIONS = { considered: 200, taken: 50 };

export async function completionsOf(reader: IndexReader, { exact }: Clause): Promise<Choice[]> {
  if (exact.length < 2) return [];
  const words = [...(await reader.wordsOf([headKey(exact)]))].map((word) => fold(word).replace(/[\\_]/g, ''));
  const longer = [...new Set(words.filter((word) => word !== exact && word.startsWith(exact)))];
  const terms = longer.sort((a, b) => a.length - b.length || a.localeCompare(b)).slice(0, COMPLETIONS.considered);
  const sizeOf = await reader.sizesOf(terms);
  let postings = 0;
  return terms
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .filter(
      (term, index) => index < COMPLETIONS.taken && ((postings += sizeOf(term)) < MOST_POSTINGS / 2 || index === 0),
    )
    .map((term) => ({ term, worth: WORTH.completion }));
}

const CORRECTIONS = { considered: 30, postsChecked: 200 };

/** The nearest word that a readable post has, and of those the most used. */
export async function correctionOf(reader: IndexReader, scope: Scope, { exact }: Clause): Promise<string | undefined> {
  if (slipsAllowed(exact) === 0) return undefined;
  const near = nearWords(exact, await reader.wordsOf(keysNear(exact)))
    .sort((a, b) => a.slips - b.slips || a.word.localeCompare(b.word))
    .slice(0, CORRECTIONS.considered)
    .map((one) => ({ ...one, term: reader.analyzer.analyze(one.word).exact }));
  const postingsOf = await reader.postingsOf(near.map(({ term }) => term));
  const counted = near.map((one) => ({ ...one, count: scope.countIn(postingsOf(one.term)) }));

  for (const { word, term } of counted.sort((a, b) => a.slips - b.slips || b.count - a.count)) {
    const ids: number[] = [];
    for (const list of postingsOf(term))
      for (const one of list)
        if (ids.length < CORRECTIONS.postsChecked && scope.isReadable(placeIn(one)))
          ids.push(reader.posts.ids[placeIn(one)] ?? 0);
    // The term may be just the stem of what these posts say, while the word itself is a hidden post's.
    const holders =
      ids.length > 0 ? await siftEntries(reader.sql, ids, { wanted: [wordingOf(word)], unwanted: [] }) : [];
    if (holders.length > 0) return word;
  }
  return undefined;
}
