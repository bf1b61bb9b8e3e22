// Reads the postings that a query needs, and says what each list is worth.
import type { IndexReader, Postings } from '../memory/index-reader';
import { placeIn, posting } from '../store/postings';
import { type Choice, type Clause, type Query, WORTH } from './clauses';
import type { Scope } from './scope';

/** A query's words are taken rarest first, until they have this many postings. The rest hardly tell posts apart. */
export const MOST_POSTINGS = 250_000;

/** Filler, a pair, or a word's very form beside its stem, is not worth reading if more posts than this have it. */
const MOST_FOR_A_TRIFLE = 20_000;

/** Each word that is taken has one bit of a number. */
const MOST_WORDS = 30;

export interface WeighedList {
  postings: Postings;
  /** Those of the words that it stands for. */
  bits: number;
  /** What it adds at most to the score of a post that has none of those bits yet, and to one that has. */
  weight: number;
  bonus: number;
}

export interface Weighed {
  lists: WeighedList[];
  /** By the place of a word's bit. */
  wordWeights: number[];
  /** The bits of the words that are not filler, and of those in phrases. */
  significant: number;
  required: number;
  /** The words that no readable post has. */
  absent: Clause[];
  /** What some posts' scores are multiplied by, by their places. */
  boosts?: Map<number, number>;
}

const termsOf = ({ choices, pieces }: Clause): string[] => [...choices.map(({ term }) => term), ...pieces.flat()];

/** BM25's inverse document frequency. */
const rarity = (count: number, among: number): number => Math.log(1 + (among - count + 0.5) / (count + 0.5));

/** The posts that are in one of the lists of each group. */
function inAll(groups: Postings[], capacity: number): Postings {
  const groupsSeen = new Uint8Array(capacity);
  const found: number[] = [];
  for (const [index, lists] of groups.entries())
    for (const list of lists)
      for (const one of list) {
        const place = placeIn(one);
        if (groupsSeen[place] !== index) continue;
        groupsSeen[place] = index + 1;
        if (index === groups.length - 1) found.push(posting(place, 1));
      }
  return [Uint32Array.from(found)];
}

function affordable(clauses: Clause[], sizeOf: (term: string) => number): Clause[] {
  const isTrifle = ({ term, bonus }: Choice): boolean => Boolean(bonus) && sizeOf(term) > MOST_FOR_A_TRIFLE;
  for (const clause of clauses) clause.choices = clause.choices.filter((choice) => !isTrifle(choice));
  const sized = clauses.map((clause) => ({
    clause,
    size: termsOf(clause).reduce((sum, term) => sum + sizeOf(term), 0),
  }));
  sized.sort((a, b) => Number(b.clause.isRequired) - Number(a.clause.isRequired) || a.size - b.size);
  let [postings, words, isAnySignificant] = [0, 0, false];
  return sized.flatMap(({ clause, size }) => {
    if (size === 0) return clause;
    const fits =
      words < MOST_WORDS && postings + size <= MOST_POSTINGS && (!clause.isFiller || size <= MOST_FOR_A_TRIFLE);
    if (!fits && (isAnySignificant || clause.isFiller)) return [];
    [postings, words, isAnySignificant] = [postings + size, words + 1, isAnySignificant || !clause.isFiller];
    return clause;
  });
}

export async function weigh(reader: IndexReader, scope: Scope, query: Query): Promise<Weighed> {
  const { clauses } = query;
  const sizeOf = await reader.sizesOf([...clauses.flatMap(termsOf), ...query.links.map(({ term }) => term)]);
  const taken = affordable(clauses, sizeOf);
  const links = query.links.filter(({ term }) => sizeOf(term) <= MOST_FOR_A_TRIFLE);
  const postingsOf = await reader.postingsOf([...taken.flatMap(termsOf), ...links.map(({ term }) => term)]);
  const counted = (postings: Postings): { postings: Postings; count: number } => ({
    postings,
    count: scope.countIn(postings),
  });
  const foundLinks = links.map((link) => ({ ...link, ...counted(postingsOf(link.term)) })).filter(({ count }) => count);

  const weighed: Weighed = { lists: [], wordWeights: [], significant: 0, required: 0, absent: [] };
  const bitsOf = new Map<Clause, number>();
  for (const clause of taken) {
    const choices = clause.choices.map(({ term, worth, bonus }) => ({ worth, bonus, ...counted(postingsOf(term)) }));
    if (clause.pieces.length > 0) {
      const groups = clause.pieces.map((terms) => terms.flatMap(postingsOf));
      choices.push({ worth: WORTH.pieces, bonus: 0, ...counted(inAll(groups, reader.posts.capacity)) });
    }
    const found = choices.filter(({ count }) => count > 0);
    if (found.length === 0 && !foundLinks.some((link) => link.clauses.includes(clause))) {
      weighed.absent.push(clause);
      continue;
    }
    if (weighed.wordWeights.length > MOST_WORDS) continue;

    const bits = 1 << weighed.wordWeights.length;
    const share = clause.isFiller ? WORTH.filler : clause.isQuoted ? WORTH.quoted : 1;
    // A rare way of matching a common word must not count for more than the word.
    let most = 0;
    const lists = found.map(({ postings, count, worth, bonus = 0 }) => {
      most = Math.max(most, count);
      const weight = share * worth * rarity(most, scope.count);
      return { postings, bits, weight, bonus: share * bonus * rarity(count, scope.count) };
    });
    weighed.lists.push(...lists);
    weighed.wordWeights.push(lists[0]?.weight ?? 0);
    if (!clause.isFiller) weighed.significant |= bits;
    if (clause.isRequired) weighed.required |= bits;
    bitsOf.set(clause, bits);
  }

  for (const { postings, count, worth, bonus = 0, clauses: linked } of foundLinks) {
    const bits = linked.reduce((all, clause) => all | (bitsOf.get(clause) ?? 0), 0);
    const weight = rarity(count, scope.count);
    weighed.lists.push({ postings, bits, weight: worth * weight, bonus: bonus * weight });
  }
  return weighed;
}
