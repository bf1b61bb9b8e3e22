import type { QuestionOrder } from '@askloom/sdk/contract';
import { DAY } from '../../kernel/clock';
import { allOf, loaded, pageClause, sql, type PageRange, type Reader, type Sql } from '../../kernel/database';
import { listedQuestion } from '../posts';
import type { Site } from '../site';
import { taggedWith } from '../tags';
import { HOT_DAYS } from './hot-score';
import { loadQuestions, questions, type Question } from './model';

type Order = Exclude<QuestionOrder, 'recommend'>;

/** Each has an index that it reads backwards. */
const ORDERS: Record<Order, { sort: Sql; only?: Sql; maxDays?: number }> = {
  newest: { sort: sql`created_at DESC` },
  active: { sort: sql`active_at DESC` },
  hot: { sort: sql`hot_score DESC, created_at DESC`, maxDays: HOT_DAYS },
  score: { sort: sql`score DESC, view_count DESC` },
  unanswered: { sort: sql`created_at DESC`, only: sql`answer_count = 0 AND status = 'normal'` },
};

export const sortOf = (order: Order): (typeof ORDERS)[Order] => ORDERS[order];

export interface QuestionPage {
  count: number;
  questions: Question[];
}

/** One page of the listed questions that meet a condition. */
export async function pageOfQuestions(db: Reader, only: Sql, sort: Sql, range: PageRange): Promise<QuestionPage> {
  const condition = allOf(listedQuestion, only);
  const ids = await db.values(
    sql`SELECT id FROM questions WHERE ${condition} ORDER BY ${sort}, id DESC ${pageClause(range)}`,
  );
  const found = await loadQuestions(db, ids);
  return { count: await db.count(questions, condition), questions: ids.map((id) => loaded(found, id)) };
}

export function listQuestions(
  site: Site,
  {
    order,
    tag,
    username,
    inDays,
    among,
  }: { order: Order; tag?: string; username?: string; inDays?: number; among?: Sql },
  range: PageRange,
): Promise<QuestionPage> {
  const { sort, only, maxDays } = ORDERS[order];
  const days = Math.min(inDays ?? Infinity, maxDays ?? Infinity);
  const condition = allOf(
    only,
    among,
    days < Infinity && sql`created_at > ${site.clock() - days * DAY}`,
    tag !== undefined && taggedWith(tag),
    username !== undefined &&
      sql`author_id = (SELECT id FROM users WHERE username = ${username.toLowerCase()} AND status <> 'deleted')`,
  );
  return pageOfQuestions(site.db, condition, sql`pinned DESC, ${sort}`, range);
}
