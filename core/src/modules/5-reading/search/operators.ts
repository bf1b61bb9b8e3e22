// A search's operators as SQL.
import type { QueryPart } from '@askloom/sdk/contract';
import { allOf, isIn, raw, sql, type Sql, unindexed } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findUserByName } from '../../2-members/accounts';
import { type Access, findSpace, readableAnswers, readableQuestions, readableTags } from '../../3-content/access';
import type { FieldFilter } from '../../3-content/fields';
import { hasAnyTag, tagIdsMeantBy } from '../../3-content/tags';
import { type Period, periodOf } from './dates';
import type { ParsedQuery } from './parse-query';

type PostType = 'question' | 'answer';
type Part = QueryPart<FieldFilter>;

/** With the tags, the members and the times that its operators name. */
export type Query = ParsedQuery & {
  tagIds?: Map<string, number[]>;
  authorIds?: Map<Part, number>;
  periods?: Map<Part, Period | undefined>;
};

const ANSWERED = {
  yes: sql`questions.answer_count > 0`,
  no: sql`questions.answer_count = 0`,
  accepted: sql`questions.accepted_answer_id IS NOT NULL`,
};

const TIMES = {
  created: { question: sql`questions.created_at`, answer: sql`answers.created_at` },
  updated: { question: sql`questions.active_at`, answer: sql`coalesce(answers.edited_at, answers.created_at)` },
};

/** Zero means exactly none, and any other number at least that many. */
const reaches = (column: Sql, limit: number): Sql => (limit === 0 ? sql`${column} = 0` : sql`${column} >= ${limit}`);

const holds = (condition: Sql, wanted: boolean): Sql => (wanted ? condition : sql`NOT (${condition})`);

/** An article is neither answered nor unanswered. */
const ifTakesAnswers = (condition: Sql): Sql => allOf(condition, sql`NOT questions.is_article`);

const during = (time: Sql, { start, end }: Period): Sql =>
  allOf(start !== undefined && sql`${time} >= ${start}`, end !== undefined && sql`${time} < ${end}`);

const NEVER: Period = { end: 0 };

/** What an operator asks of a post, before its minus. */
function conditionOf(access: Access, query: Query, part: Part, type: PostType): Sql | undefined {
  const table = raw(`${type}s`);
  switch (part.kind) {
    case 'is':
      if (part.value === 'answer' || type === 'answer') return raw(String(part.value === type));
      return holds(sql`questions.is_article`, part.value === 'article');
    case 'user':
      return sql`${table}.author_id = ${query.authorIds?.get(part) ?? 0}`;
    case 'space':
      return sql`questions.space_id = ${findSpace(access, part.value)?.id ?? 0}`;
    case 'score':
      return reaches(sql`${table}.score`, part.value);
    case 'views':
      return sql`questions.view_count >= ${part.value}`;
    case 'answers':
      return ifTakesAnswers(reaches(sql`questions.answer_count`, part.value));
    case 'answered':
      return ifTakesAnswers(ANSWERED[part.value]);
    case 'hasaccepted':
      return ifTakesAnswers(holds(ANSWERED.accepted, part.value));
    case 'isaccepted':
      if (type === 'answer') return holds(sql`coalesce(questions.accepted_answer_id, 0) = answers.id`, part.value);
      // Beside `is:question` it asks nothing, and its negation leaves out answers only.
      return undefined;
    case 'inquestion':
      return sql`questions.id = ${part.value}`;
    case 'created':
    case 'updated':
      return during(TIMES[part.kind][type], query.periods?.get(part) ?? NEVER);
    case 'field':
      return part.value[type] ?? part.value.question ?? sql`false`;
    default:
      return undefined;
  }
}

const negatedTagsOf = ({ operators }: ParsedQuery): string[] =>
  operators.flatMap((part) => (part.kind === 'tag' ? part.value : []));

