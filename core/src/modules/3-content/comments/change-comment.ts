import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { loadExcerpts, loadTexts } from '../../1-base/texts';
import { ensureCan, type MemberAccess } from '../access';
import { ownerOf } from '../fields';
import {
  auditIfModerator,
  type CommentPost,
  type Guarding,
  guardPost,
  lockPost,
  openPost,
  renderSubmission,
  replaceText,
} from '../posts';
import { comments } from './model';

/** Does the part of editing that needs no transaction, and returns the part that does. */
export async function prepareCommentEdit(
  site: Site,
  access: MemberAccess,
  id: number,
  markdown: string,
  { base, wireNames }: { base?: string } & Pick<Guarding, 'wireNames'> = {},
): Promise<(tx: Tx) => Promise<void>> {
  const seen = await openPost(site.db, access, { type: 'comment', id });
  ensureCan(access, 'edit', seen);
  const earlier = (await loadTexts(site.db, [id])).get(id);
  const guarded = await guardPost(
    site,
    access,
    ownerOf(seen),
    { markdown },
    { before: earlier, wireNames, canHold: seen.row.status === 'pending' },
  );
  const body = await renderSubmission(site, access, guarded.markdown, { type: 'comment', earlier });

  return async (tx) => {
    const post = await lockPost(tx, access, { type: 'comment', id });
    ensureCan(access, 'edit', post);
    const text = base === undefined ? undefined : (await loadTexts(tx, [id])).get(id)?.markdown;
    if (text !== undefined && text !== base && text !== body.markdown)
      throw new Refusal('error.revision.conflict', {
        field: 'original_text',
        message: { key: 'error.comment.changed', values: { text } },
      });
    await replaceText(site, tx, id, body);
    // Comments keep no revisions, so the log is where the earlier text stays.
    await auditIfModerator(site, tx, access.viewer.id, 'edited', post, earlier?.markdown);
    if (body.markdown === earlier?.markdown || post.row.status === 'pending') return;
    const { postId, questionId } = post.comment;
    site.outbox.emit(tx, 'comment.edited', { commentId: id, postId, questionId, actorId: access.viewer.id });
  };
}

export async function editComment(
  site: Site,
  access: MemberAccess,
  id: number,
  markdown: string,
  base?: string,
): Promise<void> {
  await site.db.write(await prepareCommentEdit(site, access, id, markdown, { base }));
}

export async function deleteComment(site: Site, tx: Tx, access: MemberAccess, post: CommentPost): Promise<void> {
  ensureCan(access, 'delete', post);
  const { id, postId, questionId } = post.comment;
  const actorId = access.viewer.id;
  await tx.update(comments, { id }, { status: 'deleted' });
  await settleItems(tx, { postId: id }, 'removed');
  await auditIfModerator(site, tx, actorId, 'deleted', post, (await loadExcerpts(tx, [id])).get(id));
  site.outbox.emit(tx, 'comment.deleted', { commentId: id, postId, questionId, actorId });
}
