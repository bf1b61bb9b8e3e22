import { MAX_QUERY_TAGS, type QueryPart, splitQuery } from '@askloom/sdk/contract';
import type { FieldFilter } from '../../3-content/fields';

type Part = QueryPart<FieldFilter>;

export interface ParsedQuery {
  /** As it was typed. */
  raw: string;
  /** The words and phrases in their typed order, without quotation marks. */
  text: string;
  words: string[];
  phrases: string[];
  /** Words and phrases. */
  excluded: string[];
  /** Those that a post must be under. */
  tags: string[];
  /** A slug. */
  space?: string;
  /** Undefined for both. */
  type?: 'question' | 'answer';
  /** All other operators, and the negations of `[tag]` and `space:`. */
  operators: Part[];
}

/** Any number of these apply together. Of each other operator, one counts. */
const REPEATABLE: Part['kind'][] = ['field', 'created', 'updated'];

/** The last of a kind wins, except that `is:answer` wins over `is:question` and `is:article` in either order. */
function withoutOverridden(operators: Part[]): Part[] {
  const wanted = operators.filter(({ isNegated }) => !isNegated);
  const winnerOf = (name: Part['kind']): Part | undefined =>
    wanted.find(({ kind, value }) => name === 'is' && kind === 'is' && value === 'answer') ??
    wanted.findLast(({ kind }) => kind === name);
  return operators.filter((one) => one.isNegated || REPEATABLE.includes(one.kind) || one === winnerOf(one.kind));
}

function typeWantedBy(operators: Part[]): ParsedQuery['type'] {
  const wanted = operators.filter(({ isNegated }) => !isNegated);
  const has = (...kinds: Part['kind'][]): boolean => wanted.some(({ kind }) => kinds.includes(kind));
  const named = wanted.find(({ kind }) => kind === 'is');
  if (named) return named.value === 'answer' ? 'answer' : 'question';
  const hasAnswerField = wanted.some((one) => one.kind === 'field' && !one.value.question);
  if (has('isaccepted', 'inquestion') || hasAnswerField) return 'answer';
  return has('views', 'answers', 'hasaccepted') ? 'question' : undefined;
}

/** `filterOf` reads the operators that plugins' fields bring. */
export function parseQuery(raw: string, filterOf?: (operator: string) => FieldFilter | undefined): ParsedQuery {
  const query: ParsedQuery = { raw, text: '', words: [], phrases: [], excluded: [], tags: [], operators: [] };
  const wanted: string[] = [];
  for (const part of splitQuery(raw, filterOf)) {
    if (part.kind === 'word' || part.kind === 'phrase') {
      query[part.isNegated ? 'excluded' : (`${part.kind}s` as const)].push(part.value);
      if (!part.isNegated) wanted.push(part.value);
    } else if (part.kind === 'tag' && !part.isNegated) query.tags.push(part.value);
    else if (part.kind === 'space' && !part.isNegated) query.space = part.value;
    else query.operators.push(part);
  }
  const operators = withoutOverridden(query.operators);
  const tags = query.tags.slice(0, MAX_QUERY_TAGS);
  return { ...query, text: wanted.join(' '), tags, operators, type: typeWantedBy(operators) };
}

/** Whether it has an operator that narrows the posts, other than `space:`, which narrows the viewer's access. */
export const narrowsPosts = ({ tags, operators }: ParsedQuery): boolean => tags.length + operators.length > 0;
