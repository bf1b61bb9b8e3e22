import type { ObjectRef } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay } from '../../2-members/reputation';
import { isLive, lockPost } from '../answers';
import { guardAgainstRepeat, recordActivity, renderSubmission, storeText } from '../posts';
import { type Comment, comments } from './model';

export async function postComment(
  site: Site,
  author: Member,
  { on, markdown, replyToId }: { on?: ObjectRef; markdown: string; replyToId?: number },
): Promise<Comment> {
  ensureMay(site, author, 'comment.add');
  const body = await renderSubmission(site, author, markdown, { type: 'comment' });

  return site.db.write(async (tx) => {
    const post = await lockPost(tx, author, on);
    if (!post || !isLive(post)) throw new Refusal('error.object.not_found');
    const repliedTo = replyToId && (await tx.find(comments, { id: replyToId, postId: post.id, status: 'normal' }));
    if (replyToId && !repliedTo) throw new Refusal('error.comment.not_found');
    await guardAgainstRepeat(site, tx, ['comment', author.id, post.id, replyToId, markdown]);

    const id = await storeText(site, tx, 'comment', body);
    const place = { postId: post.id, questionId: post.question.id };
    const comment = await tx.insert(comments, {
      id,
      ...place,
      ...(repliedTo && { replyToId, replyToUserId: repliedTo.authorId }),
      authorId: author.id,
      status: 'normal',
      createdAt: site.clock(),
    });
    await recordActivity(site, tx, post, { kind: 'commented', actorId: author.id, commentId: id });
    await site.outbox.emit(tx, 'comment.posted', { ...place, commentId: id, actorId: author.id });
    return comment;
  });
}
