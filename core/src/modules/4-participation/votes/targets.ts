import type { ObjectRef } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { award, reverse } from '../../2-members/reputation';
import { type Answer, lockPost, scoreAnswer, type ThreadPost } from '../../3-content/answers';
import { lockComment, scoreComment } from '../../3-content/comments';
import { cancelActivities, isPublished, recordActivity } from '../../3-content/posts';
import { type Question, updateQuestion } from '../../3-content/questions';
import type { Votable, Vote } from './model';

/** Something locked that takes votes. */
export interface Target {
  type: Votable;
  id: number;
  authorId: number;
  /** Does all that follows from one member's vote changing. */
  apply: (voterId: number, from: Vote, to: Vote) => Promise<void>;
}

/** Every transition is "undo the old vote, then make the new one", so no path earns more than another. */
function postTarget(
  site: Site,
  tx: Tx,
  post: { type: ThreadPost['type']; id: number; authorId: number },
  moveScore: (change: number) => Promise<void>,
): Target {
  const apply: Target['apply'] = async (voterId, from, to) => {
    const cause = { postId: post.id, actorId: voterId };
    if (from !== 0) {
      await reverse(site, tx, { ...cause, kinds: ['voted_up', 'voted_down', 'voting_down'] });
      await cancelActivities(site, tx, post, ['upvote', 'downvote'], voterId);
    }
    if (to !== 0) {
      await award(site, tx, { ...cause, userId: post.authorId, kind: to === 1 ? 'voted_up' : 'voted_down' });
      if (to === -1 && post.type === 'answer')
        await award(site, tx, { ...cause, userId: voterId, kind: 'voting_down' });
      await recordActivity(site, tx, post, { kind: to === 1 ? 'upvote' : 'downvote', actorId: voterId });
    }
    await moveScore(to - from);
    await site.outbox.emit(tx, 'post.voted', { ...cause, vote: to });
  };
  return { ...post, apply };
}

export function questionTarget(site: Site, tx: Tx, question: Question): Target {
  return postTarget(site, tx, { type: 'question', id: question.id, authorId: question.authorId }, (change) =>
    updateQuestion(site, tx, question, { score: question.score + change }),
  );
}

export function answerTarget(site: Site, tx: Tx, locked: { answer: Answer; question: Question }): Target {
  const { id, authorId } = locked.answer;
  return postTarget(site, tx, { type: 'answer', id, authorId }, (change) => scoreAnswer(site, tx, locked, change));
}

const takesVotes = (post: ThreadPost): boolean => isPublished(post.row) && isPublished(post.question);

/** A comment's votes earn nothing, and are on no timeline. */
async function commentTarget(site: Site, tx: Tx, voter: Member, id: number): Promise<Target | undefined> {
  const { comment, post } = await lockComment(tx, voter, id);
  const apply: Target['apply'] = async (actorId, from, to) => {
    await scoreComment(tx, comment, to - from);
    const place = { commentId: id, postId: post.id, questionId: post.question.id };
    await site.outbox.emit(tx, 'comment.voted', { ...place, actorId, vote: to === 1 ? 1 : 0 });
  };
  return takesVotes(post) ? { type: 'comment', id, authorId: comment.authorId, apply } : undefined;
}

export async function lockTarget(site: Site, tx: Tx, voter: Member, ref: ObjectRef): Promise<Target | undefined> {
  if (ref.type === 'comment') return commentTarget(site, tx, voter, ref.id);
  const post = await lockPost(tx, voter, ref);
  if (!post || !takesVotes(post)) return undefined;
  const { question } = post;
  return post.type === 'answer'
    ? answerTarget(site, tx, { answer: post.row, question })
    : questionTarget(site, tx, question);
}
