import { column, defineTable, type RowOf } from '../../../kernel/database';
import { editColumns, type PostStatus } from '../posts/model';

/** Which answer is accepted is kept with the question, so there can be only one. */
export const answers = defineTable('answers', {
  id: column.givenKey,
  questionId: column.integer,
  authorId: column.integer,
  status: column.word<Exclude<PostStatus, 'closed'>>(),
  score: column.counter,
  createdAt: column.time,
  ...editColumns,
});

export type Answer = RowOf<typeof answers>;
