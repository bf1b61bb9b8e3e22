// Answer marks a sample post's first revision as an edit. An earlier import took it for one, and put the post's latest text before it.
import type { SubjectType } from '@askloom/sdk/contract';
import { MINUTE, SECOND } from '../../../kernel/clock';
import { raw, sql, type Tx } from '../../../kernel/database';
import { activities, type Revision, revisions } from '../../../modules/3-content/posts';

const TABLES: Record<SubjectType, string> = { question: 'questions', answer: 'answers', tag: 'tags' };

const hasSameText = (one: Revision, other: Revision): boolean =>
  one.title === other.title && one.slug === other.slug && one.markdown === other.markdown;

/** Answer's mark was not kept, so this goes by what a real edit would not do. A sample's revision may name no tags. */
function isFalseEdit(first: Revision, edit: Revision, later: Revision[]): boolean {
  if (hasSameText(first, edit)) return edit.tags === first.tags || edit.tags === '';
  // A sample that was really edited afterwards.
  return edit.createdAt - first.createdAt <= SECOND && later.some((revision) => hasSameText(first, revision));
}

async function mendHistory(tx: Tx, type: SubjectType, id: number): Promise<void> {
  const [first, edit, ...later] = await tx.select(
    revisions,
    sql`WHERE subject_type = ${type} AND subject_id = ${id} AND status IN ('applied', 'approved') ORDER BY id`,
  );
  if (!first || !edit || !isFalseEdit(first, edit, later)) return;

  const { title, slug, markdown, mentions } = edit;
  await tx.update(revisions, { id: first.id }, { title, slug, markdown, mentions, tags: edit.tags || first.tags });
  await tx.delete(activities, { subjectType: type, subjectId: id, revisionId: edit.id });
  await tx.delete(revisions, { id: edit.id });
  const unedited = raw(later.length === 0 ? ', edited_at = NULL, editor_id = NULL' : '');
  await tx.query(sql`UPDATE ${raw(TABLES[type])} SET version = version - 1 ${unedited} WHERE id = ${id}`);
}

/** Looks only at what was edited within a minute of being written, and before the import. */
export async function removeFalseEdits(tx: Tx, importedAt: number): Promise<void> {
  const subjects = await tx.query<{ type: SubjectType; id: number }>(
    sql`SELECT DISTINCT edit.subject_type AS type, edit.subject_id AS id FROM activities AS edit
      JOIN activities AS origin ON origin.subject_type = edit.subject_type AND origin.subject_id = edit.subject_id
      WHERE edit.kind = 'edited' AND origin.kind IN ('asked', 'answered', 'created')
        AND edit.created_at - origin.created_at < ${MINUTE} AND edit.created_at < ${importedAt}`,
  );
  for (const { type, id } of subjects) await mendHistory(tx, type, id);
}
