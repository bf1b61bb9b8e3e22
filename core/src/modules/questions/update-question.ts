import type { Tx } from '../../kernel/database';
import type { Site } from '../site';
import { hotScoreOf } from './hot-score';
import { questions, type Question } from './model';

/** Changes a locked question and the row in hand alike, so that one transaction can do so several times. */
export async function updateQuestion(
  site: Site,
  tx: Tx,
  question: Question,
  changes: Partial<Question>,
): Promise<void> {
  const hotScore = hotScoreOf({ ...question, ...changes }, site.clock());
  await tx.update(questions, { id: question.id }, { ...changes, hotScore });
  Object.assign(question, changes, { hotScore });
}
