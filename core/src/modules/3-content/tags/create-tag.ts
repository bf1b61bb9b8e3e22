import type { FieldValues } from '@askloom/sdk/contract';
import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureCan, type MemberAccess } from '../access';
import { checkFields, type FieldChanges, snapshotOfFields, storeValues, valuesOf } from '../fields';
import { auditTag, recordActivity, recordRevision, renderToSave, snapshotWith, storeText } from '../posts';
import { guardTag } from './guard-tag';
import { selectTags, type Tag, tagNames, tags } from './model';
import { findTag } from './queries';
import { checkSlug, reviseTag } from './revise-tag';

/** A tag that is asked for. The name and description count only if the tag is new. */
export interface TagDraft {
  slug: string;
  name: string;
  description?: Body;
  fields?: FieldChanges;
}

/** The tag with this slug: made now if there is none, and revived if it was deleted. */
export async function ensureTag(site: Site, tx: Tx, actorId: number, draft: TagDraft): Promise<Tag> {
  const { slug, name, description, fields } = draft;
  await tx.lockName('new tags');
  const [existing] = await selectTags(tx, sql`WHERE slug = ${slug}`);
  if (existing?.deleted) {
    await tx.update(tags, { id: existing.id }, { deleted: false });
    await recordActivity(site, tx, { type: 'tag', id: existing.id }, { kind: 'undeleted', actorId });
    site.outbox.emit(tx, 'tag.recovered', { tagId: existing.id, actorId });
  }
  if (existing) return { ...existing, deleted: false };

  const descriptionId = description ? await storeText(site, tx, 'tag', description) : null;
  const tag = await tx.insert(tags, { ...tagNames(slug, name), descriptionId, createdAt: site.clock() });
  await storeValues(site, tx, { type: 'tag', id: tag.id }, fields);
  const snapshot = snapshotWith({
    title: name,
    slug,
    markdown: description?.markdown,
    fields: snapshotOfFields(site, 'tag', fields),
  });
  await recordRevision(site, tx, { type: 'tag', id: tag.id }, snapshot, { kind: 'created', actorId });
  site.outbox.emit(tx, 'tag.created', { tagId: tag.id, actorId });
  return tag;
}

/** Returns the slug as it is stored. */
export async function createTag(
  site: Site,
  access: MemberAccess,
  typed: { slug: string; name: string; markdown: string; fields?: FieldValues },
): Promise<string> {
  ensureCan(access, 'createTag');
  const actorId = access.viewer.id;
  const slug = checkSlug(typed.slug, 'slug_name');
  const checked = await checkFields(site, access, { type: 'tag', id: 0 }, typed.fields);
  const draft = { slug, title: typed.name, markdown: typed.markdown, fields: checked };
  const { title: name, markdown, fields } = await guardTag(site, access, null, draft);
  const description = await renderToSave(site, access, markdown);

  await site.db.write(async (tx) => {
    await tx.lockName('new tags');
    const before = await tx.find(tags, { slug });
    const isKnown = before && (await findTag(tx, access, before.id));
    if (before && !(isKnown && before.deleted)) {
      const message = { key: isKnown ? 'error.tag.already_exist' : 'error.tag.taken', values: { tag: slug } };
      throw new Refusal('error.tag.already_exist', { field: 'slug_name', message });
    }
    const tag = await ensureTag(site, tx, actorId, { slug, name, description, fields });
    await tx.update(tags, { id: tag.id }, { siteWide: true });
    if (!before) return auditTag(site, tx, actorId, 'tags.created', tag.id);
    const subject = { type: 'tag', id: tag.id } as const;
    await storeValues(site, tx, subject, fields);
    const values = await valuesOf(site, tx, subject);
    const snapshot = snapshotWith({ title: name, slug, markdown, fields: snapshotOfFields(site, 'tag', values) });
    await reviseTag(site, tx, tag, actorId, snapshot, description);
    await recordRevision(site, tx, subject, snapshot, { kind: 'edited', actorId });
  });
  return slug;
}