/** A condition on a row of `questions`, with one of `answers` if the post is an answer. */
export function passes(access: Access, query: Query, type: PostType): Sql {
  const idsOf = (tag: string): number[] => query.tagIds?.get(tag) ?? [];
  const unwanted = negatedTagsOf(query).flatMap(idsOf);
  return allOf(
    readableQuestions(access, 'listed'),
    ...query.tags.map((tag) => hasAnyTag(idsOf(tag), 'gather')),
    unwanted.length > 0 &&
      sql`NOT EXISTS (SELECT 1 FROM question_tags
        WHERE question_id = questions.id AND ${unindexed('tag_id')} ${isIn(unwanted)})`,
    ...query.operators.map((part) => {
      const condition = conditionOf(access, query, part, type);
      return condition && holds(condition, !part.isNegated);
    }),
    type === 'answer' && readableAnswers(access, 'published'),
  );
}

export const typesIn = ({ type }: Query): PostType[] => (type ? [type] : ['question', 'answer']);

async function authorIdOf({ db }: Site, viewer: Viewer, username: string): Promise<number | undefined> {
  if (username === 'me') return viewer?.id;
  const user = await findUserByName(db, username);
  return user?.status === 'deleted' ? undefined : user?.id;
}

/** The query as if this `user:` had been an ordinary word. */
function withAsWord(query: ParsedQuery, part: Part, word: string): ParsedQuery {
  const operators = query.operators.filter((other) => other !== part);
  return part.isNegated
    ? { ...query, operators, excluded: [...query.excluded, word] }
    : { ...query, operators, words: [...query.words, word], text: `${query.text} ${word}`.trim() };
}

/** An unknown tag matches nothing. But capitals beside words were pasted, as in `[ERROR] Failed to execute goal`. */
const LOG_LEVEL = /^[A-Z]+$/;

/** A tag that only restricted spaces have must look like one that does not exist. */
async function withUnknownTagsAsWords(site: Site, access: Access, query: Query): Promise<ParsedQuery> {
  const capitals = query.tags.filter((tag) => LOG_LEVEL.test(tag));
  if (query.words.length === 0 || capitals.length === 0) return query;
  const idsOf = (tag: string): number[] => query.tagIds?.get(tag) ?? [];
  const known = await site.db.backgroundReader.values<number>(
    sql`SELECT id FROM tags WHERE ${allOf(sql`id ${isIn(capitals.flatMap(idsOf))}`, readableTags(access))}`,
  );
  const unknown = capitals.filter((tag) => !idsOf(tag).some((id) => known.includes(id)));
  return {
    ...query,
    tags: query.tags.filter((tag) => !unknown.includes(tag)),
    words: [...unknown, ...query.words],
    text: [...unknown, query.text].join(' '),
  };
}

/** Looks up what the operators name. A name that is nobody's stays a word. */
export async function resolveQuery(site: Site, access: Access, parsed: ParsedQuery): Promise<Query> {
  // One at a time: PostgreSQL takes many seconds to prepare a statement that looks up forty.
  const tagIds = new Map<string, number[]>();
  for (const tag of new Set([...parsed.tags, ...negatedTagsOf(parsed)]))
    tagIds.set(tag, await tagIdsMeantBy(site.db.backgroundReader, access, tag));

  const authorIds = new Map<Part, number>();
  const periods = new Map<Part, Period | undefined>();
  let query = await withUnknownTagsAsWords(site, access, { ...parsed, tagIds });
  for (const part of parsed.operators) {
    if (part.kind === 'user') {
      const id = await authorIdOf(site, access.viewer, part.value);
      if (id === undefined) query = withAsWord(query, part, `user:${part.value}`);
      else authorIds.set(part, id);
    } else if (part.kind === 'created' || part.kind === 'updated') {
      periods.set(part, periodOf(part.value, site.clock(), site.settings.current.interface.time_zone));
    }
  }
  return { ...query, tagIds, authorIds, periods };
}

/** For a search that was sent. While one is being typed, `created:2024-0` is on its way to a date. */
export function ensureDatesExist({ periods }: Query): void {
  for (const [{ typed }, period] of periods ?? [])
    if (!period) throw invalid('q', 'validation.search_date', { operator: typed });
}
