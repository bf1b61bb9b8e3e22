import { keyOf, type TagListItem } from '@askloom/sdk/contract';
import { Refusal } from '../../kernel/errors';
import { pageRange, requirePageExists, type Api, type Viewer } from '../../kernel/http';
import { followedIds } from '../follows';
import { loadPosts } from '../posts';
import type { Site } from '../site';
import { findTag, findTagBySlug, listTags, presentTag, presentTagDetails, suggestTags, type Tag } from '../tags';
import { actionsOn, TAG_ACTIONS } from './member-actions';

async function tagViewer(site: Site, viewer: Viewer, tags: Tag[]): Promise<(tag: Tag) => TagListItem> {
  const descriptions = await loadPosts(
    site.db,
    tags.flatMap(({ descriptionId }) => descriptionId ?? []),
  );
  const followed = new Set(await followedIds(site.db, viewer, 'tag'));
  return (tag) => presentTagDetails(site, tag, descriptions.get(tag.descriptionId ?? 0), followed.has(tag.id));
}

export function tagRoutes(site: Site, api: Api): void {
  api.on('GET tags/page', async ({ viewer, input }) => {
    const range = pageRange(input);
    const { count, tags } = await listTags(
      site.db,
      input.slug_name ?? input.display_name ?? '',
      input.query_cond ?? 'popular',
      range,
    );
    requirePageExists(range, count);
    return { count, list: tags.map(await tagViewer(site, viewer, tags)) };
  });

  api.on('GET tag', async (context) => {
    const { id, name = '' } = context.input;
    const tag = await (id ? findTag(site.db, keyOf('tag', id) ?? 0) : findTagBySlug(site.db, name));
    if (!tag) throw new Refusal('error.tag.not_found', { status: 404 });
    const view = await tagViewer(site, context.viewer, [tag]);
    return {
      ...view(tag),
      status: 'available' as const,
      main_tag_slug_name: '',
      member_actions: actionsOn(site, context, tag, TAG_ACTIONS),
    };
  });

  api.on('GET question/tags', async ({ input }) =>
    (await suggestTags(site.db, input.tag ?? '')).map((tag) => presentTag(site, tag)),
  );
}
