import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { ownerOf } from '../fields';
import {
  approveIfHeld,
  type CommentPost,
  type Guarded,
  guardPost,
  hold,
  lockPost,
  NO_SUCH_OBJECT,
  openPost,
  type PostRef,
  recordActivity,
  renderSubmission,
  storeText,
  type ThreadPost,
  threadPostOf,
  unlessRepeated,
} from '../posts';
import { ensureReadersAsShown } from '../spaces';
import { type Comment, comments } from './model';

interface Commented {
  on?: PostRef<ThreadPost['type']>;
  markdown: string;
  replyToId?: number;
  shownReaders?: string[];
}

/** Finding the post costs a query, so that is done only if there is a guard. */
async function guarded(
  site: Site,
  access: MemberAccess,
  on: Commented['on'],
  markdown: string,
): Promise<Pick<Guarded, 'markdown' | 'held'>> {
  if (!site.plugins.hooks.guards['post.save'].isUsed()) return { markdown };
  const post = await openPost(site.db, access, on, NO_SUCH_OBJECT);
  ensureCan(access, 'comment', post);
  const owner = { ...ownerOf(post), type: 'comment', id: 0, authorId: access.viewer.id } as const;
  return guardPost(site, access, owner, { markdown });
}

async function announce(
  site: Site,
  tx: Tx,
  on: ThreadPost,
  { id, postId, questionId, authorId }: Comment,
): Promise<void> {
  await recordActivity(site, tx, on, { kind: 'commented', actorId: authorId, commentId: id });
  site.outbox.emit(tx, 'comment.posted', { postId, questionId, commentId: id, actorId: authorId });
}

export async function postComment(
  site: Site,
  access: MemberAccess,
  { on, markdown, replyToId, shownReaders }: Commented,
): Promise<Comment> {
  const author = access.viewer;
  ensureCan(access, 'comment');
  const { markdown: text, held } = await guarded(site, access, on, markdown);
  const body = await renderSubmission(site, access, text, { type: 'comment' });

  return site.db.write(async (tx) => {
    const post = await lockPost(tx, access, on, NO_SUCH_OBJECT);
    ensureCan(access, 'comment', post);
    const repliedTo = replyToId && (await tx.find(comments, { id: replyToId, postId: post.id, status: 'normal' }));
    if (replyToId && !repliedTo) throw new Refusal('error.comment.not_found');

    return unlessRepeated(site, tx, ['comment', author.id, post.id, replyToId, markdown], async () => {
      ensureReadersAsShown(access, post.question.spaceId, shownReaders);
      const id = await storeText(site, tx, 'comment', body);
      const parent = { postId: post.id, questionId: post.question.id };
      const comment = await tx.insert(comments, {
        id,
        ...parent,
        ...(repliedTo && { replyToId, replyToUserId: repliedTo.authorId }),
        authorId: author.id,
        status: held ? 'pending' : 'normal',
        createdAt: site.clock(),
      });
      if (held) await hold(site, tx, { ...parent, postId: id, answerId: post.answer?.id, userId: author.id }, held);
      else await announce(site, tx, post, comment);
      return comment;
    });
  });
}

/** Approves a comment that a guard has held, whose thread is locked. */
export async function publishComment(site: Site, tx: Tx, access: MemberAccess, post: CommentPost): Promise<void> {
  await tx.update(comments, { id: post.id }, { status: 'normal' });
  if (await approveIfHeld(site, tx, access.viewer.id, post.id))
    await announce(site, tx, threadPostOf(post), post.comment);
}
