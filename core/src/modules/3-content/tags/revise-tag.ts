import { isTagSlug, lengthOf, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { editedBy, replaceText, type Snapshot, storeText } from '../posts';
import { announceTagged, synonymIdsOf } from './announce-tagged';
import { type Tag, tagNames, tags } from './model';

/** The slug that a typed name stands for, or the refusal of the field that held it. */
export function checkSlug(typed: string, field: string): string {
  const slug = tagSlugOf(typed);
  if (isTagSlug(slug) && lengthOf(slug) <= LIMITS.tagName.max) return slug;
  throw new Refusal('error.tag.invalid_slug', { field, values: { tag: typed } });
}

export async function ensureSlugIsFree(tx: Tx, tag: Tag, slug: string): Promise<void> {
  await tx.lockName('new tags');
  if (slug !== tag.slug && (await tx.find(tags, { slug }))) {
    throw new Refusal('error.tag.already_exist', { field: 'slug_name', values: { tag: slug } });
  }
}

/** Applies an edit to a locked tag. The caller has decided that it may be made, and keeps its revision. */
export async function reviseTag(
  site: Site,
  tx: Tx,
  tag: Tag,
  editorId: number,
  { title: name, slug }: Snapshot,
  body: Body,
): Promise<void> {
  await ensureSlugIsFree(tx, tag, slug);
  if (tag.descriptionId) await replaceText(site, tx, tag.descriptionId, body);
  const descriptionId = tag.descriptionId ?? (await storeText(site, tx, 'tag', body));
  const changes = { ...tagNames(slug, name), descriptionId };
  await tx.update(tags, { id: tag.id }, { ...changes, ...editedBy(site, editorId, tag) });
  if (slug !== tag.slug) await announceTagged(site, tx, [tag.id, ...(await synonymIdsOf(tx, tag.id))]);
  site.outbox.emit(tx, 'tag.edited', { tagId: tag.id, actorId: editorId });
}
