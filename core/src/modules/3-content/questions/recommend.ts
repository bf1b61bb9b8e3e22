import { allOf, isIn, type PageRange, type Reader, sql, type Sql, unindexed } from '../../../kernel/database';
import type { Access } from '../access';
import { followedBy } from '../follows/model';
import { choicesOf } from '../spaces';
import { underTags } from '../tags';
import { pageOfQuestions, type QuestionPage } from './list';

/** The questions that a member follows, then those in their tags and spaces that they have had no part in. Never an article. */
export async function recommendQuestions(
  db: Reader,
  access: Access,
  userId: number,
  range: PageRange,
  only?: Sql,
): Promise<QuestionPage> {
  const followed = sql`id IN (${followedBy(userId, 'question')})`;
  const inFollowedTag = underTags(sql`id IN (${followedBy(userId, 'tag')})`);
  const choices = [...(await choicesOf(db, access))];
  const inSpaces = (wanted: string): Sql =>
    sql`${unindexed('space_id')} ${isIn(choices.flatMap(([id, choice]) => (choice === wanted ? id : [])))}`;
  const ofInterest =
    choices.length > 0 ? sql`(${inSpaces('follow')} OR (${inFollowedTag} AND NOT ${inSpaces('mute')}))` : inFollowedTag;
  const answered = sql`id IN (SELECT question_id FROM answers WHERE author_id = ${userId} AND status <> 'deleted')`;
  return pageOfQuestions(
    db,
    access,
    allOf(
      sql`status = 'normal' AND NOT is_article AND (${followed} OR (${ofInterest} AND author_id <> ${userId} AND NOT ${answered}))`,
      only,
    ),
    sql`${followed} DESC, pinned DESC, created_at DESC`,
    range,
  );
}
