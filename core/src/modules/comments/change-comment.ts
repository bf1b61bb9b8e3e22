import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { isLive } from '../answers';
import { loadPosts, renderSubmission, replacePost } from '../posts';
import { ensureMay, may } from '../reputation';
import type { Site } from '../site';
import { comments, lockComment, type Comment } from './model';
import { isWithinEditWindow } from './policy';

export async function editComment(site: Site, editor: Member, id: number, markdown: string): Promise<Comment> {
  const earlier = (await loadPosts(site.db, [id])).get(id);
  const body = await renderSubmission(site, editor, markdown, { type: 'comment', earlier });

  return site.db.write(async (tx) => {
    const { comment, post } = await lockComment(tx, editor, id);
    if (!may(site, editor, 'comment.edit')) {
      if (comment.authorId !== editor.id) ensureMay(site, editor, 'comment.edit');
      if (!isLive(post)) throw new Refusal('error.object.already_deleted');
      if (!isWithinEditWindow(site, comment)) throw new Refusal('error.comment.cannot_edit_after_deadline');
    }
    await replacePost(site, tx, id, body);
    return comment;
  });
}

/** The caller has decided that the actor may. */
export async function deleteComment(site: Site, tx: Tx, actorId: number, comment: Comment): Promise<void> {
  const { id, postId, questionId } = comment;
  await tx.update(comments, { id }, { status: 'deleted' });
  await site.outbox.emit(tx, 'comment.deleted', { commentId: id, postId, questionId, actorId });
}

export function removeComment(site: Site, actor: Member, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const { comment } = await lockComment(tx, actor, id);
    if (comment.authorId !== actor.id) ensureMay(site, actor, 'comment.delete');
    await deleteComment(site, tx, actor.id, comment);
  });
}
