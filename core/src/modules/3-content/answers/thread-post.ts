import type { ObjectRef } from '@askloom/sdk/contract';
import type { Reader, Tx } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import { mayOpen } from '../posts';
import { lockQuestion, type Question, questions } from '../questions';
import { type Answer, answers, lockAnswer } from './model';

/** A question or an answer, for what treats the two alike. */
export type ThreadPost = { id: number; question: Question } & (
  { type: 'question'; row: Question } | { type: 'answer'; row: Answer }
);

function postFor(viewer: Viewer, question?: Question, answer?: Answer): ThreadPost | undefined {
  if (!question || !mayOpen(viewer, question)) return undefined;
  if (!answer) return { type: 'question', id: question.id, row: question, question };
  return mayOpen(viewer, answer) ? { type: 'answer', id: answer.id, row: answer, question } : undefined;
}

/** Undefined unless there is such a post, and a link to it would open for this viewer. */
export async function findPost(db: Reader, viewer: Viewer, ref?: ObjectRef): Promise<ThreadPost | undefined> {
  if (ref?.type === 'question') return postFor(viewer, await db.find(questions, { id: ref.id }));
  const answer = ref?.type === 'answer' ? await db.find(answers, { id: ref.id }) : undefined;
  return answer && postFor(viewer, await db.find(questions, { id: answer.questionId }), answer);
}

/** The same, with its thread locked. */
export async function lockPost(tx: Tx, viewer: Viewer, ref?: ObjectRef): Promise<ThreadPost | undefined> {
  if (ref?.type === 'question') return postFor(viewer, await lockQuestion(tx, ref.id));
  const locked = ref?.type === 'answer' ? await lockAnswer(tx, ref.id) : undefined;
  return locked && postFor(viewer, locked.question, locked.answer);
}

/** Neither it nor its question is deleted. */
export function isLive({ row, question }: ThreadPost): boolean {
  return row.status !== 'deleted' && question.status !== 'deleted';
}
