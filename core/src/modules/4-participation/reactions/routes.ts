import { parseId } from '@askloom/sdk/contract';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { NO_SUCH_OBJECT, openPost, refAmong } from '../../3-content/posts';
import { reactionPresenter } from './present';
import { setReaction } from './set-reaction';

export function setUpReactions(site: Site, api: Api<Access>): void {
  api.on('GET meta/reaction', async (context) => {
    const ref = refAmong(parseId(context.input.object_id), 'question', 'answer');
    const post = await openPost(site.db, context.access, ref, NO_SUCH_OBJECT);
    return { reaction_summary: (await reactionPresenter(site, context, [post.id]))(post.id) };
  });

  api.on('PUT meta/reaction', async (context) => {
    const { object_id: wireId, emoji, reaction } = context.input;
    const ref = refAmong(parseId(wireId), 'question', 'answer');
    const id = await setReaction(site, context.access, ref, emoji, reaction === 'activate');
    return { reaction_summary: (await reactionPresenter(site, context, [id]))(id) };
  });
}
