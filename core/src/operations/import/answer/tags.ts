import { type RowOf, sql } from '../../../kernel/database';
import { gatherFollowers } from '../../../modules/3-content/tags';
import { recount } from '../../check';
import { type ImportBatch, slugFrom } from '../batch';
import { Histories } from './history';
import type { AnswerContext } from './members';
import { type oldActivities, oldTags, STATUS } from './tables';

type OldTag = RowOf<typeof oldTags>;

export async function packTags(context: AnswerContext, rows: OldTag[], batch: ImportBatch): Promise<void> {
  const histories = await Histories.load(
    context,
    rows.map(({ id }) => id),
  );
  for (const tag of rows) {
    const { id, createdAt } = tag;
    const slug = slugFrom(tag.slugName);
    const [name, markdown] = [tag.displayName.trim() || slug, context.rewrite(tag.originalText)];
    const events = await histories.eventsOf(tag, 'created', { title: name, slug, markdown });
    const marks = {
      recommended: tag.recommend === 1,
      reserved: tag.reserved === 1,
      deleted: tag.status === STATUS.deleted,
    };
    batch.addTag({ id, slug, name, markdown, ...marks, createdAt, events });
  }
}

/** A main tag is never a synonym itself, so one that would be stays a tag of its own. */
export const IS_SYNONYM = sql`main_tag_id IN (SELECT id FROM tag WHERE main_tag_id = 0 AND status <> ${STATUS.deleted})`;

export function packSynonyms(rows: OldTag[], batch: ImportBatch): void {
  for (const { id, mainTagId } of rows) {
    batch.after.push((tx) =>
      tx.query(sql`UPDATE tags SET main_tag_id = (SELECT id FROM tags WHERE id = ${mainTagId}) WHERE id = ${id}`),
    );
    batch.report.count('synonyms');
  }
}

export async function packTagFollows(
  { staging }: AnswerContext,
  rows: RowOf<typeof oldActivities>[],
  batch: ImportBatch,
): Promise<void> {
  const followed = await staging.db.byIds(
    oldTags,
    rows.map(({ objectId }) => objectId),
  );
  for (const { userId, objectId, createdAt } of rows)
    if (followed.has(objectId)) batch.add('follows', { userId, objectType: 'tag', objectId, createdAt }, 'follows');
  batch.after.push((tx) => recount(tx, { tags: [...followed.keys()] }, ['follow_count']));
  const mainIds = Array.from(followed.values(), ({ mainTagId }) => mainTagId);
  batch.after.push((tx) => gatherFollowers(tx, mainIds));
}
