// A search's operators as SQL.
import { allOf, sql, type Sql } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findUserByName } from '../../2-members/accounts';
import { type Access, readableAnswers, readableQuestions } from '../../3-content/access';
import { taggedWith } from '../../3-content/tags';
import type { ParsedQuery } from './parse-query';

export type Query = ParsedQuery & { authorId?: number };

/** Zero means exactly none, and any other number at least that many. */
function reaches(column: Sql, limit: number | undefined): Sql | undefined {
  if (limit === undefined) return undefined;
  return limit === 0 ? sql`${column} = 0` : sql`${column} >= ${limit}`;
}

function holds(condition: Sql, wanted: boolean | undefined): Sql | undefined {
  if (wanted === undefined) return undefined;
  return wanted ? condition : sql`NOT (${condition})`;
}

/** A condition on a row of `questions`, with one of `answers` if the post is an answer. */
export function passes(access: Access, query: Query, type: 'question' | 'answer'): Sql {
  const table = type === 'question' ? sql`questions` : sql`answers`;
  return allOf(
    readableQuestions(access, 'listed'),
    ...query.tags.map(taggedWith),
    ...(query.fields ?? []).map((filter) => filter[type] ?? filter.question ?? sql`false`),
    query.authorId !== undefined && sql`${table}.author_id = ${query.authorId}`,
    reaches(sql`${table}.score`, query.score),
    query.views !== undefined && sql`questions.view_count >= ${query.views}`,
    reaches(sql`questions.answer_count`, query.answers),
    holds(sql`questions.accepted_answer_id IS NOT NULL`, query.hasAccepted),
    // An article is neither answered nor unanswered.
    (query.answers ?? query.hasAccepted) !== undefined && sql`NOT questions.is_article`,
    type === 'question' && holds(sql`questions.is_article`, query.isArticle),
    query.questionId !== undefined && sql`questions.id = ${query.questionId}`,
    type === 'answer' && readableAnswers(access, 'published'),
    type === 'answer' && holds(sql`coalesce(questions.accepted_answer_id, 0) = answers.id`, query.isAccepted),
  );
}

export const typesIn = ({ type }: Query): ('question' | 'answer')[] => (type ? [type] : ['question', 'answer']);

/** A name that is nobody's stays a word. */
export async function withAuthor(site: Site, viewer: Viewer, query: ParsedQuery): Promise<Query> {
  if (query.username === undefined) return query;
  const author = query.username === 'me' ? viewer : await findUserByName(site.db, query.username);
  const isKnown = author && !('status' in author && author.status === 'deleted');
  if (isKnown) return { ...query, authorId: author.id };
  const word = `user:${query.username}`;
  return { ...query, username: undefined, words: [...query.words, word], text: `${query.text} ${word}`.trim() };
}
