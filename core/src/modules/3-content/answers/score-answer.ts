import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { AnswerPost } from '../posts';
import { updateQuestion } from '../questions';
import { answers } from './model';

/** Moves the score of an answer whose question is locked. Only a published one counts there. */
export async function scoreAnswer(site: Site, tx: Tx, { answer, question }: AnswerPost, change: number): Promise<void> {
  await tx.increment(answers, { id: answer.id }, { score: change });
  if (answer.status === 'normal')
    await updateQuestion(site, tx, question, { answerScore: question.answerScore + change });
}
