import { isDeepStrictEqual } from 'node:util';
import type { ObjectRef } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { can, ensureCan, type MemberAccess } from '../access';
import {
  changesIn,
  isInRestrictedSpace,
  mayWriteField,
  ownerOf,
  snapshotOfChanges,
  snapshotOfFields,
  storeValues,
} from '../fields';
import { recordRevision, recordUploadUses, renderSubmission, snapshotWith, suggestRevision } from '../posts';
import { ensureReadersAsShown } from '../spaces';
import { chooseTags, currentTagsOf, draftTags, ensureSlugIsFree, withRequiredTag } from '../tags';
import { checkEdit, type Edit } from './check-edit';
import { ensureEditable } from './ensure-editable';
import { lockSubject, openRevision, openSubject, readSubject, refOf, reviseSubject } from './subjects';

/** Does the part of editing that needs no transaction, and returns the part that does. */
export async function prepareEdit(
  site: Site,
  access: MemberAccess,
  ref: ObjectRef,
  typed: Edit,
): Promise<(tx: Tx) => Promise<boolean>> {
  const editorId = access.viewer.id;
  const seen = await openSubject(site.db, access, ref);
  await ensureEditable(site.db, access, seen, editorId);
  const state = await readSubject(site, site.db, seen);
  const earlier = state.body;
  const edit = await checkEdit(site, access, seen, state, typed);
  const body = await renderSubmission(site, access, edit.markdown ?? earlier?.markdown ?? '', {
    earlier,
    mentions: edit.mentions,
  });
  const drafts =
    edit.tags &&
    (await draftTags(site, access, edit.tags, { isRestricted: isInRestrictedSpace(access, ownerOf(seen)) }));

  return async (tx) => {
    const subject = await lockSubject(tx, access, ref);
    const waiting = await ensureEditable(tx, access, subject, editorId);
    const current = await readSubject(site, tx, subject);
    const snapshot = snapshotWith({
      title: edit.title ?? current.snapshot.title,
      slug: edit.slug ?? current.snapshot.slug,
      markdown: body.markdown,
      tags:
        drafts && subject.type === 'question'
          ? await chooseTags(site, tx, access, subject.row.spaceId, drafts, current.tags)
          : current.tags,
      fields: snapshotOfFields(site, subject.type, current.values, edit.fields),
    });
    const suggested = { ...snapshot, fields: snapshotOfChanges(edit.fields) };
    // Before the versions are compared, so that an edit which is sent twice succeeds twice.
    if (waiting) {
      if (isDeepStrictEqual(suggested, snapshotWith({ ...waiting, tags: await currentTagsOf(tx, waiting) })))
        return true;
      throw new Refusal('error.revision.review_underway');
    }
    if (isDeepStrictEqual(snapshot, current.snapshot)) {
      // Only fields that are in no revision can differ.
      await storeValues(site, tx, subject, edit.fields);
      return false;
    }
    const base = edit.baseVersion ?? (edit.markdown === undefined ? seen : subject).row.version;
    if (base !== subject.row.version) throw new Refusal('error.revision.conflict');
    if (subject.type !== 'tag') ensureReadersAsShown(access, subject.question.spaceId, edit.shownReaders);

    const summary = edit.summary?.trim() ?? '';
    if (edit.heldFor || !can(access, 'editWithoutReview', subject)) {
      if (subject.type === 'tag') await ensureSlugIsFree(tx, subject.row, snapshot.slug);
      await suggestRevision(site, tx, subject, {
        ...suggested,
        authorId: editorId,
        summary,
        mentions: body.mentions,
        heldFor: edit.heldFor,
      });
      // Its reviewer has to see what it adds.
      if (subject.type !== 'tag') await recordUploadUses(tx, [{ id: subject.id, uploads: body.uploads }]);
      return true;
    }
    await reviseSubject(site, tx, subject, editorId, snapshot, body);
    await storeValues(site, tx, subject, edit.fields);
    await recordRevision(site, tx, subject, snapshot, {
      kind: edit.kind ?? 'edited',
      actorId: editorId,
      note: summary,
    });
    return false;
  };
}

/** Applies an edit, or queues it for review. Returns whether it waits. */
export async function editSubject(site: Site, access: MemberAccess, ref: ObjectRef, edit: Edit): Promise<boolean> {
  return site.db.write(await prepareEdit(site, access, ref, edit));
}

/** A rollback is an edit like any other, under the same rules for tags and links. */
export async function rollBack(
  site: Site,
  access: MemberAccess,
  revisionId: number,
  baseVersion?: number,
): Promise<void> {
  const revision = await openRevision(site.db, access, revisionId);
  const subject = await openSubject(site.db, access, refOf(revision));
  ensureCan(access, 'rollBack', subject);

  const { title, slug, markdown, mentions } = revision;
  const earlier = await currentTagsOf(site.db, revision);
  const { tags: present = [] } = await readSubject(site, site.db, subject);
  const tags = withRequiredTag(site, earlier, present).map((tag) => ({ slug: tag.slug }));
  const writable = [...changesIn(site, subject.type, revision.fields)].filter(([field]) =>
    mayWriteField(access, field, ownerOf(subject)),
  );
  await editSubject(site, access, subject, {
    title,
    slug,
    markdown,
    mentions,
    tags: subject.type === 'question' ? tags : undefined,
    restoredFields: new Map(writable),
    baseVersion,
    kind: 'rollback',
    mustApply: true,
  });
}
