import { column, defineTable, type Reader, type RowOf, type Tx } from '../../../kernel/database';
import { editColumns } from '../posts';
import type { PostStatus } from '../posts/model';
import { lockQuestion, type Question } from '../questions/model';

/** Which answer is accepted is kept with the question, so there can be only one. */
export const answers = defineTable('answers', {
  id: column.givenKey,
  questionId: column.integer,
  authorId: column.integer,
  status: column.word<Exclude<PostStatus, 'closed'>>(),
  score: column.counter,
  createdAt: column.time,
  ...editColumns,
});

export type Answer = RowOf<typeof answers>;

export function loadAnswers(db: Reader, ids: number[]): Promise<Map<number, Answer>> {
  return db.byIds(answers, ids);
}

/** The question's lock covers its answers, so the answer is read again once that is held. */
export async function lockAnswer(tx: Tx, id: number): Promise<{ answer: Answer; question: Question } | undefined> {
  const unlocked = await tx.find(answers, { id });
  const question = unlocked && (await lockQuestion(tx, unlocked.questionId));
  const answer = await tx.find(answers, { id });
  return answer && question && { answer, question };
}
