import { type PageRange, type Reader, sql } from '../../../kernel/database';
import { pageOfQuestions, type QuestionPage } from '../questions';
import { underTags } from '../tags';
import { followedBy } from './model';

/** The questions that a member follows, then those in their tags that they have had no part in. */
export function recommendQuestions(db: Reader, userId: number, range: PageRange): Promise<QuestionPage> {
  const followed = sql`id IN (${followedBy(userId, 'question')})`;
  const inFollowedTag = underTags(sql`id IN (${followedBy(userId, 'tag')})`);
  const answered = sql`id IN (SELECT question_id FROM answers WHERE author_id = ${userId} AND status <> 'deleted')`;
  return pageOfQuestions(
    db,
    sql`status = 'normal' AND (${followed} OR (${inFollowedTag} AND author_id <> ${userId} AND NOT ${answered}))`,
    sql`${followed} DESC, pinned DESC, created_at DESC`,
    range,
  );
}
