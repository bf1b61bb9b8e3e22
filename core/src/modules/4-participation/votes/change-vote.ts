import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { award, reverse } from '../../2-members/reputation';
import { scoreAnswer } from '../../3-content/answers';
import { scoreComment } from '../../3-content/comments';
import { cancelActivities, type CommentPost, type Post, recordActivity, type ThreadPost } from '../../3-content/posts';
import { updateQuestion } from '../../3-content/questions';
import { type Vote, votes } from './model';

/** A comment's votes earn nothing, and are on no timeline. */
async function countOnComment(
  site: Site,
  tx: Tx,
  actorId: number,
  { comment }: CommentPost,
  from: Vote,
  to: Vote,
): Promise<void> {
  const { id: commentId, postId, questionId } = comment;
  await scoreComment(tx, comment, to - from);
  site.outbox.emit(tx, 'comment.voted', { commentId, postId, questionId, actorId, vote: to === 1 ? 1 : 0 });
}

/** Every transition is "undo the old vote, then make the new one", so no path earns more than another. */
async function countOnPost(site: Site, tx: Tx, voterId: number, post: ThreadPost, from: Vote, to: Vote): Promise<void> {
  const cause = { postId: post.id, actorId: voterId };
  if (from !== 0) {
    await reverse(site, tx, { ...cause, kinds: ['voted_up', 'voted_down', 'voting_down'] });
    await cancelActivities(site, tx, post, ['upvote', 'downvote'], voterId);
  }
  if (to !== 0) {
    await award(site, tx, { ...cause, userId: post.row.authorId, kind: to === 1 ? 'voted_up' : 'voted_down' });
    if (to === -1 && post.type === 'answer') await award(site, tx, { ...cause, userId: voterId, kind: 'voting_down' });
    await recordActivity(site, tx, post, { kind: to === 1 ? 'upvote' : 'downvote', actorId: voterId });
  }
  if (post.type === 'answer') await scoreAnswer(site, tx, post, to - from);
  else await updateQuestion(site, tx, post.row, { score: post.row.score + to - from });
  site.outbox.emit(tx, 'post.voted', { ...cause, vote: to });
}

/** Stores a member's new vote on a locked post, with all that follows from it. */
export async function changeVote(site: Site, tx: Tx, voterId: number, post: Post, from: Vote, to: Vote): Promise<void> {
  const key = { objectType: post.type, objectId: post.id, userId: voterId };
  if (from !== 0) await tx.delete(votes, key);
  if (to !== 0) await tx.insert(votes, { ...key, value: to, createdAt: site.clock() });
  if (post.type === 'comment') await countOnComment(site, tx, voterId, post, from, to);
  else await countOnPost(site, tx, voterId, post, from, to);
}
