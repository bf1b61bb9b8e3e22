import { BUILT_IN_GROUPS, type GroupJoining } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type RowOf, sql } from '../../../kernel/database';

/** The built-in ones are rows too, so that a grant can name any group alike. They have no handle. */
export const groups = defineTable('user_groups', {
  id: column.generatedKey,
  name: column.text,
  nameKey: column.text,
  /** Mentions know no difference between this and a username, so neither may take the other. */
  handle: column.text,
  description: column.text,
  joining: column.word<GroupJoining>(),
  /** The one login provider whose groups count for it, or empty for any. */
  provider: column.text,
  createdAt: column.time,
});

export type Group = RowOf<typeof groups>;

/** Those who were added or have joined. Members by domain or by provider have no row, unless they are owners. */
export const groupMembers = defineTable('group_members', {
  groupId: column.integer,
  userId: column.integer,
  isOwner: column.flag,
});

export const groupRequests = defineTable('group_requests', {
  groupId: column.integer,
  userId: column.integer,
  createdAt: column.time,
});

/** `example.org`, or `*.example.org` for everything under it. */
export const groupDomains = defineTable('group_domains', { groupId: column.integer, domain: column.text });

/** The provider's groups whose members are in the site's group. */
export const groupMappings = defineTable('group_mappings', {
  groupId: column.integer,
  name: column.text,
  nameKey: column.text,
});

export const isBuiltIn = (groupId: number): boolean => groupId <= BUILT_IN_GROUPS.staff;

export function findGroupByHandle(db: Reader, typed: string): Promise<Group | undefined> {
  const handle = typed.trim().replace(/^@/, '').toLowerCase();
  return db.select(groups, sql`WHERE handle = ${handle} AND handle <> ''`).then(([group]) => group);
}
