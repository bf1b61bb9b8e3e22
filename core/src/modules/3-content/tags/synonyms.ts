import { allOf, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess, readableTags } from '../access';
import { auditIfModerator } from '../posts';
import { announceTagged, synonymIdsOf } from './announce-tagged';
import { recountTags } from './counts';
import { ensureTag, type TagDraft } from './create-tag';
import { gatherFollowers } from './followers';
import { type Tag, tags } from './model';
import { findTag, lockTag, readableTag } from './queries';
import { shareSpaces } from './spaces';

function chain(key: string, tag: Tag, field: string): Refusal {
  const values = { tag: tag.slug, main: tag.main?.slug ?? '' };
  return new Refusal('error.tag.not_contain_synonym_tags', { field, message: { key: `error.tag.${key}`, values } });
}

export async function makeSynonym(tx: Tx, tag: Tag, main: Tag, field: string): Promise<void> {
  if (tag.id === main.id) throw new Refusal('error.tag.cannot_set_synonym_as_itself', { field });
  if (main.main) throw chain('not_contain_synonym_tags', main, field);
  if (tag.recommended || tag.reserved) throw chain('marked', tag, field);
  await tx.update(tags, { id: tag.id }, { mainTagId: main.id });
}

/** Makes exactly these tags the synonyms of another. Their questions keep the tags that they were given. */
export async function setSynonyms(site: Site, access: MemberAccess, mainId: number, drafts: TagDraft[]): Promise<void> {
  ensureCan(access, 'setSynonyms');
  const actorId = access.viewer.id;
  const field = 'synonym_tag_list';

  await site.db.write(async (tx) => {
    const subject = readableTag(access, await lockTag(tx, access, mainId));
    ensureCan(access, 'setSynonyms', subject);
    const main = subject.row;
    const before = new Set(await synonymIdsOf(tx, mainId));
    // Those that this member cannot know of stay.
    await tx.query(
      sql`UPDATE tags SET main_tag_id = NULL WHERE ${allOf(sql`main_tag_id = ${mainId}`, readableTags(access))}`,
    );
    for (const draft of drafts) {
      const isNew = !(await tx.find(tags, { slug: draft.slug }));
      const tag = await ensureTag(site, tx, actorId, draft);
      if (isNew) await shareSpaces(tx, main, tag.id);
      if (!(await findTag(tx, access, tag.id)))
        throw new Refusal('error.tag.already_exist', { field, values: { tag: draft.slug } });
      if (tag.main) throw chain('not_contain_synonym_tags', tag, field);
      if (tag.id !== mainId && (await tx.find(tags, { mainTagId: tag.id }))) throw chain('has_synonyms', tag, field);
      await makeSynonym(tx, tag, main, field);
    }
    await tx.update(tags, { merged: true, mainTagId: null }, { merged: false });
    await recountTags(tx, [mainId]);
    await gatherFollowers(tx, [mainId]);
    const after = new Set(await synonymIdsOf(tx, mainId));
    await announceTagged(
      site,
      tx,
      [...before, ...after].filter((id) => before.has(id) !== after.has(id)),
    );
    site.outbox.emit(tx, 'tag.edited', { tagId: mainId, actorId });
    await auditIfModerator(site, tx, actorId, 'synonyms', subject, drafts.map(({ slug }) => slug).join(', '));
  });
}
