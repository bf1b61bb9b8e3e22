import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { isCounted } from '../access';
import { countQuestion } from '../tags';
import { hotScoreOf } from './hot-score';
import { type Question, questions } from './model';
import { moveTotals } from './totals';

/**
 * Changes a locked question and the row in hand alike, so that one transaction can do so several times.
 * Its hot score, its tags' counts and the totals follow, whatever the change.
 */
export async function updateQuestion(
  site: Site,
  tx: Tx,
  question: Question,
  changes: Partial<Question>,
): Promise<void> {
  const changed = { ...question, ...changes };
  const hotScore = hotScoreOf(changed, site.clock());
  await tx.update(questions, { id: question.id }, { ...changes, hotScore });
  if (isCounted(changed) !== isCounted(question) || changed.spaceId !== question.spaceId) {
    if (isCounted(question)) await countQuestion(tx, question, -1);
    if (isCounted(changed)) await countQuestion(tx, changed, 1);
  }
  await moveTotals(tx, [question], [changed]);
  Object.assign(question, changes, { hotScore });
}
