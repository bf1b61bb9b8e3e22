import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { tags } from './model';
import { findAnyTagBySlug } from './queries';

/** Makes exactly these tags the recommended ones, or the reserved ones. A tag that would be both is only reserved. */
export async function markTags(
  tx: Tx,
  mark: 'recommended' | 'reserved',
  slugs: string[],
  field: string,
): Promise<void> {
  await tx.update(tags, { [mark]: true }, { [mark]: false });
  for (const slug of slugs) {
    const tag = await findAnyTagBySlug(tx, slug);
    if (!tag || tag.deleted)
      throw new Refusal('error.tag.not_found', { field, message: { key: 'error.tag.unknown', values: { tag: slug } } });
    await tx.update(tags, { id: tag.mainTagId ?? tag.id }, { [mark]: true });
  }
  await tx.update(tags, { recommended: true, reserved: true }, { recommended: false });
}
