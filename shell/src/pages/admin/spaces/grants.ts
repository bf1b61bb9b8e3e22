import type { SpaceLevel } from '@askloom/sdk/contract';
import { builtInNameOf } from '../groups/built-in';

/** A row of the editor. `group_id` is empty until a group is chosen. */
export interface Grant {
  group_id: string;
  level: SpaceLevel;
}

/** From narrow to wide. */
const REACHES = ['groups', 'members', 'everyone'] as const;

type Reach = (typeof REACHES)[number];

function reachOf(grants: Grant[]): Reach {
  const named: (string | undefined)[] = grants.map((grant) => builtInNameOf(grant.group_id));
  return REACHES.findLast((reach) => named.includes(reach)) ?? 'groups';
}

/** To whom a change of grants opens a space, if that is all members or everyone. */
export function opensTo(before: Grant[], after: Grant[]): Reach | undefined {
  const reach = reachOf(after);
  return REACHES.indexOf(reach) > REACHES.indexOf(reachOf(before)) ? reach : undefined;
}
