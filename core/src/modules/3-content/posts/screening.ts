// What the reviewer plugins make of a new question or answer.
import type { Submission, Verdict } from '@askloom/sdk/contract';
import { sql, type Tx } from '../../../kernel/database';
import type { Caller } from '../../../kernel/http';
import { releaseHold, type ReviewItem, submitForReview } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { type Body, plainTextOf } from '../../1-base/texts';
import { type MemberAccess, readableAnswers, readableQuestions } from '../access';
import { auditPost } from './audit-content';
import { externalLinks } from './render';

/** Who is posting, and from where. */
export type Sender = Pick<Caller, 'ip' | 'userAgent'> & { access: MemberAccess };

/** Why a post is not published at once. */
export type ReviewerVerdict = Verdict & { plugin: string };

async function countPosts(
  { db }: Site,
  access: MemberAccess,
): Promise<Record<'questionCount' | 'answerCount', number>> {
  const authorId = access.viewer.id;
  const published = readableQuestions(access, 'published');
  const [questionCount = 0, answerCount = 0] = await db.values(
    sql`SELECT count(*) FROM questions WHERE author_id = ${authorId} AND ${published}
      UNION ALL SELECT count(*) FROM answers JOIN questions ON questions.id = question_id
      WHERE answers.author_id = ${authorId} AND ${readableAnswers(access, 'published')} AND ${published}`,
  );
  return { questionCount, answerCount };
}

/** The first verdict that is not an approval decides. */
export async function screen(
  site: Site,
  { access, ip, userAgent = '' }: Sender,
  { markdown, html }: Body,
  spaceId: number,
  question?: Pick<Submission, 'title' | 'tags'>,
): Promise<ReviewerVerdict | undefined> {
  const isOpen = access.spaces.all.get(spaceId)?.isRestricted === false;
  const review = isOpen ? site.plugins.hooks.review : site.plugins.hooks.reviewRestricted;
  if (!review.isUsed()) return undefined;
  const { id, role, reputation, bot } = access.viewer;
  return review.promise({
    ...(question ? { type: 'question', ...question } : { type: 'answer', title: '', tags: [] }),
    markdown,
    text: plainTextOf(html),
    links: externalLinks(site, html),
    ip,
    userAgent,
    author: { id, role, reputation, isBot: bot && true, ...(await countPosts(site, access)) },
  });
}

export function statusAfter(verdict?: ReviewerVerdict): 'normal' | 'pending' | 'deleted' {
  if (!verdict) return 'normal';
  return verdict.status === 'need_review' ? 'pending' : 'deleted';
}

/** A post that was deleted outright gets an item too, a settled one, so that recovering it counts as publishing it. */
export function hold(
  site: Site,
  tx: Tx,
  post: Pick<ReviewItem, 'userId' | 'postId' | 'questionId'> & { answerId?: number },
  { status, plugin, reason: note, evidence }: ReviewerVerdict,
): Promise<void> {
  const outcome = status === 'need_review' ? 'waiting' : 'removed';
  return submitForReview(site, tx, { ...post, queue: 'queued_post', plugin, note, evidence, outcome });
}

/** For a post that is being published. Returns whether that is for the first time. */
export async function approveIfHeld(site: Site, tx: Tx, actorId: number, postId: number): Promise<boolean> {
  if (!(await releaseHold(site, tx, postId))) return false;
  await auditPost(site, tx, actorId, 'review.post_approved', postId);
  site.outbox.emit(tx, 'post.approved', { postId, actorId });
  return true;
}
