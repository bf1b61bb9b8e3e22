import type { AnswerOrder } from '@askloom/sdk/contract';
import { keyed, pageClause, type PageRange, type Reader, sql, type Sql } from '../../../kernel/database';
import { type Access, readableAnswers } from '../access';
import type { Question } from '../questions';
import { type Answer, answers } from './model';

const ORDERS: Record<AnswerOrder, (question: Question) => Sql> = {
  default: ({ acceptedAnswerId }) => sql`id = ${acceptedAnswerId ?? 0} DESC, score DESC, created_at, id`,
  vote: () => sql`score DESC, created_at, id`,
  updated: () => sql`created_at DESC, id DESC`,
  created: () => sql`created_at, id`,
};

export async function listAnswers(
  db: Reader,
  access: Access,
  question: Question,
  { order = 'default', withoutDeleted }: { order?: AnswerOrder; withoutDeleted?: boolean },
  range: PageRange,
): Promise<{ count: number; answers: Answer[] }> {
  const condition = sql`${keyed(answers, 'questionId', [question.id])} AND ${readableAnswers(access, withoutDeleted ? 'published or held' : 'all')}`;
  const rows = await db.select(
    answers,
    sql`WHERE ${condition} ORDER BY ${ORDERS[order](question)} ${pageClause(range)}`,
  );
  const isAll = range.page === 1 && rows.length < range.size;
  return { count: isAll ? rows.length : await db.count(answers, condition), answers: rows };
}

/** A member's first answer to a question, also one that waits for review. */
export async function findAnswerBy(db: Reader, authorId: number, questionId: number): Promise<Answer | undefined> {
  const [answer] = await db.select(
    answers,
    sql`WHERE author_id = ${authorId} AND question_id = ${questionId} AND status <> 'deleted' ORDER BY id LIMIT 1`,
  );
  return answer;
}
