import { sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { recordActivity, settleSuggestion } from '../posts';
import { tags } from './model';
import { lockTag, readableTag } from './queries';

export function deleteTag(site: Site, access: MemberAccess, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const tag = readableTag(access, await lockTag(tx, access, id));
    ensureCan(access, 'delete', tag);
    if (tag.row.deleted) return;
    const uses = await tx.values(
      sql`SELECT id FROM tags WHERE main_tag_id = ${id} UNION ALL SELECT id FROM questions
        JOIN question_tags ON question_id = id WHERE tag_id = ${id} AND status <> 'deleted' LIMIT 1`,
    );
    if (uses.length > 0) throw new Refusal('error.tag.is_used_cannot_delete');

    await tx.update(
      tags,
      { id },
      { deleted: true, mainTagId: null, merged: false, recommended: false, reserved: false },
    );
    await settleSuggestion(site, tx, tag, 'rejected', access.viewer.id);
    await recordActivity(site, tx, tag, { kind: 'deleted', actorId: access.viewer.id });
    site.outbox.emit(tx, 'tag.deleted', { tagId: id, actorId: access.viewer.id });
  });
}

export function recoverTag(site: Site, access: MemberAccess, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const tag = readableTag(access, await lockTag(tx, access, id));
    ensureCan(access, 'recover', tag);
    if (!tag.row.deleted) return;
    await tx.update(tags, { id }, { deleted: false });
    await recordActivity(site, tx, tag, { kind: 'undeleted', actorId: access.viewer.id });
    site.outbox.emit(tx, 'tag.recovered', { tagId: id, actorId: access.viewer.id });
  });
}
