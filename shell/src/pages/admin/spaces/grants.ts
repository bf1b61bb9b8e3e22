import type { ManagedGroup, SpaceLevel } from '@askloom/sdk/contract';
import { builtInNameOf } from '../groups/built-in';

/** A row of the editor. `group_id` is empty until a group is chosen. */
export interface Grant {
  group_id: string;
  level: SpaceLevel;
}

/** From narrow to wide. */
const REACHES = ['groups', 'members', 'everyone'] as const;

type Reach = (typeof REACHES)[number];

type Joinable = Pick<ManagedGroup, 'id' | 'joining'>;

/** An open group is as good as all members. */
function reachOf(grants: Grant[], groups: Joinable[]): Reach {
  const isOpen = (groupId: string): boolean => groups.some(({ id, joining }) => id === groupId && joining === 'open');
  const named: (string | undefined)[] = grants.map(
    ({ group_id: id }) => builtInNameOf(id) ?? (isOpen(id) ? 'members' : undefined),
  );
  return REACHES.findLast((reach) => named.includes(reach)) ?? 'groups';
}

/** To whom a change of grants opens a space, if that is all members or everyone. */
export function opensTo(before: Grant[], after: Grant[], groups: Joinable[]): Reach | undefined {
  const reach = reachOf(after, groups);
  return REACHES.indexOf(reach) > REACHES.indexOf(reachOf(before, groups)) ? reach : undefined;
}

/** Makes to the latest grants the changes that a form made to those that it began with, and no others. */
export function rebased(base: Grant[], edited: Grant[], latest: Grant[]): Grant[] {
  const levelIn = (grants: Grant[], id: string): SpaceLevel | undefined =>
    grants.find((grant) => grant.group_id === id)?.level;
  const isChanged = ({ group_id: id }: Grant): boolean => levelIn(base, id) !== levelIn(edited, id);
  return [...latest.filter((grant) => !isChanged(grant)), ...edited.filter(isChanged)];
}
