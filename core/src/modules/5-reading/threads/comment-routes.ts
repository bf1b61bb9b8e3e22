import { type Comment as CommentView, keyOf, parseId } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Api, pageRange, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findPost } from '../../3-content/answers';
import {
  type Comment,
  comments,
  editComment,
  listComments,
  openComment,
  postComment,
  removeComment,
} from '../../3-content/comments';
import { commentViewer } from './comment-views';
import type { Audience } from './member-actions';

export function commentRoutes(site: Site, api: Api): void {
  const view = async (audience: Audience, pending: Promise<Comment>): Promise<CommentView> => {
    const comment = await pending;
    return (await commentViewer(site, audience, [comment]))(comment);
  };

  api.on('GET comment/page', async (context) => {
    const { viewer, input } = context;
    const post = await findPost(site.db, viewer, parseId(input.object_id));
    if (!post) throw new Refusal('error.object.not_found');
    const { count, rows } = await listComments(site.db, post.id, input.query_cond ?? 'oldest', pageRange(input));

    const id = keyOf('comment', input.comment_id ?? '');
    const isMissing = id !== undefined && !rows.some((row) => row.id === id);
    const named = isMissing && (await site.db.find(comments, { id, postId: post.id, status: 'normal' }));
    if (named) rows.push(named);
    return { count, list: rows.map(await commentViewer(site, context, rows)) };
  });

  api.on('GET comment', (context) =>
    view(context, openComment(site.db, context.viewer, requireKey('comment', context.input.id))),
  );

  api.on('POST comment', (context) => {
    const { object_id: wireId, original_text: markdown, reply_comment_id: replyTo = '' } = context.input;
    const replyToId = ['', '0'].includes(replyTo) ? undefined : requireKey('comment', replyTo);
    return view(context, postComment(site, context.viewer, { on: parseId(wireId), markdown, replyToId }));
  });

  api.on('PUT comment', (context) => {
    const { comment_id: wireId, original_text: markdown } = context.input;
    return view(context, editComment(site, context.viewer, requireKey('comment', wireId), markdown));
  });

  api.on('DELETE comment', ({ viewer, input }) => removeComment(site, viewer, requireKey('comment', input.comment_id)));
}
