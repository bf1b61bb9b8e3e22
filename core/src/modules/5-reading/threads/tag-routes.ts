import { keyOf, type TagBrief, type TagListItem } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Api, isStaff, pageRange, requireKey, requirePageExists, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { followedIds, moveFollowers } from '../../3-content/follows';
import {
  absorbTag,
  createTag,
  deleteTag,
  draftTags,
  findTag,
  findTagBySlug,
  listTags,
  presentTag,
  presentTagDetails,
  recoverTag,
  setSynonyms,
  suggestTags,
  synonymsOf,
  type Tag,
  tagsNamed,
} from '../../3-content/tags';
import { actionsOn, SYNONYM_ACTIONS, TAG_ACTIONS } from './member-actions';

async function tagViewer(site: Site, viewer: Viewer, tags: Tag[]): Promise<(tag: Tag) => TagListItem> {
  const descriptions = await loadTexts(
    site.db,
    tags.flatMap(({ descriptionId }) => descriptionId ?? []),
  );
  const followed = new Set(await followedIds(site.db, viewer, 'tag'));
  return (tag) => presentTagDetails(site, tag, descriptions.get(tag.descriptionId ?? 0), followed.has(tag.id));
}

function visibleTo(viewer: Viewer, tag: Tag | undefined, status?: number): Tag {
  if (!tag || (tag.deleted && !isStaff(viewer))) throw new Refusal('error.tag.not_found', { status });
  return tag;
}

function readRoutes(site: Site, api: Api): void {
  const { db } = site;
  const briefly = (tags: Tag[]): TagBrief[] => tags.map((tag) => presentTag(site, tag));

  api.on('GET tags/page', async ({ viewer, input }) => {
    const range = pageRange(input);
    const filter = input.slug_name ?? input.display_name ?? '';
    const { count, rows } = await listTags(db, filter, input.query_cond ?? 'popular', range);
    requirePageExists(range, count);
    return { count, list: rows.map(await tagViewer(site, viewer, rows)) };
  });

  api.on('GET tag', async (context) => {
    const { viewer, input } = context;
    const found = await (input.id ? findTag(db, keyOf('tag', input.id) ?? 0) : findTagBySlug(db, input.name ?? ''));
    const asked = visibleTo(viewer, found, 404);
    const tag = asked.main ?? asked;
    return {
      ...(await tagViewer(site, viewer, [tag]))(tag),
      status: tag.deleted ? ('deleted' as const) : ('available' as const),
      version: tag.version,
      main_tag_slug_name: asked.main?.slug ?? '',
      member_actions: actionsOn(site, context, tag, TAG_ACTIONS),
    };
  });

  api.on('GET tag/synonyms', async (context) => {
    const tag = visibleTo(context.viewer, await findTag(db, requireKey('tag', context.input.tag_id)));
    return {
      synonyms: briefly(await synonymsOf(db, tag.mainTagId ?? tag.id)),
      member_actions: actionsOn(site, context, tag, SYNONYM_ACTIONS),
    };
  });

  api.on('GET tags', async ({ input }) => briefly(await tagsNamed(db, input.tags?.split(',') ?? [])));
  api.on('GET question/tags', async ({ input }) => briefly(await suggestTags(db, input.tag ?? '')));
}

export function tagRoutes(site: Site, api: Api): void {
  readRoutes(site, api);

  api.on('POST tag', async ({ viewer, input: { slug_name: slug, display_name: name, original_text: markdown } }) => ({
    slug_name: await createTag(site, viewer, { slug, name, markdown }),
  }));
  api.on('DELETE tag', ({ viewer, input }) => deleteTag(site, viewer.id, requireKey('tag', input.tag_id)));
  api.on('POST tag/recover', ({ viewer, input }) => recoverTag(site, viewer.id, requireKey('tag', input.tag_id)));

  api.on('PUT tag/synonym', async ({ viewer, input }) => {
    const drafts = await draftTags(site, input.synonym_tag_list, 'synonym_tag_list');
    await setSynonyms(site, viewer, requireKey('tag', input.tag_id), drafts);
  });

  api.on('POST tag/merge', ({ viewer, input }) =>
    site.db.write(async (tx) => {
      const [sourceId, targetId] = [requireKey('tag', input.source_tag_id), requireKey('tag', input.target_tag_id)];
      await absorbTag(site, tx, viewer.id, sourceId, targetId);
      await moveFollowers(tx, sourceId, targetId);
    }),
  );
}
