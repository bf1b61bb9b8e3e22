import { isIn, raw, type Sql, sql, type Tx } from '../../kernel/database';
import { countedAnswer, countedQuestion } from '../../modules/3-content/access';
import { unansweredQuestion } from '../../modules/3-content/questions';
import { LISTED_UNDER_TAG, LISTED_UNDER_TAG_IN_SPACE } from '../../modules/3-content/tags';

/** A column that commands keep in step, with the subquery that works it out from scratch. */
export interface Counter {
  table: string;
  key?: string;
  column: string;
  recount: Sql;
}

const scoreOf = (type: string): Counter => ({
  table: `${type}s`,
  column: 'score',
  recount: sql`SELECT coalesce(sum(value), 0) + (SELECT base_score FROM posts WHERE posts.id = ${raw(type)}s.id)
    FROM votes WHERE object_type = ${type} AND object_id = ${raw(type)}s.id`,
});

const followersOf = (type: string): Counter => ({
  table: `${type}s`,
  column: 'follow_count',
  recount: sql`SELECT count(*) FROM follows WHERE object_type = ${type} AND object_id = ${raw(type)}s.id`,
});

const fromAnswers = (column: string, value: Sql, rest = sql``): Counter => ({
  table: 'questions',
  column,
  recount: sql`SELECT ${value} FROM answers WHERE question_id = questions.id AND ${countedAnswer} ${rest}`,
});

const LISTED_IN_SPACE = sql`SELECT count(*) FROM questions WHERE space_id = question_totals.id AND ${countedQuestion}`;

const LAST = sql`ORDER BY answers.created_at DESC, answers.id DESC LIMIT 1`;

/** One that is worked out from another comes after it. */
export const COUNTERS: Counter[] = [
  ...['question', 'answer', 'comment'].map(scoreOf),
  ...['question', 'tag'].map(followersOf),
  fromAnswers('answer_count', sql`count(*)`),
  fromAnswers('answer_score', sql`coalesce(sum(answers.score), 0)`),
  fromAnswers('accepted_answer_id', sql`answers.id`, sql`AND answers.id = accepted_answer_id`),
  fromAnswers('last_answer_id', sql`answers.id`, LAST),
  fromAnswers('last_answerer_id', sql`answers.author_id`, LAST),
  fromAnswers('answered_at', sql`answers.created_at`, LAST),
  {
    table: 'questions',
    column: 'bookmark_count',
    recount: sql`SELECT count(*) FROM bookmarks WHERE question_id = questions.id`,
  },
  { table: 'question_totals', column: 'listed', recount: LISTED_IN_SPACE },
  {
    table: 'question_totals',
    column: 'unanswered',
    recount: sql`${LISTED_IN_SPACE} AND ${unansweredQuestion}`,
  },
  { table: 'question_totals', column: 'articles', recount: sql`${LISTED_IN_SPACE} AND is_article` },
  { table: 'tags', column: 'question_count', recount: LISTED_UNDER_TAG },
  { table: 'tag_spaces', key: 'tag_id', column: 'question_count', recount: LISTED_UNDER_TAG_IN_SPACE },
  {
    table: 'reputations',
    key: 'user_id',
    column: 'total',
    recount: sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE ledger.user_id = reputations.user_id`,
  },
];

/** Works out the counters of some rows, by table: all of them, or only these columns. */
export async function recount(tx: Tx, rows: Record<string, number[] | undefined>, columns?: string[]): Promise<void> {
  for (const counter of COUNTERS.filter(({ column }) => columns?.includes(column) ?? true)) {
    const { table, key = 'id', column } = counter;
    const ids = rows[table] ?? [];
    if (ids.length > 0)
      await tx.query(
        sql`UPDATE ${raw(table)} SET ${raw(column)} = (${counter.recount}) WHERE ${raw(key)} ${isIn(ids)}`,
      );
  }
}
