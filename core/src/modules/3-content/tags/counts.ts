import { isIn, sql, type Tx } from '../../../kernel/database';
import { countedQuestion } from '../access';
import type { Question } from '../questions/model';
import { lockTags, questionTags, tags } from './model';
import { addMissingTagSpaces, countInSpace, LISTED_UNDER_TAG_IN_SPACE } from './spaces';

/** What a row of `tags` should have as its count of questions. */
export const LISTED_UNDER_TAG = sql`SELECT count(DISTINCT question_id) FROM tags AS kin
  JOIN question_tags ON tag_id = kin.id JOIN questions ON questions.id = question_id
  WHERE (kin.id = tags.id OR kin.main_tag_id = tags.id) AND ${countedQuestion}`;

/** Only a deleted question can have a deleted tag. */
export async function reviveTagsOf(tx: Tx, questionId: number): Promise<void> {
  await lockTags(tx, 'shared');
  const deleted = await tx.values(
    sql`SELECT id FROM tags WHERE deleted AND id IN (SELECT tag_id FROM question_tags WHERE question_id = ${questionId})`,
  );
  for (const id of deleted) await tx.update(tags, { id }, { deleted: false });
}

/** For a question that has no tags. */
export async function attachTags(tx: Tx, questionId: number, tagIds: number[]): Promise<void> {
  for (const tagId of tagIds) await tx.insert(questionTags, { questionId, tagId });
  await reviveTagsOf(tx, questionId);
}

/** Makes these the question's only tags. It must not be counted under any meanwhile. */
export async function replaceTags(tx: Tx, questionId: number, tagIds: number[]): Promise<void> {
  await tx.delete(questionTags, { questionId });
  await attachTags(tx, questionId, tagIds);
}

/** For a question that has just entered the lists, or left them. */
export async function countQuestion(
  tx: Tx,
  { id: questionId, spaceId }: Pick<Question, 'id' | 'spaceId'>,
  change: 1 | -1,
): Promise<void> {
  await lockTags(tx, 'shared');
  const own = await tx.select(
    tags,
    sql`WHERE id IN (SELECT tag_id FROM question_tags WHERE question_id = ${questionId})`,
  );
  const ids = new Set(own.flatMap(({ id, mainTagId }) => [id, mainTagId ?? id]));
  // Always in one order, so that two questions with the same tags cannot deadlock.
  for (const id of [...ids].sort((a, b) => a - b)) {
    await tx.increment(tags, { id }, { questionCount: change });
    await countInSpace(tx, id, spaceId, change);
  }
}

export async function recountTags(tx: Tx, ids: number[]): Promise<void> {
  await tx.query(sql`UPDATE tags SET question_count = (${LISTED_UNDER_TAG}) WHERE id ${isIn(ids)}`);
  await addMissingTagSpaces(tx, sql`tags.id ${isIn(ids)}`);
  await tx.query(sql`UPDATE tag_spaces SET question_count = (${LISTED_UNDER_TAG_IN_SPACE}) WHERE tag_id ${isIn(ids)}`);
}

/** Returns the new number of followers, or undefined if there is no such tag. */
export async function countFollower(tx: Tx, id: number, change: number): Promise<number | undefined> {
  await tx.increment(tags, { id }, { followCount: change });
  return (await tx.find(tags, { id }))?.followCount;
}
