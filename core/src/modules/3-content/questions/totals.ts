import {
  type CacheDefinition,
  column,
  defineTable,
  narrowed,
  type Reader,
  type RowOf,
  sql,
  type Tx,
} from '../../../kernel/database';
import { type Access, isCounted } from '../access';
import type { Question } from './model';

/** One row for each space, under its key, so that a list's total costs the same however long the list is. */
export const totals = defineTable('question_totals', {
  id: column.givenKey,
  listed: column.counter,
  unanswered: column.counter,
  /** These are among the listed. */
  articles: column.counter,
});

type Row = RowOf<typeof totals>;
type Counted = Pick<Question, 'spaceId' | 'status' | 'unlisted' | 'answerCount' | 'isArticle'>;

/** Of the spaces that a viewer may read. `onSite` is of all, and tells how thinly theirs are spread. */
interface Totals extends Pick<Row, 'listed' | 'unanswered'> {
  onSite: number;
}

const TOTALS: CacheDefinition<Row[]> = { max: 1 };

/** The index `questions_unanswered` repeats this wording. */
export const unansweredQuestion = sql`answer_count = 0 AND NOT is_article AND status = 'normal'`;

export function loadSpaceTotals(db: Reader): Promise<Row[]> {
  return db.cached(TOTALS, '', () => db.select(totals, sql``));
}

export async function loadTotals(db: Reader, { spaces }: Access): Promise<Totals> {
  const sums = { listed: 0, unanswered: 0, onSite: 0 };
  for (const { id, listed, unanswered } of await loadSpaceTotals(db)) {
    sums.onSite += listed;
    if (!spaces.levels.has(id)) continue;
    sums.listed += listed;
    sums.unanswered += unanswered;
  }
  return sums;
}

const articleTotals = narrowed(totals, ['id', 'articles']);

const ARTICLE_TOTALS: CacheDefinition<RowOf<typeof articleTotals>[]> = { max: 1 };

/** Every page asks this, so it reads nothing that asking or answering a question changes. */
export async function hasArticles(db: Reader, { spaces }: Access): Promise<boolean> {
  const rows = await db.cached(ARTICLE_TOTALS, '', () => db.select(articleTotals, sql`WHERE articles > 0`));
  return rows.some(({ id }) => spaces.levels.has(id));
}

const isUnanswered = (question: Counted): boolean =>
  isCounted(question) && question.status === 'normal' && question.answerCount === 0 && !question.isArticle;

const isListedArticle = (question: Counted): boolean => isCounted(question) && question.isArticle;

/** For questions that were one way, or were not there, and are now another. */
export async function moveTotals(tx: Tx, before: Counted[], after: Counted[]): Promise<void> {
  // Always in one order, so that two moves in opposite directions cannot deadlock.
  for (const id of [...new Set([...before, ...after].map(({ spaceId }) => spaceId))].sort((a, b) => a - b)) {
    const [listed, unanswered, articles] = [isCounted, isUnanswered, isListedArticle].map((counts) => {
      const countOf = (given: Counted[]): number => given.filter((one) => one.spaceId === id && counts(one)).length;
      return countOf(after) - countOf(before);
    });
    if (listed || unanswered) await tx.increment(totals, { id }, { listed, unanswered });
    if (articles) await tx.increment(totals, { id }, { articles });
  }
}
