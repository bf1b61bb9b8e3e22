// Who may read and write a field, of those who may read or edit what it is on.
import type { Field } from '../../../host';
import { isActivated, isStaff } from '../../../kernel/http';
import { type Access, findSpace, moderatesAny } from '../access';
import { isAuthorOrStaff, isStaffFor, type Owner } from './owner';

export const isOnPosts = ({ on }: Field): boolean => on === 'question' || on === 'answer';

/** Whether the viewer may learn that it exists. Even the label of a field that is only for other spaces could say too much. */
export function mayKnowOf(access: Access, field: Field): boolean {
  const { viewer } = access;
  const { read = 'everyone', spaces = [] } = field;
  if (read === 'plugin' || (read !== 'everyone' && !isActivated(viewer))) return false;
  if (read === 'staff' && !(isOnPosts(field) ? moderatesAny(access) : isStaff(viewer))) return false;
  return spaces.length === 0 || spaces.some((slug) => findSpace(access, slug));
}

export function mayReadField(access: Access, field: Field, owner: Owner): boolean {
  if (!mayKnowOf(access, field)) return false;
  if (field.read === 'author') return isAuthorOrStaff(access, owner);
  return field.read !== 'staff' || isStaffFor(access, owner);
}

export function mayWriteField(access: Access, field: Field, owner: Owner): boolean {
  if (field.write === 'plugin' || !mayReadField(access, field, owner)) return false;
  return field.write !== 'staff' || isStaffFor(access, owner);
}

/** Says whether a post's question is under the tag that a slug stands for. */
export type TagTest = (slug: string) => Promise<boolean>;

/** Whether a form asks for it. Former slugs still count, so renaming a space or a tag changes nothing. */
export async function appliesTo(access: Access, field: Field, owner: Owner, isUnder?: TagTest): Promise<boolean> {
  const { spaces = [], tags = [] } = field;
  if (spaces.length > 0 && !spaces.some((slug) => findSpace(access, slug)?.id === owner.spaceId)) return false;
  for (const slug of tags) if (await isUnder?.(slug)) return true;
  return tags.length === 0;
}
