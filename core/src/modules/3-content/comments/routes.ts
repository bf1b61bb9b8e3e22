import { longId, parseId } from '@askloom/sdk/contract';
import { type Api, requireKey, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import { lockPost, refAmong, withWarning } from '../posts';
import { deleteComment, editComment } from './change-comment';
import { postComment } from './post-comment';

export function setUpComments(site: Site, api: Api<Access>): void {
  api.on('POST comment', async (context) => {
    const {
      object_id: wireId,
      original_text: markdown,
      reply_comment_id: replyTo = '',
      shown_readers: shownReaders,
    } = context.input;
    const on = refAmong(parseId(wireId), 'question', 'answer');
    const replyToId = ['', '0'].includes(replyTo) ? undefined : requireKey('comment', replyTo);
    const { id } = await postComment(site, context.access, { on, markdown, replyToId, shownReaders });
    return withWarning(site, context, id, await api.read('GET comment', context, { id: longId('comment', id) }));
  });

  api.on('PUT comment', async (context) => {
    const { comment_id: wireId, original_text: markdown, base_text: base } = context.input;
    const id = requireKey('comment', wireId);
    await editComment(site, context.access, id, markdown, base);
    return withWarning(site, context, id, await api.read('GET comment', context, { id: wireId }));
  });

  api.on('DELETE comment', ({ access, input }) =>
    site.db.write(async (tx) =>
      deleteComment(site, tx, access, await lockPost(tx, access, requireRef('comment', input.comment_id))),
    ),
  );
}
