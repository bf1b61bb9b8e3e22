import { raw, type Reader, sql } from '../../kernel/database';
import { ANSWER_SOURCE } from './model';

/** A new site has one tag, whose description and two threads are its first posts. */
export const SAMPLE = { tags: 1, posts: 5 };

/** Whatever members can add to a question or its answer, besides what their timelines show. */
const TRACES = [
  'comments WHERE question_id = questions.id',
  'bookmarks WHERE question_id = questions.id',
  'invitations WHERE question_id = questions.id',
  'review_items WHERE question_id = questions.id',
  'question_links WHERE target_id = questions.id',
  'reactions WHERE post_id IN (questions.id, answers.id)',
  "follows WHERE object_type = 'question' AND object_id = questions.id",
  'answers AS others WHERE others.question_id = questions.id AND others.id <> answers.id',
  "revisions WHERE subject_type IN ('question', 'answer') AND subject_id IN (questions.id, answers.id) AND status = 'waiting'",
  "activities WHERE subject_type IN ('question', 'answer') AND subject_id IN (questions.id, answers.id) AND kind NOT IN ('asked', 'answered')",
];

/** The sample questions that are as the installer left them. After an import from Answer, the first posts are Answer's. */
export function untouchedSamples(db: Reader): Promise<number[]> {
  return db.values(
    sql`SELECT questions.id FROM questions JOIN answers ON answers.question_id = questions.id
      WHERE questions.id <= ${SAMPLE.posts} AND answers.id <= ${SAMPLE.posts} AND questions.status = 'normal'
        AND NOT EXISTS (SELECT 1 FROM imports WHERE source = ${ANSWER_SOURCE})
        AND ${raw(TRACES.map((trace) => `NOT EXISTS (SELECT 1 FROM ${trace})`).join(' AND '))}`,
  );
}
