import { column, defineTable, type RowOf } from '../../kernel/database';

export const tags = defineTable('tags', {
  id: column.generatedKey,
  slug: column.text,
  name: column.text,
  nameKey: column.text,
  /** A post. */
  descriptionId: column.nullable(column.integer),
  recommended: column.flag,
  reserved: column.flag,
  /** Listed questions only. */
  questionCount: column.counter,
  followCount: column.counter,
  createdAt: column.time,
});

export type Tag = RowOf<typeof tags>;

export const questionTags = defineTable('question_tags', { questionId: column.integer, tagId: column.integer });
