// What stored totals count, such as a tag's questions and a question's answers. That is the same for every viewer.
import { sql } from '../../../kernel/database';
import { isPublished } from '../posts/model';
import type { Question } from '../questions/model';

export function isCounted(question: Pick<Question, 'status' | 'unlisted'>): boolean {
  return isPublished(question) && !question.unlisted;
}

/** The partial indexes on `questions` repeat this wording. */
export const countedQuestion = sql`questions.status IN ('normal', 'closed') AND NOT questions.unlisted`;

export const countedAnswer = sql`answers.status = 'normal'`;

export const countedComment = sql`comments.status = 'normal'`;
