import { isDeepStrictEqual } from 'node:util';
import type { ObjectRef, TagInput } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay } from '../../2-members/reputation';
import { recordRevision, renderSubmission, snapshotWith, suggestRevision, tagIdsOf } from '../posts';
import { chooseTags, draftTags, ensureSlugIsFree, loadTags, withRequiredTag } from '../tags';
import { ensureEditable, skipsReview } from './policy';
import { lockSubject, openRevision, openSubject, readSubject, refOf, reviseSubject } from './subjects';

/** What is left out stays as it is. */
interface Edit {
  title?: string;
  slug?: string;
  markdown?: string;
  tags?: TagInput[];
  summary?: string;
  /** The version that the editor started from. Without it, the last edit wins. */
  baseVersion?: number;
  kind?: 'edited' | 'rollback';
}

/** Does the part of editing that needs no transaction, and returns the part that does. */
export async function prepareEdit(
  site: Site,
  editor: Member,
  ref: ObjectRef,
  edit: Edit,
): Promise<(tx: Tx) => Promise<boolean>> {
  const seen = await openSubject(site.db, editor, ref);
  await ensureEditable(site, site.db, editor, seen);
  const earlier = (await readSubject(site.db, seen)).body;
  const body = await renderSubmission(site, editor, edit.markdown ?? earlier?.markdown ?? '', { earlier });
  const drafts = edit.tags && (await draftTags(site, edit.tags));

  return async (tx) => {
    const subject = await lockSubject(tx, editor, ref);
    await ensureEditable(site, tx, editor, subject);
    const current = await readSubject(tx, subject);
    const snapshot = snapshotWith({
      title: edit.title ?? current.snapshot.title,
      slug: edit.slug ?? current.snapshot.slug,
      markdown: body.markdown,
      tags: drafts ? await chooseTags(site, tx, editor, drafts, current.tags) : current.tags,
    });
    // Before the versions are compared, so that an edit which is sent twice succeeds twice.
    if (isDeepStrictEqual(snapshot, current.snapshot)) return false;
    const base = edit.baseVersion ?? (edit.markdown === undefined ? seen : subject).row.version;
    if (base !== subject.row.version) throw new Refusal('error.revision.conflict');

    const summary = edit.summary?.trim() ?? '';
    if (!skipsReview(site, editor, subject)) {
      if (subject.type === 'tag') await ensureSlugIsFree(tx, subject.row, snapshot.slug);
      await suggestRevision(site, tx, subject, { ...snapshot, authorId: editor.id, summary });
      return true;
    }
    await reviseSubject(site, tx, subject, editor.id, snapshot, body);
    await recordRevision(site, tx, subject, snapshot, {
      kind: edit.kind ?? 'edited',
      actorId: editor.id,
      note: summary,
    });
    return false;
  };
}

/** Applies an edit, or queues it for review. Returns whether it waits. */
export async function editSubject(site: Site, editor: Member, ref: ObjectRef, edit: Edit): Promise<boolean> {
  return site.db.write(await prepareEdit(site, editor, ref, edit));
}

/** A rollback is an edit like any other, under the same rules for tags and links. */
export async function rollBack(site: Site, editor: Member, revisionId: number, baseVersion?: number): Promise<void> {
  const revision = await openRevision(site.db, editor, revisionId);
  const subject = await openSubject(site.db, editor, refOf(revision));
  if (!skipsReview(site, editor, subject)) ensureMay(site, editor, `${subject.type}.edit_without_review`);

  const { title, slug, markdown } = revision;
  const earlier = await loadTags(site.db, tagIdsOf(revision));
  const { tags: present = [] } = await readSubject(site.db, subject);
  const tags = withRequiredTag(site, earlier, present).map((tag) => ({ slug_name: tag.slug }));
  await editSubject(site, editor, subject, {
    title,
    slug,
    markdown,
    tags: subject.type === 'question' ? tags : undefined,
    baseVersion,
    kind: 'rollback',
  });
}
