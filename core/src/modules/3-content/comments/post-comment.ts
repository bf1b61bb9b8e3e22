import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { ownerOf } from '../fields';
import {
  guardPost,
  lockPost,
  NO_SUCH_OBJECT,
  openPost,
  type PostRef,
  recordActivity,
  renderSubmission,
  storeText,
  type ThreadPost,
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
async function guarded(site: Site, access: MemberAccess, on: Commented['on'], markdown: string): Promise<string> {
  if (!site.plugins.hooks.guards['post.save'].isUsed()) return markdown;
  const post = await openPost(site.db, access, on, NO_SUCH_OBJECT);
  ensureCan(access, 'comment', post);
  const owner = { ...ownerOf(post), type: 'comment', id: 0, authorId: access.viewer.id } as const;
  return (await guardPost(site, access, owner, { markdown })).markdown;
}

export async function postComment(
  site: Site,
  access: MemberAccess,
  { on, markdown, replyToId, shownReaders }: Commented,
): Promise<Comment> {
  const author = access.viewer;
  ensureCan(access, 'comment');
  const body = await renderSubmission(site, access, await guarded(site, access, on, markdown), { type: 'comment' });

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
        status: 'normal',
        createdAt: site.clock(),
      });
      await recordActivity(site, tx, post, { kind: 'commented', actorId: author.id, commentId: id });
      site.outbox.emit(tx, 'comment.posted', { ...parent, commentId: id, actorId: author.id });
      return comment;
    });
  });
}
