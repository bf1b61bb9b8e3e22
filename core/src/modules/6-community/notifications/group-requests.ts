import type { SiteEvent } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { sql, type Tx } from '../../../kernel/database';
import { ownersOf } from '../../2-members/groups';
import type { Notice } from './recipients';

/** Asking and withdrawing again and again does not fill the owners' inboxes. */
const topicOf = (userId: number, groupId: number, at: number): string =>
  `request of ${userId} to ${groupId} on day ${Math.floor(at / DAY)}`;

export const GROUP_EVENTS = ['group.requested', 'group.request_granted', 'group.request_declined'] as const;

export type GroupEvent = Extract<SiteEvent, { name: (typeof GROUP_EVENTS)[number] }>;

export const isGroupEvent = (event: SiteEvent): event is GroupEvent => GROUP_EVENTS.some((name) => name === event.name);

/** Once a request is decided, its owners are to hear of that person's next one. */
export async function closeRequestTopic(
  tx: Tx,
  { groupId, userId, at }: GroupEvent & { userId: number },
): Promise<void> {
  await tx.query(
    sql`UPDATE notifications SET topic = NULL WHERE topic = ${topicOf(userId, groupId, at)}
      AND user_id IN (${ownersOf(groupId)} UNION SELECT id FROM users WHERE role = 'admin')`,
  );
}

/** Admins hear of a request only where the group has no owner to decide on it. */
export function groupNoticeOf(event: GroupEvent): Notice {
  if (event.name !== 'group.requested') {
    const kind = event.name === 'group.request_granted' ? 'let_you_into_group' : 'declined_your_request';
    return { kind, to: sql`users.id = ${event.userId}` };
  }
  const owners = ownersOf(event.groupId);
  const hasOwner = sql`EXISTS (SELECT 1 FROM users AS owner WHERE owner.id IN (${owners}) AND owner.status = 'normal')`;
  return {
    kind: 'asked_to_join_group',
    to: sql`users.id IN (${owners}) OR (users.role = 'admin' AND NOT ${hasOwner})`,
    topic: topicOf(event.actorId, event.groupId, event.at),
  };
}
