// Who is in which group. Only additions are stored, so a changed address or rule holds at once.
import { BUILT_IN_GROUPS, type MembershipSource } from '@askloom/sdk/contract';
import { type CacheDefinition, isIn, raw, type Reader, sql, type Sql } from '../../../kernel/database';
import { isActivated, isStaff, type Viewer } from '../../../kernel/http';
import { activeUser } from '../accounts';

interface Membership {
  groupId: number;
  userId: number;
  source: MembershipSource;
}

/** A domain has no character that LIKE treats specially. */
const ADDRESSES_AT_DOMAIN = sql`CASE WHEN domain LIKE '*%' THEN replace(domain, '*', '%') ELSE '%@' || domain END`;

/** A query for the memberships that meet a condition. That goes into each branch, so that each can use its index. */
function memberships(only: (groupId: Sql, userId: Sql) => Sql): Sql {
  return sql`SELECT group_id, user_id, 'added' AS source FROM group_members
      WHERE ${only(sql`group_members.group_id`, sql`group_members.user_id`)}
    UNION ALL SELECT group_id, holder.id, 'domain' FROM group_domains CROSS JOIN users AS holder
      WHERE ${only(sql`group_domains.group_id`, sql`holder.id`)}
        AND holder.verified AND NOT holder.address_unproven AND holder.email_key LIKE ${ADDRESSES_AT_DOMAIN}
    UNION ALL SELECT group_id, user_id, 'provider' FROM group_mappings
      JOIN user_groups AS mapped ON mapped.id = group_id
      JOIN provider_groups ON provider_groups.name_key = group_mappings.name_key
      WHERE ${only(sql`group_mappings.group_id`, sql`provider_groups.user_id`)}
        AND mapped.provider IN ('', provider_groups.provider)`;
}

/** A query for the memberships of these groups, whatever the state of the accounts. Built-in groups have none. */
export const membershipsIn = (groupIds: number[]): Sql => memberships((groupId) => sql`${groupId} ${isIn(groupIds)}`);

/** A condition on `users`: they are in one of these groups, none of which is built in. */
export const memberOf = (groupIds: number[]): Sql =>
  sql`users.id IN (SELECT user_id FROM (${membershipsIn(groupIds)}) AS memberships)`;

export function membershipsOf(db: Reader, userIds: number[]): Promise<Membership[]> {
  return db.query(memberships((_groupId, userId) => sql`${userId} ${isIn(userIds)}`));
}

export function sourcesAmong(among: Membership[], groupId: number, userId: number): MembershipSource[] {
  const own = among.filter((one) => one.groupId === groupId && one.userId === userId);
  return [...new Set(own.map(({ source }) => source))];
}

/** A condition on `users`: they are in the group whose key this column holds. `groupIdsOf` says the same of a viewer. */
export function isInGroup(column: Sql): Sql {
  const is = (name: keyof typeof BUILT_IN_GROUPS): Sql => sql`${column} = ${raw(String(BUILT_IN_GROUPS[name]))}`;
  const own = memberships((groupId, userId) => sql`${groupId} = ${column} AND ${userId} = users.id`);
  return sql`(${is('everyone')} OR (${activeUser}
    AND (${is('members')} OR (${is('staff')} AND users.role <> 'user') OR EXISTS (${own}))))`;
}

export function builtInGroupIdsOf(viewer: Viewer): number[] {
  const { everyone, members, staff } = BUILT_IN_GROUPS;
  if (!isActivated(viewer)) return [everyone];
  return isStaff(viewer) ? [everyone, members, staff] : [everyone, members];
}

const GROUP_IDS: CacheDefinition<number[]> = { max: 5000 };

/** Whoever is not activated is in no group but that of everyone. */
export async function groupIdsOf(db: Reader, viewer: Viewer): Promise<number[]> {
  if (!isActivated(viewer)) return builtInGroupIdsOf(viewer);
  const own = await db.cached(GROUP_IDS, viewer.id, async () => {
    const ids = (await membershipsOf(db, [viewer.id])).map(({ groupId }) => groupId);
    return [...new Set(ids)].sort((a, b) => a - b);
  });
  return [...builtInGroupIdsOf(viewer), ...own];
}
