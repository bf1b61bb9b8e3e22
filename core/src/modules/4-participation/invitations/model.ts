import { column, defineTable, keyed, type Reader, sql } from '../../../kernel/database';

export const invitations = defineTable('invitations', {
  id: column.generatedKey,
  questionId: column.integer,
  userId: column.integer,
});

export function invitedTo(db: Reader, questionId: number): Promise<number[]> {
  return db.values(
    sql`SELECT user_id FROM invitations WHERE ${keyed(invitations, 'questionId', [questionId])} ORDER BY id`,
  );
}
