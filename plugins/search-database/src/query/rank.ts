import type { SearchRanking, SearchRequest } from '@askloom/sdk/server';
import type { IndexReader } from '../memory/index-reader';
import { FILLER, type Word, wordsIn } from '../text/words';
import { choicesFor, parseQuery, type Query, WORTH } from './clauses';
import { completionsOf, correctionOf } from './guesses';
import { resultsOf } from './results';
import { Scope } from './scope';
import { scorePosts } from './score';
import { phraseBoosts, strictTest } from './strict';
import { weigh, type Weighed } from './weigh';

const MOST_CORRECTIONS = 3;
const FEWEST_IN_PROSE = 3;

const isFiller = ({ text }: Word): boolean => FILLER.has(text.toLowerCase());

type Corrections = NonNullable<SearchRanking['corrections']>;

/** Gives the words that no readable post has other choices: the last may be unfinished, and any may be misspelt. */
async function weighWithGuesses(
  reader: IndexReader,
  scope: Scope,
  query: Query,
  { purpose }: SearchRequest,
): Promise<{ weighed: Weighed; corrections: Corrections }> {
  const { open } = query;
  if (open && purpose === 'suggest') open.choices.push(...(await completionsOf(reader, open)));
  let weighed = await weigh(reader, scope, query);
  if (purpose === 'related') return { weighed, corrections: [] };

  if (open && purpose !== 'suggest' && weighed.absent.includes(open)) {
    open.choices.push(...(await completionsOf(reader, open)));
    weighed = await weigh(reader, scope, query);
  }
  const corrections: Corrections = [];
  const doubtful = weighed.absent.filter(({ isFiller, isQuoted, isUnspaced }) => !isFiller && !isQuoted && !isUnspaced);
  for (const clause of doubtful.slice(0, MOST_CORRECTIONS)) {
    const word = await correctionOf(reader, scope, clause);
    if (word === undefined) continue;
    clause.choices = choicesFor(reader.analyzer, word, WORTH.correction);
    corrections.push({ typed: clause.typed, word });
  }
  return { weighed: corrections.length > 0 ? await weigh(reader, scope, query) : weighed, corrections };
}

async function rankWords(reader: IndexReader, request: SearchRequest, isStrict: boolean): Promise<SearchRanking> {
  const { words, phrases, excluded } = request;
  const scope = new Scope(reader.posts, request);
  const query = parseQuery(reader.analyzer, words, phrases, isStrict);
  if (query.clauses.length === 0) {
    if (excluded.length === 0) return { ids: [] };
    const tally = scorePosts(scope, undefined, await strictTest(reader, scope, undefined, request));
    const { ids, more } = resultsOf(reader.posts, tally, undefined, request);
    return { ids, more };
  }

  const { weighed, corrections } = await weighWithGuesses(reader, scope, query, request);
  if (weighed.absent.some(({ isRequired }) => isRequired)) return { ids: [] };
  const isAllowed = await strictTest(reader, scope, weighed, isStrict ? request : { ...request, phrases: [] });
  if (!isStrict) weighed.boosts = await phraseBoosts(reader, scope, weighed, phrases);
  const tally = scorePosts(scope, weighed, isAllowed);
  const { ids, scores, more, isAnyComplete } = resultsOf(reader.posts, tally, weighed, request);
  const hasAll = isAnyComplete && weighed.absent.every(({ isFiller }) => isFiller);
  return { ids, scores, more, matched: hasAll || ids.length === 0 ? 'all' : 'any', corrections };
}

/** A sentence, or a pasted message such as `KeyError: "name"`, whose quotes are not the searcher's own. */
const isProse = (words: string[]): boolean =>
  words.some((word) => word.endsWith(':')) ||
  [...wordsIn(words.join(' '))].some(isFiller) ||
  words.length >= FEWEST_IN_PROSE;

/**
 * Quotes are strict. But in a title or a question they only mark what it is about, as in: Is it "who" or "whom"? So do
 * those in any other prose that nothing meets strictly.
 */
export async function rank(reader: IndexReader, request: SearchRequest): Promise<SearchRanking> {
  const { purpose, raw, words, phrases } = request;
  if (purpose === 'similar' || purpose === 'related') {
    const quoted = raw.split(/["“”„«»]/).filter((_, index) => index % 2 === 1);
    // A title that has only got as far as "How do I" resembles nothing yet.
    if (quoted.length === 0 && [...wordsIn(raw)].every(isFiller)) return { ids: [] };
    return rankWords(reader, { ...request, phrases: quoted }, quoted.length === 0);
  }
  if (phrases.length === 0) return rankWords(reader, request, true);
  if (words.length > 0 && /[?？؟]\W*$/.test(raw)) return rankWords(reader, request, false);
  const strict = await rankWords(reader, request, true);
  return strict.ids.length === 0 && isProse(words)
    ? { ...(await rankWords(reader, request, false)), matched: 'any' }
    : strict;
}
