import { keyOf, type TagBrief, type TagListItem, tagSlugOf } from '@askloom/sdk/contract';
import { type Api, pageRange, requireKey, requirePageExists, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensurePageFits, loadTexts } from '../../1-base/texts';
import { type Access, presentMenu, SYNONYM_MENU, TAG_MENU, withinSpace } from '../access';
import { presentAdditions } from '../commands';
import { ownerOf } from '../fields';
import { followedIds } from '../follows/model';
import { announceTaggedInBackground } from './announce-tagged';
import { draftTags } from './choose-tags';
import { createTag } from './create-tag';
import { deleteTag, recoverTag } from './delete-tag';
import { isRestrictedTag } from './guard-tag';
import { mergeTags } from './merge-tags';
import { type Tag, tagSubject } from './model';
import { presentTag, presentTagDetails, typedTagsOf } from './present';
import { findTag, findTagBySlug, listTags, readableTag, suggestTags, synonymsOf, tagsNamed } from './queries';
import { countedFor } from './spaces';
import { setSynonyms } from './synonyms';

async function tagPresenter(site: Site, viewer: Viewer, tags: Tag[]): Promise<(tag: Tag) => TagListItem> {
  const descriptions = await loadTexts(
    site.db,
    tags.flatMap(({ descriptionId }) => descriptionId ?? []),
  );
  const followed = new Set(await followedIds(site.db, viewer, 'tag'));
  return (tag) => presentTagDetails(site, tag, descriptions.get(tag.descriptionId ?? 0), followed.has(tag.id));
}

function readRoutes(site: Site, api: Api<Access>): void {
  const { db } = site;
  const briefly = (tags: Tag[]): TagBrief[] => tags.map((tag) => presentTag(site, tag));

  api.on('GET tags/page', async ({ access, viewer, input }) => {
    const range = pageRange(input);
    const filter = input.slug_name ?? input.display_name ?? '';
    const { count, rows } = await listTags(
      db,
      withinSpace(access, input.space),
      { filter, order: input.query_cond ?? 'popular', onlyUsed: !!input.space?.trim() },
      range,
    );
    requirePageExists(range, count);
    await ensurePageFits(db, rows, () => rows.flatMap(({ descriptionId }) => descriptionId ?? []));
    return { count, list: rows.map(await tagPresenter(site, viewer, rows)) };
  });

  api.on('GET tag', async (context) => {
    const { access, viewer, input } = context;
    const found = await (input.id
      ? findTag(db, access, keyOf('tag', input.id) ?? 0)
      : findTagBySlug(db, access, input.name ?? ''));
    const asked = readableTag(access, found, 404).row;
    const [tag = asked] = await countedFor(db, access, [asked.main ?? asked]);
    const isElsewhere = tag.id !== asked.id || (!input.id && tagSlugOf(input.name ?? '') !== tag.slug);
    return {
      ...(await tagPresenter(site, viewer, [tag]))(tag),
      status: tag.deleted ? ('deleted' as const) : ('available' as const),
      version: tag.version,
      main_tag_slug_name: isElsewhere ? tag.slug : '',
      member_actions: presentMenu(context, TAG_MENU, tagSubject(tag)),
      ...(await presentAdditions(site, context, ownerOf(tagSubject(tag)))),
    };
  });

  api.on('GET tag/synonyms', async (context) => {
    const tag = readableTag(context.access, await findTag(db, context.access, requireKey('tag', context.input.tag_id)));
    return {
      synonyms: briefly(await synonymsOf(db, context.access, tag.row.mainTagId ?? tag.id)),
      member_actions: presentMenu(context, SYNONYM_MENU, tag),
    };
  });

  api.on('GET tags', async ({ access, input }) => briefly(await tagsNamed(db, access, input.tags?.split(',') ?? [])));
  api.on('GET question/tags', async ({ access, input }) => briefly(await suggestTags(db, access, input.tag ?? '')));
}

export function setUpTags(site: Site, api: Api<Access>): void {
  announceTaggedInBackground(site);
  readRoutes(site, api);

  api.on(
    'POST tag',
    async ({ access, input: { slug_name: slug, display_name: name, original_text: markdown, fields } }) => ({
      slug_name: await createTag(site, access, { slug, name, markdown, fields }),
    }),
  );
  api.on('DELETE tag', ({ access, input }) => deleteTag(site, access, requireKey('tag', input.tag_id)));
  api.on('POST tag/recover', ({ access, input }) => recoverTag(site, access, requireKey('tag', input.tag_id)));

  api.on('PUT tag/synonym', async ({ access, input }) => {
    const mainId = requireKey('tag', input.tag_id);
    const place = { inField: 'synonym_tag_list', isRestricted: await isRestrictedTag(site, access, mainId) };
    await setSynonyms(site, access, mainId, await draftTags(site, access, typedTagsOf(input.synonym_tag_list), place));
  });

  api.on('POST tag/merge', ({ access, input }) =>
    mergeTags(site, access, requireKey('tag', input.source_tag_id), requireKey('tag', input.target_tag_id)),
  );
}
