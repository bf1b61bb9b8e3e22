import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { auditTag } from '../posts';
import { announceTagged, synonymIdsOf } from './announce-tagged';
import { recountTags } from './counts';
import { gatherFollowers } from './followers';
import { type Tag, tagMerges, tags } from './model';
import { lockTag } from './queries';
import { makeSynonym } from './synonyms';

async function lockLiveTag(tx: Tx, access: MemberAccess, id: number): Promise<Tag> {
  const tag = await lockTag(tx, access, id);
  if (!tag || tag.deleted) throw new Refusal('error.tag.not_found');
  return tag;
}

/** Gives one tag's questions, synonyms and followers to another. It stays as a synonym, so that links to it go on working. */
export function mergeTags(site: Site, access: MemberAccess, sourceId: number, targetId: number): Promise<void> {
  ensureCan(access, 'mergeTags');
  return site.db.write(async (tx) => {
    const source = await lockLiveTag(tx, access, sourceId);
    const target = await lockLiveTag(tx, access, targetId);
    await makeSynonym(tx, source, target, 'target_tag_id');
    await auditTag(site, tx, access.viewer.id, 'tags.merged', sourceId, `${source.slug} → ${target.slug}`);
    await tx.update(tags, { id: sourceId }, { merged: true });
    await tx.insert(tagMerges, { sourceId, targetId, createdAt: site.clock() });
    await announceTagged(site, tx, [sourceId, ...(await synonymIdsOf(tx, sourceId))]);
    await tx.update(tags, { mainTagId: sourceId }, { mainTagId: targetId });

    const alreadyThere = sql`SELECT question_id FROM question_tags WHERE tag_id = ${targetId}`;
    await tx.query(sql`DELETE FROM question_tags WHERE tag_id = ${sourceId} AND question_id IN (${alreadyThere})`);
    await tx.query(sql`UPDATE question_tags SET tag_id = ${targetId} WHERE tag_id = ${sourceId}`);
    await recountTags(tx, [sourceId, targetId, source.mainTagId ?? targetId]);
    await gatherFollowers(tx, [targetId]);
    site.outbox.emit(tx, 'tag.merged', { tagId: sourceId, intoTagId: targetId, actorId: access.viewer.id });
  });
}
