import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { loadExcerpts, loadTexts } from '../../1-base/texts';
import { ensureMay, may } from '../../2-members/reputation';
import { isLive } from '../answers';
import { auditIfStaff, renderSubmission, replaceText } from '../posts';
import { type Comment, comments, lockComment } from './model';
import { isWithinEditWindow } from './policy';

/** Does the part of editing that needs no transaction, and returns the part that does. */
export async function prepareCommentEdit(
  site: Site,
  editor: Member,
  id: number,
  markdown: string,
): Promise<(tx: Tx) => Promise<Comment>> {
  const earlier = (await loadTexts(site.db, [id])).get(id);
  const body = await renderSubmission(site, editor, markdown, { type: 'comment', earlier });

  return async (tx) => {
    const { comment, post } = await lockComment(tx, editor, id);
    if (!may(site, editor, 'comment.edit')) {
      if (comment.authorId !== editor.id) ensureMay(site, editor, 'comment.edit');
      if (!isLive(post)) throw new Refusal('error.object.already_deleted');
      if (!isWithinEditWindow(site, comment)) throw new Refusal('error.comment.cannot_edit_after_deadline');
    }
    await replaceText(site, tx, id, body);
    // Comments keep no revisions, so the log is where the earlier text stays.
    await auditIfStaff(site, tx, editor.id, 'edited', { type: 'comment', id }, earlier?.markdown);
    return comment;
  };
}

export async function editComment(site: Site, editor: Member, id: number, markdown: string): Promise<Comment> {
  return site.db.write(await prepareCommentEdit(site, editor, id, markdown));
}

/** The caller has decided that the actor may. */
export async function deleteComment(site: Site, tx: Tx, actorId: number, comment: Comment): Promise<void> {
  const { id, postId, questionId } = comment;
  await tx.update(comments, { id }, { status: 'deleted' });
  await settleItems(tx, { postId: id }, 'removed');
  await auditIfStaff(site, tx, actorId, 'deleted', { type: 'comment', id }, (await loadExcerpts(tx, [id])).get(id));
  await site.outbox.emit(tx, 'comment.deleted', { commentId: id, postId, questionId, actorId });
}

export function removeComment(site: Site, actor: Member, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const { comment } = await lockComment(tx, actor, id);
    if (comment.authorId !== actor.id) ensureMay(site, actor, 'comment.delete');
    await deleteComment(site, tx, actor.id, comment);
  });
}
