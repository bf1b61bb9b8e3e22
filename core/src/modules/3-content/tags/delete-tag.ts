import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { recordActivity, settleSuggestion } from '../posts';
import { lockTag, type Tag, tags } from './model';

async function requireTag(tx: Tx, id: number): Promise<Tag> {
  const tag = await lockTag(tx, id);
  if (!tag) throw new Refusal('error.tag.not_found');
  return tag;
}

export function deleteTag(site: Site, actorId: number, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    if ((await requireTag(tx, id)).deleted) return;
    const uses = await tx.values(
      sql`SELECT id FROM tags WHERE main_tag_id = ${id} UNION ALL SELECT id FROM questions
        JOIN question_tags ON question_id = id WHERE tag_id = ${id} AND status <> 'deleted' LIMIT 1`,
    );
    if (uses.length > 0) throw new Refusal('error.tag.is_used_cannot_delete');

    await tx.update(tags, { id }, { deleted: true, mainTagId: null, recommended: false, reserved: false });
    await settleSuggestion(tx, { type: 'tag', id }, 'rejected');
    await recordActivity(site, tx, { type: 'tag', id }, { kind: 'deleted', actorId });
  });
}

export function recoverTag(site: Site, actorId: number, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    if (!(await requireTag(tx, id)).deleted) return;
    await tx.update(tags, { id }, { deleted: false });
    await recordActivity(site, tx, { type: 'tag', id }, { kind: 'undeleted', actorId });
  });
}
