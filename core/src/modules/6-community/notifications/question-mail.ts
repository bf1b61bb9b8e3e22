// Mail about each new question, to those who asked for that and not for a digest.
import type { MailKind } from '@askloom/sdk/contract';
import { type Reader, type Sql, sql } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { activeUser } from '../../2-members/accounts';
import { isCounted, readersOf } from '../../3-content/access';
import { findAnyPost, type QuestionPost } from '../../3-content/posts';
import { hasChosen } from '../../3-content/spaces';
import { takesDigest } from '../digests/model';
import { hasAllowance, spendAllowance } from './choices';
import { type PostMail, queuePostMail } from './post-mail';

/** Small, so that no transaction keeps other writers waiting. */
const BATCH_SIZE = 50;

/** Walks up through the subscribers to one question. */
const FAN_OUT = defineQueue<{ postId: number; afterUserId: number }>('question-mail');

/** A condition on `questions`: this member has had a mail about it. */
export const mailedSinglyTo = (userId: number): Sql =>
  sql`EXISTS (SELECT 1 FROM post_mails WHERE user_id = ${userId} AND event = 'question ' || questions.id AND sent)`;

function subscribersAfter(
  db: Reader,
  afterUserId: number,
  post: QuestionPost,
): Promise<{ userId: number; kind: PostMail['kind'] }[]> {
  const { id, authorId, spaceId } = post.row;
  const wants = (kind: MailKind): Sql =>
    sql`EXISTS (SELECT 1 FROM mail_choices WHERE user_id = users.id AND kind = ${kind} AND wanted = 1)`;
  const inFollowedTag = sql`${wants('all_new_question_for_following_tags')} AND EXISTS (
    SELECT 1 FROM question_tags JOIN tags ON tags.id = tag_id JOIN follows
      ON follows.user_id = users.id AND object_type = 'tag' AND object_id IN (tags.id, tags.main_tag_id)
    WHERE question_id = ${id})`;
  const inFollowedSpace = sql`${wants('all_new_question_for_following_tags')} AND ${hasChosen('follow', spaceId)}`;
  return db.query(
    sql`SELECT id AS user_id,
        CASE WHEN ${inFollowedTag} THEN 'asked_in_tag' WHEN ${inFollowedSpace} THEN 'asked_in_space' ELSE 'asked' END AS kind
      FROM users
      WHERE id > ${afterUserId} AND id <> ${authorId} AND ${activeUser} AND NOT ${takesDigest}
        AND ((${inFollowedTag}) OR (${inFollowedSpace}) OR ${wants('all_new_question')})
        AND NOT ${hasChosen('mute', spaceId)} AND ${readersOf(post)}
      ORDER BY id LIMIT ${BATCH_SIZE}`,
  );
}

async function fanOut(site: Site, postId: number, afterUserId: number): Promise<void> {
  const post = await findAnyPost(site.db.backgroundReader, { type: 'question', id: postId });
  if (!post || !isCounted(post.row)) return;
  const subscribers = await subscribersAfter(site.db.backgroundReader, afterUserId, post);
  const last = subscribers.at(-1);
  if (!last) return;

  await site.db.write(async (tx) => {
    for (const { userId, kind } of subscribers) {
      // Mail about a followed tag or space has no cap, and uses none of it up.
      const follows = kind !== 'asked';
      if (!follows && !(await hasAllowance(site, tx, userId))) continue;
      const mail = { kind, actorId: post.row.authorId, postId };
      const isNew = await queuePostMail(site, tx, userId, `question ${postId}`, mail);
      if (isNew && !follows) await spendAllowance(site, tx, userId);
    }
    if (subscribers.length === BATCH_SIZE) await site.jobs.enqueue(tx, FAN_OUT, { postId, afterUserId: last.userId });
  });
}

export function mailNewQuestions(site: Site): void {
  site.jobs.handle(FAN_OUT, ({ postId, afterUserId }) => fanOut(site, postId, afterUserId));
  site.outbox.subscribe('question-mail', ['question.asked'], async (events) => {
    if (!canSendMail(site)) return;
    for (const event of events) if (event.name === 'question.asked') await fanOut(site, event.postId, 0);
  });
}
