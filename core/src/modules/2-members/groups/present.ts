import {
  BUILT_IN_GROUPS,
  type GroupBrief,
  type GroupMember,
  type Group as GroupView,
  type ManagedGroup,
} from '@askloom/sdk/contract';
import { loaded, sql } from '../../../kernel/database';
import type { Member } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { activeUser, loadPeople, notBot, presentUser, users } from '../accounts';
import { managesAllGroups } from './change-members';
import { membershipsOf, sourcesAmong } from './membership';
import { type Group, groupDomains, groupMappings, isBuiltIn } from './model';
import { countMembers, countRequests, loadGroups, ownersOf } from './queries';

/** A built-in group's stored name is the key of its wording. */
export function presentGroupBrief({ id, name, handle }: Group, t: Translate): GroupBrief {
  return { id: String(id), name: isBuiltIn(id) ? t(`group.${name}.name`) : name, handle };
}

/** Loads what these groups are to a member, in a fixed number of queries, and returns how to present each. */
export async function groupPresenter(
  { db }: Site,
  { viewer, t }: { viewer: Member; t: Translate },
  groups: Group[],
): Promise<(group: Group) => GroupView> {
  const ids = groups.map(({ id }) => id);
  const [members, requests, own, owned, requested] = await Promise.all([
    countMembers(db.backgroundReader, ids),
    countRequests(db, ids),
    membershipsOf(db, [viewer.id]),
    db.values(sql`SELECT group_id FROM group_members WHERE user_id = ${viewer.id} AND is_owner`),
    db.values(sql`SELECT group_id FROM group_requests WHERE user_id = ${viewer.id}`),
  ]);
  return (group) => {
    const { id, description, joining } = group;
    const through = sourcesAmong(own, id, viewer.id);
    const canManage = managesAllGroups(viewer) || owned.includes(id);
    return {
      ...presentGroupBrief(group, t),
      description,
      joining,
      member_count: members.get(id) ?? 0,
      request_count: canManage ? (requests.get(id) ?? 0) : 0,
      through,
      has_requested: requested.includes(id),
      can_see_members: joining !== 'closed' || through.length > 0 || viewer.role === 'admin',
      can_manage: canManage,
    };
  };
}

export async function presentMembers(site: Site, groupId: number, userIds: number[]): Promise<GroupMember[]> {
  const { db } = site;
  const [people, memberships, owners] = await Promise.all([
    loadPeople(db, userIds),
    membershipsOf(db, userIds),
    db.values(ownersOf(groupId)),
  ]);
  const inGroup = memberships.filter((one) => one.groupId === groupId);
  return userIds.map((id) => ({
    ...presentUser(site, loaded(people, id)),
    is_owner: owners.includes(id),
    through: sourcesAmong(inGroup, groupId, id),
  }));
}

export async function presentManagedGroups(site: Site, t: Translate): Promise<ManagedGroup[]> {
  const db = site.db.backgroundReader;
  const groups = await loadGroups(site.db);
  const ids = [...groups.keys()];
  const [members, requests, domains, mappings, active, staff] = await Promise.all([
    countMembers(db, ids),
    countRequests(db, ids),
    db.select(groupDomains, sql`ORDER BY domain`),
    db.select(groupMappings, sql`ORDER BY name_key`),
    db.count(users, sql`${activeUser} AND ${notBot}`),
    db.count(users, sql`${activeUser} AND role <> 'user'`),
  ]);
  members.set(BUILT_IN_GROUPS.everyone, active).set(BUILT_IN_GROUPS.members, active).set(BUILT_IN_GROUPS.staff, staff);

  return Array.from(groups.values(), (group) => {
    const { id, name, description, joining, provider } = group;
    return {
      ...presentGroupBrief(group, t),
      description: isBuiltIn(id) ? t(`group.${name}.description`) : description,
      joining,
      member_count: members.get(id) ?? 0,
      request_count: requests.get(id) ?? 0,
      is_built_in: isBuiltIn(id),
      domains: domains.filter(({ groupId }) => groupId === id).map(({ domain }) => domain),
      provider,
      provider_groups: mappings.filter(({ groupId }) => groupId === id).map((mapping) => mapping.name),
    };
  });
}
