// What stored totals count, such as a tag's questions and a question's answers. That is the same for every reader of a space.
import { sql } from '../../../kernel/database';
import { isPublished } from '../posts/model';
import type { Question } from '../questions/model';

export function isCounted(question: Pick<Question, 'status' | 'unlisted'>): boolean {
  return isPublished(question) && !question.unlisted;
}

/** The partial indexes on `questions` repeat this wording. */
export const countedQuestion = sql`questions.status IN ('normal', 'closed') AND NOT questions.unlisted`;

export const countedAnswer = sql`answers.status = 'normal'`;

const inPublishedThread = sql`EXISTS (SELECT 1 FROM questions
  WHERE questions.id = question_id AND questions.status IN ('normal', 'closed'))`;

/** For a total of the whole site, which leaves out what is hidden with its question. */
export const countedAnswerOnSite = sql`${countedAnswer} AND ${inPublishedThread}`;

export const countedCommentOnSite = sql`comments.status = 'normal' AND ${inPublishedThread}
  AND NOT EXISTS (SELECT 1 FROM answers WHERE answers.id = post_id AND NOT ${countedAnswer})`;
