import { BUILT_IN_GROUPS } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Access } from '../access';
import type { Space } from './model';

/** Whether anyone outside these groups can read a space. It goes by groups and not by who is in them today. */
export function reachesBeyond(space: Space, groupIds: number[]): boolean {
  if (groupIds.includes(BUILT_IN_GROUPS.everyone)) return false;
  if (!space.isRestricted) return true;
  return !groupIds.includes(BUILT_IN_GROUPS.members) && [...space.grants.keys()].some((id) => !groupIds.includes(id));
}

/** A question may have been moved, or its space opened, since its writer was told who would read their text. */
export function ensureReadersAsShown({ spaces }: Access, spaceId: number, shown?: string[]): void {
  if (shown && reachesBeyond(spaces.all.get(spaceId) as Space, shown.map(Number)))
    throw new Refusal('error.space.widened');
}
