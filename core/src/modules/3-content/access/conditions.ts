// The rule of `may-read.ts` as SQL conditions: which posts a viewer may read, and who may read a post.
import { DEFAULT_SPACE_ID, SPACE_LEVELS, type SpaceLevel } from '@askloom/sdk/contract';
import { allOf, isIn, raw, sql, type Sql, unindexed } from '../../../kernel/database';
import { activeUser } from '../../2-members/accounts';
import { isInGroup } from '../../2-members/groups';
import { type Post, unpublishedPartsOf } from '../posts/model';
import { type Access, moderatesAny, reachesAll } from './access';

/** The partial indexes on `questions` repeat this wording. */
const PUBLISHED_QUESTION = sql`questions.status IN ('normal', 'closed')`;
const LISTED_QUESTION = sql`${PUBLISHED_QUESTION} AND NOT questions.unlisted`;
const PUBLISHED_ANSWER = sql`answers.status = 'normal'`;

/** A condition on `questions`: the viewer has this level in its space. There is none if they have it in all. */
function inSpaces(access: Access, level: SpaceLevel = 'read'): Sql | undefined {
  if (reachesAll(access, level)) return undefined;
  return sql`${unindexed('questions.space_id')} ${isIn(access.spaces.idsAt[level])}`;
}

/** The same for any table, with the key of a question in a column that is named with its table. */
export function threadInSpaces(access: Access, questionId: Sql, level?: SpaceLevel): Sql | undefined {
  const condition = inSpaces(access, level);
  return condition && sql`EXISTS (SELECT 1 FROM questions WHERE questions.id = ${questionId} AND ${condition})`;
}

/** The same, with the key of any post. Lists of what was done to posts use it to leave out those of other spaces. */
export function postInSpaces(access: Access, postId: Sql, level?: SpaceLevel): Sql | undefined {
  const threadOf = (table: Sql): Sql => sql`(SELECT question_id FROM ${table} WHERE ${table}.id = ${postId})`;
  return threadInSpaces(access, sql`coalesce(${threadOf(sql`answers`)}, ${threadOf(sql`comments`)}, ${postId})`, level);
}

/** A condition on `questions` or `answers`: the viewer wrote it, or moderates its space. There is none if all meet it. */
function ownOrModerated(access: Access, table: 'questions' | 'answers'): Sql | undefined {
  const own = sql`${raw(table)}.author_id = ${access.viewer?.id ?? 0}`;
  if (!moderatesAny(access)) return own;
  const moderated =
    table === 'questions' ? inSpaces(access, 'moderate') : threadInSpaces(access, sql`answers.question_id`, 'moderate');
  return moderated && sql`${own} OR ${moderated}`;
}

/** A deleted post is in no list but that of a question's answers. */
function publishedOrHeld(access: Access, table: 'questions' | 'answers', published: Sql): Sql {
  if (!access.viewer) return published;
  const status = sql`${raw(table)}.status`;
  const isInsider = ownOrModerated(access, table);
  return allOf(sql`${status} <> 'deleted'`, isInsider && sql`${status} <> 'pending' OR ${isInsider}`);
}

/** A condition on `questions`: the viewer may read it. Lists and searches look `among` the listed ones. */
export function readableQuestions(access: Access, among: 'listed' | 'published' | 'published or held'): Sql {
  const published = among === 'listed' ? LISTED_QUESTION : PUBLISHED_QUESTION;
  const status = among === 'published or held' ? publishedOrHeld(access, 'questions', published) : published;
  const space = inSpaces(access);
  return space ? sql`${status} AND ${space}` : status;
}

/** A condition on `answers`: the viewer may read it, if they may read its question. */
export function readableAnswers(access: Access, among: 'published' | 'published or held' | 'all'): Sql {
  if (among === 'all' && access.viewer) {
    const isInsider = ownOrModerated(access, 'answers');
    return isInsider ? sql`(${PUBLISHED_ANSWER} OR ${isInsider})` : sql`true`;
  }
  return among === 'published' ? PUBLISHED_ANSWER : publishedOrHeld(access, 'answers', PUBLISHED_ANSWER);
}

/** A condition on `comments`: whoever may read the post that it is on may read it. */
export const readableComments = sql`comments.status = 'normal'`;

/** A condition on `POSTS_IN_THREADS`: the post and its question are published, and the viewer may read them. */
export function readablePosts(access: Access): Sql {
  return allOf(
    readableQuestions(access, 'published'),
    sql`answers.id IS NULL OR ${readableAnswers(access, 'published')}`,
  );
}

/** A condition on `tags`: it is the whole site's, or has been used in a space that the viewer may read. */
export function readableTags(access: Access): Sql | undefined {
  if (reachesAll(access)) return undefined;
  return sql`tags.site_wide OR tags.recommended OR tags.reserved OR EXISTS (SELECT 1 FROM tag_spaces
    WHERE tag_spaces.tag_id = tags.id AND ${unindexed('tag_spaces.space_id')} ${isIn(access.spaces.idsAt.read)})`;
}

/** The same for any table, with the key of a tag in a column that is named with its table. */
export function tagInSpaces(access: Access, tagId: Sql): Sql | undefined {
  const condition = readableTags(access);
  return condition && sql`EXISTS (SELECT 1 FROM tags WHERE tags.id = ${tagId} AND (${condition}))`;
}

/** Conditions on a member's posts. They and moderators also see the held and the unlisted ones on the profile. */
export function postsOnProfile(access: Access, ownerId: number): Record<'questions' | 'answers', Sql> {
  const isInsider = moderatesAny(access) || access.viewer?.id === ownerId;
  const owned = sql`author_id = ${ownerId}`;
  const seesUnlisted = isInsider && ownOrModerated(access, 'questions');
  return {
    questions: allOf(
      owned,
      readableQuestions(access, isInsider ? 'published or held' : 'listed'),
      seesUnlisted && sql`NOT questions.unlisted OR ${seesUnlisted}`,
    ),
    answers: allOf(
      owned,
      readableAnswers(access, isInsider ? 'published or held' : 'published'),
      threadInSpaces(access, sql`answers.question_id`),
    ),
  };
}

/** A condition on `users`: they have this level in a space. It reads the grants as they are, not as they were cached. */
export function membersAt(spaceId: number, level: SpaceLevel = 'read'): Sql {
  if (spaceId === DEFAULT_SPACE_ID && level === 'read') return sql`true`;
  return sql`((users.role = 'admin' AND ${activeUser}) OR EXISTS (SELECT 1 FROM space_grants
    WHERE space_grants.space_id = ${spaceId} AND space_grants.level ${isIn(SPACE_LEVELS.slice(SPACE_LEVELS.indexOf(level)))}
      AND ${isInGroup(sql`space_grants.group_id`)}))`;
}

/** A condition on `users`: they may read the post. */
export function readersOf(post: Post): Sql {
  const { spaceId } = post.question;
  return allOf(
    post.comment?.status === 'deleted' && sql`false`,
    membersAt(spaceId),
    ...unpublishedPartsOf(post).map(({ authorId }) => sql`users.id = ${authorId} OR ${membersAt(spaceId, 'moderate')}`),
  );
}
