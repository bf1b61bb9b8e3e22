import { type PageRange, type Reader, sql } from '../../../kernel/database';
import type { Access } from '../access';
import { followedBy } from '../follows/model';
import { underTags } from '../tags';
import { pageOfQuestions, type QuestionPage } from './list';

/** The questions that a member follows, then those in their tags that they have had no part in. */
export function recommendQuestions(
  db: Reader,
  access: Access,
  userId: number,
  range: PageRange,
): Promise<QuestionPage> {
  const followed = sql`id IN (${followedBy(userId, 'question')})`;
  const inFollowedTag = underTags(sql`id IN (${followedBy(userId, 'tag')})`);
  const answered = sql`id IN (SELECT question_id FROM answers WHERE author_id = ${userId} AND status <> 'deleted')`;
  return pageOfQuestions(
    db,
    access,
    sql`status = 'normal' AND (${followed} OR (${inFollowedTag} AND author_id <> ${userId} AND NOT ${answered}))`,
    sql`${followed} DESC, pinned DESC, created_at DESC`,
    range,
  );
}
