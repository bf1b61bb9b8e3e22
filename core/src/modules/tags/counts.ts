import { sql, type Tx } from '../../kernel/database';
import { questionTags, tags } from './model';

export async function attachTags(tx: Tx, questionId: number, tagIds: number[]): Promise<void> {
  for (const tagId of tagIds) await tx.insert(questionTags, { questionId, tagId });
}

/** For a question that has just entered the lists, or left them. */
export async function countQuestion(tx: Tx, questionId: number, change: 1 | -1): Promise<void> {
  // Always in one order, so that two questions with the same tags cannot deadlock.
  const tagIds = await tx.values(
    sql`SELECT tag_id FROM question_tags WHERE question_id = ${questionId} ORDER BY tag_id`,
  );
  for (const id of tagIds) await tx.increment(tags, { id }, { questionCount: change });
}

/** Returns the new number of followers, or undefined if there is no such tag. */
export async function countFollower(tx: Tx, id: number, change: number): Promise<number | undefined> {
  await tx.increment(tags, { id }, { followCount: change });
  return (await tx.find(tags, { id }))?.followCount;
}
