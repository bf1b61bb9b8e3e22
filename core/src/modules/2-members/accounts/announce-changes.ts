// An account's status and role change on many paths, often twice in one transaction. Only the outcome is announced.
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { isActive, type User, users } from './model';

/** `before` is undefined for a new account. */
const CHANGES = {
  'member.activated': (after: User, before?: User) => isActive(after) && !(before && isActive(before)),
  'member.suspended': (after: User, before?: User) => after.status === 'suspended' && before?.status !== 'suspended',
  'member.unsuspended': (after: User, before?: User) => after.status === 'normal' && before?.status === 'suspended',
  'member.role_changed': (after: User, before?: User) => before !== undefined && after.role !== before.role,
};

const NAMES = Object.keys(CHANGES) as (keyof typeof CHANGES)[];

const watched = new WeakMap<Tx, Set<number>>();

/** Call this before changing whether an account can take part, or its role. */
export async function announceChanges({ outbox }: Site, tx: Tx, userId: number, { isNew = false } = {}): Promise<void> {
  const userIds = watched.get(tx) ?? new Set();
  if (userIds.has(userId) || !outbox.hasSubscriberTo(NAMES)) return;
  watched.set(tx, userIds.add(userId));
  const before = isNew ? undefined : await tx.lock(users, { id: userId });
  tx.beforeCommit(async () => {
    const after = await tx.find(users, { id: userId });
    if (!after || after.status === 'deleted') return;
    for (const name of NAMES) if (CHANGES[name](after, before)) outbox.emit(tx, name, { userId });
  });
}
