import type { SiteEvent } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { sql } from '../../../kernel/database';
import { ownersOf } from '../../2-members/groups';
import type { Notice } from './recipients';

export const GROUP_EVENTS = ['group.requested', 'group.request_granted'] as const;

export type GroupEvent = Extract<SiteEvent, { name: (typeof GROUP_EVENTS)[number] }>;

/** Admins hear of a request only where the group has no owner to decide on it. */
export function groupNoticeOf(event: GroupEvent): Notice {
  if (event.name === 'group.request_granted')
    return { kind: 'let_you_into_group', to: sql`users.id = ${event.userId}` };
  const owners = ownersOf(event.groupId);
  const hasOwner = sql`EXISTS (SELECT 1 FROM users AS owner WHERE owner.id IN (${owners}) AND owner.status = 'normal')`;
  return {
    kind: 'asked_to_join_group',
    to: sql`users.id IN (${owners}) OR (users.role = 'admin' AND NOT ${hasOwner})`,
    // Asking again and again does not fill their inboxes.
    topic: `request of ${event.actorId} to ${event.groupId} on day ${Math.floor(event.at / DAY)}`,
  };
}
