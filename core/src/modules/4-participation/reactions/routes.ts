import { parseId } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findPost } from '../../3-content/answers';
import { loadReactions, setReaction } from './reactions';

export function setUpReactions(site: Site, api: Api): void {
  api.on('GET meta/reaction', async (context) => {
    const post = await findPost(site.db, context.viewer, parseId(context.input.object_id));
    if (!post) throw new Refusal('error.object.not_found');
    return { reaction_summary: (await loadReactions(site, context, [post.id]))(post.id) };
  });

  api.on('PUT meta/reaction', async (context) => {
    const { object_id: wireId, emoji, reaction } = context.input;
    const id = await setReaction(site, context.viewer, parseId(wireId), emoji, reaction === 'activate');
    return { reaction_summary: (await loadReactions(site, context, [id]))(id) };
  });
}
