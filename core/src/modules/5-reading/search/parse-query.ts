import { keyOf, MAX_KEY } from '@askloom/sdk/contract';
import type { FieldFilter } from '../../3-content/fields';

const MAX_TAGS = 5;

export interface ParsedQuery {
  /** As it was typed. */
  raw: string;
  /** The words and phrases in their typed order, without quotation marks. */
  text: string;
  words: string[];
  phrases: string[];
  /** Words and phrases. */
  excluded: string[];
  tags: string[];
  /** Undefined for both. */
  type?: 'question' | 'answer';
  /** Undefined for both kinds of question. */
  isArticle?: boolean;
  username?: string;
  /** A slug. */
  space?: string;
  score?: number;
  views?: number;
  answers?: number;
  hasAccepted?: boolean;
  isAccepted?: boolean;
  fields?: FieldFilter[];
  /** Zero for an id that names no question. */
  questionId?: number;
}

type Filters = Partial<ParsedQuery>;

const counted = (key: 'score' | 'views' | 'answers') => (value: string) =>
  /^-?\d+$/.test(value) ? { [key]: Math.max(-MAX_KEY, Math.min(Number(value), MAX_KEY)) } : undefined;

const yesOrNo = (key: 'hasAccepted' | 'isAccepted') => (value: string) =>
  /^(yes|no)$/i.test(value) ? { [key]: /^yes$/i.test(value) } : undefined;

const KINDS = new Map<string, Filters>([
  ['question', { type: 'question', isArticle: false }],
  ['article', { type: 'question', isArticle: true }],
  ['answer', { type: 'answer' }],
]);

/** An operator with a value that it cannot use gives undefined, and stays an ordinary word. */
const OPERATORS = new Map<string, (value: string) => Filters | undefined>([
  ['is', (value) => KINDS.get(value.toLowerCase())],
  ['user', (value) => ({ username: value.replace(/^@/, '').toLowerCase() })],
  ['space', (value) => ({ space: value })],
  ['score', counted('score')],
  ['views', counted('views')],
  ['answers', counted('answers')],
  ['hasaccepted', yesOrNo('hasAccepted')],
  ['isaccepted', yesOrNo('isAccepted')],
  ['inquestion', (value) => ({ questionId: keyOf('question', value) ?? 0 })],
]);

// Phones type curly quotes. Brackets as in `list[0]` and `[object Object]` name no tag.
const TOKEN = /(?<minus>(?<!\S)-)?["“”](?<phrase>[^"“”]*)["“”]|\[(?<tag>[^[\]\s]+)\]|(?<word>\S+)/g;

function impliedType(query: ParsedQuery): ParsedQuery['type'] {
  const hasAnswerField = query.fields?.some(({ question }) => !question);
  if (query.isAccepted !== undefined || query.questionId !== undefined || hasAnswerField) return 'answer';
  return query.views !== undefined || query.answers !== undefined || query.hasAccepted !== undefined
    ? 'question'
    : undefined;
}

/** A phrase is matched too, so that nothing inside one is taken for a filter. */
const FIELD_OPERATOR = /(?<=^|\s)(?:-?["“”][^"“”]*["“”]|\w+:(?:["“”][^"“”]+["“”]|\S+))/g;

/** `filterOf` reads the operators that plugins' fields bring. */
export function parseQuery(text: string, filterOf?: (operator: string) => FieldFilter | undefined): ParsedQuery {
  const query: ParsedQuery = { raw: text, text: '', words: [], phrases: [], excluded: [], tags: [] };
  const wanted: string[] = [];
  const rest = text.replace(FIELD_OPERATOR, (operator) => {
    const filter = filterOf?.(operator);
    if (filter) (query.fields ??= []).push(filter);
    return filter ? '' : operator;
  });
  for (const { groups: { minus, phrase, tag, word } = {} } of rest.matchAll(TOKEN)) {
    if (phrase?.trim()) {
      (minus ? query.excluded : query.phrases).push(phrase.trim());
      if (!minus) wanted.push(phrase.trim());
    }
    if (tag && query.tags.length < MAX_TAGS) query.tags.push(tag);
    if (!word) continue;

    const [, name = '', value = ''] = /^(\w+):(.+)$/.exec(word) ?? [];
    const filters = OPERATORS.get(name.toLowerCase())?.(value);
    if (/^-\p{L}/u.test(word)) query.excluded.push(word.slice(1));
    else if (!filters) {
      query.words.push(word);
      wanted.push(word);
    }
    // `is:answer` wins over `is:question` and `is:article`, in either order.
    else if (!(filters.type && query.type === 'answer')) Object.assign(query, filters);
  }
  return { ...query, text: wanted.join(' '), type: query.type ?? impliedType(query) };
}

/** Whether it has an operator that narrows the posts, other than `space:`, which narrows the viewer's access. */
export function narrowsPosts(query: ParsedQuery): boolean {
  const { tags, type, username, score, fields } = query;
  return tags.length > 0 || [type, username, score, fields].some((value) => value !== undefined);
}
