// The rule of `may-read.ts` as SQL conditions: which posts a viewer may read, and who may read a post.
import { allOf, sql, type Sql } from '../../../kernel/database';
import { isStaff } from '../../../kernel/http';
import { activeUser } from '../../2-members/accounts';
import { type Post, unpublishedPartsOf } from '../posts/model';
import type { Access } from './access';

/** The partial indexes on `questions` repeat this wording. */
const PUBLISHED_QUESTION = sql`questions.status IN ('normal', 'closed')`;
const LISTED_QUESTION = sql`${PUBLISHED_QUESTION} AND NOT questions.unlisted`;
const PUBLISHED_ANSWER = sql`answers.status = 'normal'`;

/** A deleted post is in no list but that of a question's answers. */
function publishedOrHeld({ viewer }: Access, table: Sql, published: Sql): Sql {
  if (!viewer) return published;
  return allOf(
    sql`${table}.status <> 'deleted'`,
    !isStaff(viewer) && sql`${table}.status <> 'pending' OR ${table}.author_id = ${viewer.id}`,
  );
}

/** A condition on `questions`: the viewer may read it. Lists and searches look `among` the listed ones. */
export function readableQuestions(access: Access, among: 'listed' | 'published' | 'published or held'): Sql {
  if (among === 'published or held') return publishedOrHeld(access, sql`questions`, PUBLISHED_QUESTION);
  return among === 'listed' ? LISTED_QUESTION : PUBLISHED_QUESTION;
}

/** A condition on `answers`: the viewer may read it, if they may read its question. */
export function readableAnswers(access: Access, among: 'published' | 'published or held' | 'all'): Sql {
  const { viewer } = access;
  if (among === 'all' && viewer)
    return isStaff(viewer) ? sql`true` : sql`(${PUBLISHED_ANSWER} OR answers.author_id = ${viewer.id})`;
  return among === 'published' ? PUBLISHED_ANSWER : publishedOrHeld(access, sql`answers`, PUBLISHED_ANSWER);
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

/** Conditions on a member's posts. They and staff also see the held and the unlisted ones on the profile. */
export function postsOnProfile(access: Access, ownerId: number): Record<'questions' | 'answers', Sql> {
  const isInsider = isStaff(access.viewer) || access.viewer?.id === ownerId;
  const owned = sql`author_id = ${ownerId}`;
  return {
    questions: allOf(owned, readableQuestions(access, isInsider ? 'published or held' : 'listed')),
    answers: allOf(owned, readableAnswers(access, isInsider ? 'published or held' : 'published')),
  };
}

/** A condition on `users`: they may read the post. */
export function readersOf(post: Post): Sql {
  const isActiveStaff = sql`role <> 'user' AND ${activeUser}`;
  return allOf(
    post.comment?.status === 'deleted' && sql`false`,
    ...unpublishedPartsOf(post).map(({ authorId }) => sql`(${isActiveStaff}) OR users.id = ${authorId}`),
  );
}
