import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay } from '../../2-members/reputation';
import { auditIfStaff, auditTag } from '../posts';
import { recountTags } from './counts';
import { ensureTag, type TagDraft } from './create-tag';
import { lockTag, type Tag, tags } from './model';

async function lockLiveTag(tx: Tx, id: number): Promise<Tag> {
  const tag = await lockTag(tx, id);
  if (!tag || tag.deleted) throw new Refusal('error.tag.not_found');
  return tag;
}

function chain(key: string, tag: Tag, field: string): Refusal {
  const values = { tag: tag.slug, main: tag.main?.slug ?? '' };
  return new Refusal('error.tag.not_contain_synonym_tags', { field, message: { key: `error.tag.${key}`, values } });
}

async function subordinate(tx: Tx, tag: Tag, main: Tag, field: string): Promise<void> {
  if (tag.id === main.id) throw new Refusal('error.tag.cannot_set_synonym_as_itself', { field });
  if (main.main) throw chain('not_contain_synonym_tags', main, field);
  if (tag.recommended || tag.reserved) throw chain('marked', tag, field);
  await tx.update(tags, { id: tag.id }, { mainTagId: main.id });
}

/** Makes exactly these tags the synonyms of another. Their questions keep the tags that they were given. */
export async function setSynonyms(site: Site, actor: Member, mainId: number, drafts: TagDraft[]): Promise<void> {
  ensureMay(site, actor, 'tag.synonym');
  const field = 'synonym_tag_list';

  await site.db.write(async (tx) => {
    const main = await lockLiveTag(tx, mainId);
    await tx.update(tags, { mainTagId: mainId }, { mainTagId: null });
    for (const draft of drafts) {
      const tag = await ensureTag(site, tx, actor.id, draft);
      if (tag.main) throw chain('not_contain_synonym_tags', tag, field);
      if (tag.id !== mainId && (await tx.find(tags, { mainTagId: tag.id }))) throw chain('has_synonyms', tag, field);
      await subordinate(tx, tag, main, field);
    }
    await recountTags(tx, [mainId]);
    await auditIfStaff(
      site,
      tx,
      actor.id,
      'synonyms',
      { type: 'tag', id: mainId },
      drafts.map(({ slug }) => slug).join(', '),
    );
  });
}

/** Gives one tag's questions and synonyms to another. It stays as a synonym, so that links to it go on working. */
export async function absorbTag(
  site: Site,
  tx: Tx,
  actorId: number,
  sourceId: number,
  targetId: number,
): Promise<void> {
  const source = await lockLiveTag(tx, sourceId);
  const target = await lockLiveTag(tx, targetId);
  await subordinate(tx, source, target, 'target_tag_id');
  await auditTag(site, tx, actorId, 'tags.merged', sourceId, `${source.slug} → ${target.slug}`);
  await tx.update(tags, { mainTagId: sourceId }, { mainTagId: targetId });

  const alreadyThere = sql`SELECT question_id FROM question_tags WHERE tag_id = ${targetId}`;
  await tx.query(sql`DELETE FROM question_tags WHERE tag_id = ${sourceId} AND question_id IN (${alreadyThere})`);
  await tx.query(sql`UPDATE question_tags SET tag_id = ${targetId} WHERE tag_id = ${sourceId}`);
  await recountTags(tx, [sourceId, targetId, source.mainTagId ?? targetId]);
}
