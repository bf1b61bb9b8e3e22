import { column, defineTable, type Reader, type RowOf, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Viewer } from '../../../kernel/http';
import { editColumns, mayOpen } from '../posts';
import type { PostStatus } from '../posts/model';

export const questions = defineTable('questions', {
  id: column.givenKey,
  authorId: column.integer,
  title: column.text,
  slug: column.text,
  status: column.word<PostStatus>(),
  pinned: column.flag,
  unlisted: column.flag,
  score: column.counter,
  viewCount: column.counter,
  followCount: column.counter,
  bookmarkCount: column.counter,
  /** Of published answers, like the sum of scores below. */
  answerCount: column.counter,
  answerScore: column.counter,
  hotScore: column.counter,
  acceptedAnswerId: column.nullable(column.integer),
  lastAnswerId: column.nullable(column.integer),
  lastAnswererId: column.nullable(column.integer),
  createdAt: column.time,
  activeAt: column.time,
  answeredAt: column.nullable(column.time),
  closeReason: column.nullable(column.integer),
  closeNote: column.nullable(column.text),
  closedAt: column.nullable(column.time),
  ...editColumns,
});

export type Question = RowOf<typeof questions>;

export function loadQuestions(db: Reader, ids: number[]): Promise<Map<number, Question>> {
  return db.byIds(questions, ids);
}

/** A question that does not exist and one that the viewer may not see get the same 404. */
export async function openQuestion(db: Reader, viewer: Viewer, id: number | undefined): Promise<Question> {
  const question = id === undefined ? undefined : await db.find(questions, { id });
  if (!question || !mayOpen(viewer, question)) throw new Refusal('error.question.not_found', { status: 404 });
  return question;
}

/** Every change to a question or to its answers takes this lock first. */
export function lockQuestion(tx: Tx, id: number): Promise<Question | undefined> {
  return tx.lock(questions, { id });
}

export async function lockOpenQuestion(tx: Tx, viewer: Viewer, id: number): Promise<Question> {
  const question = await lockQuestion(tx, id);
  if (!question || !mayOpen(viewer, question)) throw new Refusal('error.question.not_found');
  return question;
}
