// How a search query is written. The site reads queries with this, and its search page rewrites them with it.
import { type DateRange, dateRangeOf } from './date-range';
import { keyOf, MAX_KEY } from './ids';

/** A query's further tags are ignored. */
export const MAX_QUERY_TAGS = 5;

/** What each operator's value is read as. */
export interface OperatorValues {
  is: 'question' | 'article' | 'answer';
  user: string;
  space: string;
  score: number;
  views: number;
  answers: number;
  answered: 'yes' | 'no' | 'accepted';
  hasaccepted: boolean;
  isaccepted: boolean;
  /** Zero for an id that names no question. */
  inquestion: number;
  created: DateRange;
  updated: DateRange;
}

type Operator = { [Name in keyof OperatorValues]: { kind: Name; value: OperatorValues[Name] } }[keyof OperatorValues];

type Meaning<Field> = Operator | { kind: 'word' | 'phrase' | 'tag'; value: string } | { kind: 'field'; value: Field };

/** One word, phrase, tag or operator. `typed` is all of it, with its minus, and `start` its index in the query. */
export type QueryPart<Field = unknown> = Meaning<Field> & { typed: string; start: number; isNegated: boolean };

const oneOf =
  <Word extends string>(...words: Word[]) =>
  (text: string): Word | undefined =>
    words.find((word) => word === text.toLowerCase());

const count = (text: string): number | undefined =>
  /^-?\d+$/.test(text) ? Math.max(-MAX_KEY, Math.min(Number(text), MAX_KEY)) : undefined;

const yesOrNo = (text: string): boolean | undefined => (/^(yes|no)$/i.test(text) ? /^yes$/i.test(text) : undefined);

const READERS: { [Name in keyof OperatorValues]: (text: string) => OperatorValues[Name] | undefined } = {
  is: oneOf('question', 'article', 'answer'),
  user: (text) => text.replace(/^@/, '').toLowerCase(),
  space: (text) => text,
  score: count,
  views: count,
  answers: count,
  answered: oneOf('yes', 'no', 'accepted'),
  hasaccepted: yesOrNo,
  isaccepted: yesOrNo,
  inquestion: (text) => keyOf('question', text) ?? 0,
  created: dateRangeOf,
  updated: dateRangeOf,
};

function operatorIn(word: string): Operator | undefined {
  const [, name = '', text = ''] = /^(\w+):(.+)$/.exec(word) ?? [];
  // `lastactive` is Stack Overflow's name for `updated`.
  const kind = name.toLowerCase().replace(/^lastactive$/, 'updated');
  const value = Object.hasOwn(READERS, kind) ? READERS[kind as keyof OperatorValues](text) : undefined;
  return value === undefined ? undefined : ({ kind, value } as Operator);
}

/** Programmers paste `--force`, `-1` and `->`, so a minus negates only a letter, a phrase or a tag. */
const MINUS = /^-(?=\p{L}|["“”][^"“”]*["“”]|\[[^[\]\s]+\])/u;
const FIELD = /^\w+:(?:["“”][^"“”]+["“”]|\S+)/;
/** Phones type curly quotes. Brackets as in `list[0]` and `[object Object]` name no tag. */
const TOKEN = /^(?:["“”](?<phrase>[^"“”]*)["“”]|\[(?<tag>[^[\]\s]+)\]|\S+)/;

function tokenAt(text: string): [typed: string, meaning: Meaning<never>] {
  const { 0: typed = '', groups: { phrase, tag } = {} } = TOKEN.exec(text) ?? {};
  if (phrase !== undefined) return [typed, { kind: 'phrase', value: phrase.trim() }];
  return [typed, tag ? { kind: 'tag', value: tag } : (operatorIn(typed) ?? { kind: 'word', value: typed })];
}

/**
 * Splits a query into its parts. An operator with a value that it cannot use is a word. `fieldOf` is asked first about
 * each `name:value`, so a custom field keeps its name when an operator comes to share it.
 */
export function splitQuery<Field = never>(
  query: string,
  fieldOf?: (operator: string) => Field | undefined,
): QueryPart<Field>[] {
  const parts: QueryPart<Field>[] = [];
  for (let start = 0; start < query.length;) {
    const rest = query.slice(start);
    if (/^\s/.test(rest)) {
      start += 1;
      continue;
    }
    const isAfterSpace = !query[start - 1]?.trim();
    const minus = isAfterSpace && MINUS.test(rest) ? '-' : '';
    const [operator] = (isAfterSpace && FIELD.exec(rest.slice(minus.length))) || [];
    const field = operator === undefined ? undefined : fieldOf?.(operator);
    const [typed, meaning]: [string, Meaning<Field>] =
      operator && field !== undefined ? [operator, { kind: 'field', value: field }] : tokenAt(rest.slice(minus.length));
    if (meaning.kind !== 'phrase' || meaning.value)
      parts.push({ ...meaning, typed: minus + typed, start, isNegated: !!minus });
    start += minus.length + typed.length;
  }
  return parts;
}
