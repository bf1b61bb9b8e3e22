import type { ObjectRef } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { lockAnswer, scoreAnswer, type Answer } from '../answers';
import { isPublished } from '../posts';
import { lockQuestion, updateQuestion, type Question } from '../questions';
import type { Site } from '../site';
import type { Votable } from './model';

/** A locked post that takes votes. */
export interface Target {
  type: Votable;
  id: number;
  authorId: number;
  moveScore: (change: number) => Promise<void>;
}

export function questionTarget(site: Site, tx: Tx, question: Question): Target {
  const moveScore = (change: number): Promise<void> =>
    updateQuestion(site, tx, question, { score: question.score + change });
  return { type: 'question', id: question.id, authorId: question.authorId, moveScore };
}

export function answerTarget(site: Site, tx: Tx, locked: { answer: Answer; question: Question }): Target {
  const moveScore = (change: number): Promise<void> => scoreAnswer(site, tx, locked, change);
  return { type: 'answer', id: locked.answer.id, authorId: locked.answer.authorId, moveScore };
}

export async function lockTarget(site: Site, tx: Tx, { type, id }: ObjectRef): Promise<Target | undefined> {
  if (type === 'question') {
    const question = await lockQuestion(tx, id);
    return question && isPublished(question) ? questionTarget(site, tx, question) : undefined;
  }
  const locked = type === 'answer' ? await lockAnswer(tx, id) : undefined;
  return locked && isPublished(locked.answer) && isPublished(locked.question)
    ? answerTarget(site, tx, locked)
    : undefined;
}
