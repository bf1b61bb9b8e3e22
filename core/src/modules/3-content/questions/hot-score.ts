import { DAY, HOUR } from '../../../kernel/clock';
import { sql, updateAll } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { countedQuestion } from '../access';
import { type Question, questions } from './model';

/** Older questions are never hot. */
export const HOT_DAYS = 90;

const BATCH_SIZE = 500;
const HIGHEST = 2 ** 31 - 1;

/** Interest divided by age. An edit makes a question half as old. */
export function hotScoreOf(question: Question, now: number): number {
  const { viewCount, answerCount, score, answerScore, createdAt, editedAt } = question;
  if (viewCount === 0) return 0;
  const interest = 4 * Math.log(viewCount) + (answerCount * score) / 5 + answerScore;
  const hoursSince = (time: number): number => Math.max(0, Math.floor((now - time) / HOUR));
  const hours = (hoursSince(createdAt) + hoursSince(editedAt ?? createdAt)) / 2;
  return Math.min(HIGHEST, Math.ceil(10_000 * Math.max(0, interest / (1 + hours) ** 1.5)));
}

/** A change recomputes a question's score at once. This ages the ones that nothing has changed. */
export async function refreshHotScores(site: Site): Promise<void> {
  const now = site.clock();
  const recent = sql`${countedQuestion} AND created_at > ${now - HOT_DAYS * DAY}`;
  for (let after: number | undefined = 0; after !== undefined;) {
    const clauses = sql`WHERE ${recent} AND id > ${after} ORDER BY id LIMIT ${BATCH_SIZE}`;
    const batch: Question[] = await site.db.backgroundReader.select(questions, clauses);
    const changes = batch.map((question) => ({ id: question.id, hotScore: hotScoreOf(question, now) }));
    await site.db.write((tx) => updateAll(tx, questions, changes));
    after = batch.at(-1)?.id;
  }
}
