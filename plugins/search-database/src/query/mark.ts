// Finds a query's words in a text, by the terms that the index would give both.
import { type Mark, MARK_LIMIT, type MarkRequest } from '@askloom/sdk/server';
import type { IndexReader } from '../memory/index-reader';
import type { Analyzer } from '../text/analyzer';
import { plainWordsOf, type Word, wordingOf, wordsIn } from '../text/words';
import { type Clause, parseQuery } from './clauses';

/** A word that most posts have is filler, in any language. It takes some posts to tell. */
const FEWEST_POSTS = 200;

const endOf = ({ start, text }: Word): number => start + text.length;

/** An excerpt is about this long, so the text past such a stretch with every word is not read. */
const EXCERPT_LENGTH = 200;

/** `numbers` gives each term the number of its word. */
function termMarks(analyzer: Analyzer, text: string, numbers: Map<string, number>): Mark[] {
  const marks: Mark[] = [];
  const lastStarts = new Map([...numbers.values()].map((term) => [term, -Infinity]));
  let readUpTo = numbers.size > 0 ? Infinity : 0;
  const add = (found: string | undefined, start: number, end: number): void => {
    const term = found === undefined ? undefined : numbers.get(found);
    if (term === undefined) return;
    marks.push({ start, end, term });
    lastStarts.set(term, start);
    const hasAll = end - Math.min(...lastStarts.values()) < EXCERPT_LENGTH / 2;
    if (hasAll) readUpTo = Math.min(readUpTo, end + EXCERPT_LENGTH);
  };
  let before: Word | undefined;
  for (const word of wordsIn(text)) {
    if (word.start >= readUpTo) break;
    const { forms, parts } = analyzer.analyze(word.text);
    add(analyzer.joined(before, word), before?.start ?? 0, endOf(word));
    for (const form of forms) add(form, word.start, endOf(word));
    for (const { term, start, end } of parts) add(term, word.start + start, word.start + end);
    before = word;
  }
  return marks;
}

function phraseMarks(text: string, phrase: string, term: number): Mark[] {
  const wanted = wordingOf(phrase).trim().split(' ');
  const plain = [...wordsIn(text)].flatMap((word) => plainWordsOf(word).map((form) => ({ form, word })));
  return plain.flatMap(({ word }, first) => {
    const last = plain[first + wanted.length - 1];
    const isThere = last && wanted.every((form, index) => plain[first + index]?.form === form);
    return isThere ? { start: word.start, end: endOf(last.word), term } : [];
  });
}

/** In order, with those that overlap as one. A term that is repeated again and again leaves room for the others. */
function tidied(marks: Mark[], termCount: number): Mark[] {
  const apart: Mark[] = [];
  for (const mark of marks.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && mark.start < last.end) last.end = Math.max(last.end, mark.end);
    else apart.push(mark);
  }
  if (apart.length <= MARK_LIMIT) return apart;
  const counts = new Map<number, number>();
  return apart
    .filter(({ term }) => {
      counts.set(term, (counts.get(term) ?? 0) + 1);
      return (counts.get(term) ?? 0) <= Math.max(1, MARK_LIMIT / termCount);
    })
    .slice(0, MARK_LIMIT);
}

async function thatMatter(reader: IndexReader, clauses: Clause[]): Promise<Clause[]> {
  const significant = clauses.filter(({ isFiller }) => !isFiller);
  const { count } = reader.posts.totalsIn();
  if (significant.length < 2 || count < FEWEST_POSTS) return significant;
  const sizeOf = await reader.sizesOf(significant.map(({ exact }) => exact));
  const telling = significant.filter(({ exact }) => sizeOf(exact) < count / 2);
  return telling.some(({ exact }) => sizeOf(exact) > 0) ? telling : significant;
}

export async function mark(reader: IndexReader, { words, phrases, texts }: MarkRequest): Promise<Mark[][]> {
  const { analyzer } = reader;
  const query = parseQuery(analyzer, words, phrases);
  const clauses = (await thatMatter(reader, query.clauses)).filter(({ isRequired }) => !isRequired);
  const numbers = new Map<string, number>();
  for (const [number, clause] of clauses.entries()) {
    const compounds = query.links.filter((link) => link.clauses.includes(clause));
    for (const { term } of [...clause.choices, ...compounds]) numbers.set(term, number);
  }

  const marks = texts.map((text) => [
    ...termMarks(analyzer, text, numbers),
    ...phrases.flatMap((phrase, index) => phraseMarks(text, phrase, clauses.length + index)),
  ]);

  // As in ranking, an identifier's parts stand in for it, and so do longer words for a last word that is nowhere.
  const { open } = query;
  for (const [term, clause] of clauses.entries()) {
    const isIn = marks.map((inText) => inText.some((one) => one.term === term));
    const pieces = new Map(clause.pieces.flat().map((piece) => [piece, term]));
    const isUnfinished = clause === open && !isIn.includes(true);
    for (const [index, text] of texts.entries()) {
      if (pieces.size > 0 && !isIn[index]) marks[index]?.push(...termMarks(analyzer, text, pieces));
      if (!isUnfinished) continue;
      const longer = [...wordsIn(text)].filter((word) => analyzer.analyze(word.text).exact.startsWith(clause.exact));
      marks[index]?.push(...longer.map((word) => ({ start: word.start, end: endOf(word), term })));
    }
  }
  return marks.map((inText) => tidied(inText, clauses.length + phrases.length));
}
