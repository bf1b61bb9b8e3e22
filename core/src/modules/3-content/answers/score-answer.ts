import type { Tx } from '../../../kernel/database';
import { updateQuestion, type Question } from '../questions';
import type { Site } from '../../1-base/site';
import { answers, type Answer } from './model';

/** Moves the score of a published answer whose question is locked. */
export async function scoreAnswer(
  site: Site,
  tx: Tx,
  { answer, question }: { answer: Answer; question: Question },
  change: number,
): Promise<void> {
  await tx.increment(answers, { id: answer.id }, { score: change });
  await updateQuestion(site, tx, question, { answerScore: question.answerScore + change });
}
