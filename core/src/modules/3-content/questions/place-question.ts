import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { recordActivity } from '../posts';
import type { Question } from './model';
import { updateQuestion } from './update-question';

const PLACINGS = {
  pin: ['pinned', true],
  unpin: ['pinned', false],
  hide: ['unlisted', true],
  show: ['unlisted', false],
} as const;

/** Pins or unlists a question, or undoes that. It is never both: asking for the second does nothing. */
export async function placeQuestion(
  site: Site,
  tx: Tx,
  actorId: number,
  question: Question,
  kind: keyof typeof PLACINGS,
): Promise<void> {
  const [flag, value] = PLACINGS[kind];
  if (question[flag] === value || (value && (question.pinned || question.unlisted))) return;
  await updateQuestion(site, tx, question, { [flag]: value });
  await recordActivity(site, tx, { type: 'question', id: question.id }, { kind, actorId });
}
