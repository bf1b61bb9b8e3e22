import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import { column, defineTable, isIn, keyed, type Reader, sql } from '../../../kernel/database';
import { membersAt } from '../../3-content/access';
import type { Question } from '../../3-content/questions';

export const invitations = defineTable('invitations', {
  id: column.generatedKey,
  questionId: column.integer,
  userId: column.integer,
});

export const groupInvitations = defineTable('group_invitations', {
  questionId: column.integer,
  groupId: column.integer,
});

/** Whoever can no longer read the question's space is left out, and so is everyone once it has become an article. */
export async function invitedTo(db: Reader, { id, spaceId, isArticle }: Question): Promise<number[]> {
  if (isArticle) return [];
  const ids = await db.values(
    sql`SELECT user_id FROM invitations WHERE ${keyed(invitations, 'questionId', [id])} ORDER BY id`,
  );
  if (ids.length === 0 || spaceId === DEFAULT_SPACE_ID) return ids;
  const readers = await db.values(sql`SELECT id FROM users WHERE id ${isIn(ids)} AND ${membersAt(spaceId)}`);
  return ids.filter((userId) => readers.includes(userId));
}

export function groupsInvitedTo(db: Reader, questionId: number): Promise<number[]> {
  return db.values(
    sql`SELECT group_id FROM group_invitations WHERE ${keyed(groupInvitations, 'questionId', [questionId])}`,
  );
}
