import {
  type CacheDefinition,
  column,
  defineTable,
  type Reader,
  type RowOf,
  sql,
  type Tx,
} from '../../../kernel/database';
import { isCounted } from '../access';
import type { Question } from './model';

/** One row, so that a list's total costs the same however long the list is. */
export const totals = defineTable('question_totals', {
  id: column.givenKey,
  listed: column.counter,
  unanswered: column.counter,
});

type Totals = RowOf<typeof totals>;
type Counted = Pick<Question, 'status' | 'unlisted' | 'answerCount'>;

const TOTALS: CacheDefinition<Totals> = { max: 1 };

export const unansweredQuestion = sql`answer_count = 0 AND status = 'normal'`;

export function loadTotals(db: Reader): Promise<Totals> {
  return db.cached(TOTALS, 1, async () => (await db.find(totals, { id: 1 })) as Totals);
}

/** For questions that were one way, or were not there, and are now another. */
export async function moveTotals(tx: Tx, before: Counted[], after: Counted[]): Promise<void> {
  const isUnanswered = (question: Counted): boolean =>
    isCounted(question) && question.status === 'normal' && question.answerCount === 0;
  const [listed, unanswered] = [isCounted, isUnanswered].map(
    (counts) => after.filter(counts).length - before.filter(counts).length,
  );
  if (listed || unanswered) await tx.increment(totals, { id: 1 }, { listed, unanswered });
}
