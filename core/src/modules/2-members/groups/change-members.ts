import { insertAll, isIn, type Reader, sql, type Sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { audit, auditAll } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { membershipsOf, sourcesAmong } from './membership';
import { type Group, groupMembers, groupRequests } from './model';
import { findPasted } from './pasted-people';
import { lockGroup } from './queries';

/** Someone who is both added and removed is removed. */
interface MemberChanges {
  add: number[];
  pasted: string;
  remove: number[];
  /** These two concern only those who are still asking to join. */
  approve: number[];
  decline: number[];
  addOwners: number[];
  removeOwners: number[];
}

/** An admin's API token needs the admin scope for this, as for the admin's own call. */
export const managesAllGroups = ({ role, scope = 'admin' }: Member): boolean => role === 'admin' && scope === 'admin';

async function mayManage(db: Reader, member: Member, groupId: number): Promise<boolean> {
  return managesAllGroups(member) || !!(await db.find(groupMembers, { groupId, userId: member.id, isOwner: true }));
}

const existingAmong = (tx: Tx, ids: number[]): Promise<number[]> =>
  tx.ids(sql`SELECT id FROM users WHERE id ${isIn(ids)} AND status <> 'deleted'`);

async function ensureExist(tx: Tx, ids: number[]): Promise<void> {
  const existing = new Set(await existingAmong(tx, ids));
  if (ids.some((id) => !existing.has(id))) throw new Refusal('error.user.not_found', { field: 'add' });
}

/** Returns those whose rows it met. */
function changeRows(tx: Tx, statement: Sql, { id }: Group, userIds: number[]): Promise<number[]> {
  if (userIds.length === 0) return Promise.resolve([]);
  return tx.values(sql`${statement} group_id = ${id} AND user_id ${isIn(userIds)} RETURNING user_id`);
}

/** Returns those who are new. */
async function addMembers(tx: Tx, groupId: number, userIds: number[]): Promise<number[]> {
  const present = new Set(await tx.ids(sql`SELECT user_id AS id FROM group_members WHERE group_id = ${groupId}`));
  const added = [...new Set(userIds)].filter((userId) => !present.has(userId));
  await insertAll(
    tx,
    groupMembers,
    added.map((userId) => ({ groupId, userId })),
  );
  return added;
}

function announce(site: Site, tx: Tx, groupId: number, userIds: number[], isMember: boolean): void {
  const events = userIds.map((userId) => ({ userId, groupId, isMember }));
  site.outbox.emit(tx, 'member.regrouped', events);
}

async function settleRequests(
  site: Site,
  tx: Tx,
  actor: Pick<Member, 'id'>,
  group: Group,
  outcome: 'granted' | 'declined',
  userIds: number[],
): Promise<void> {
  const requesters = await changeRows(tx, sql`DELETE FROM group_requests WHERE`, group, userIds);
  const events = requesters.map((userId) => ({ groupId: group.id, userId, actorId: actor.id }));
  site.outbox.emit(tx, `group.request_${outcome}`, events);
}

/** Only an admin names or removes an owner. */
export function changeMembers(
  site: Site,
  actor: Member,
  groupId: number,
  changes: MemberChanges,
): Promise<{ added: number; unknown: string[] }> {
  const { add, remove, approve, decline, addOwners, removeOwners } = changes;
  return site.db.write(async (tx) => {
    const group = await lockGroup(tx, groupId);
    if (!(await mayManage(tx, actor, groupId))) throw new Refusal('error.group.owners_only');
    const otherOwners = sql`group_id = ${groupId} AND is_owner AND user_id ${isIn(remove)} AND user_id <> ${actor.id}`;
    if (!managesAllGroups(actor) && (await tx.count(groupMembers, otherOwners)) > 0)
      throw new Refusal('error.group.owners_only', { message: { key: 'error.group.other_owner' } });
    await ensureExist(tx, [...add, ...addOwners]);
    const { ids: pasted, unknown } = await findPasted(tx, changes.pasted);
    const approved = await tx.values(
      sql`SELECT user_id FROM group_requests WHERE group_id = ${groupId} AND user_id ${isIn(approve)}`,
    );
    const leaving = new Set(remove);
    const joining = [...add, ...approved, ...addOwners, ...pasted].filter((id) => !leaving.has(id));

    const done = {
      member_added: await addMembers(tx, groupId, joining),
      owner_added: await changeRows(
        tx,
        sql`UPDATE group_members SET is_owner = true WHERE NOT is_owner AND`,
        group,
        addOwners,
      ),
      owner_removed: await changeRows(
        tx,
        sql`UPDATE group_members SET is_owner = false WHERE is_owner AND`,
        group,
        removeOwners,
      ),
      member_removed: await changeRows(tx, sql`DELETE FROM group_members WHERE`, group, remove),
    };
    for (const [action, userIds] of Object.entries(done))
      await auditAll(site, tx, actor.id, `groups.${action}`, userIds, group.name);
    announce(site, tx, groupId, done.member_added, true);
    announce(site, tx, groupId, done.member_removed, false);

    await settleRequests(site, tx, actor, group, 'granted', joining);
    await settleRequests(site, tx, actor, group, 'declined', [...remove, ...decline]);
    return { added: done.member_added.length, unknown };
  });
}

/** Adds members to a locked group or removes them, for someone who needs no right to it. Deleted accounts are passed over. */
export async function regroup(
  site: Site,
  tx: Tx,
  actor: Pick<Member, 'id'>,
  group: Group,
  { userIds, isMember }: { userIds: number[]; isMember: boolean },
): Promise<void> {
  const existing = await existingAmong(tx, userIds);
  const changed = await (isMember
    ? addMembers(tx, group.id, existing)
    : changeRows(tx, sql`DELETE FROM group_members WHERE`, group, existing));
  await auditAll(site, tx, actor.id, isMember ? 'groups.member_added' : 'groups.member_removed', changed, group.name);
  announce(site, tx, group.id, changed, isMember);
  if (isMember) await settleRequests(site, tx, actor, group, 'granted', existing);
}

/** Joins an open group, and asks to join one that takes requests. Repeating it changes nothing. */
export function joinGroup(site: Site, { id: userId }: Member, groupId: number): Promise<Group> {
  return site.db.write(async (tx) => {
    const group = await lockGroup(tx, groupId);
    if (sourcesAmong(await membershipsOf(tx, [userId]), groupId, userId).length > 0) return group;
    if (group.joining === 'closed') throw new Refusal('error.group.closed');
    if (group.joining === 'open') {
      await tx.insert(groupMembers, { groupId, userId });
      await audit(site, tx, userId, 'groups.joined', { userId, label: group.name });
      announce(site, tx, groupId, [userId], true);
    } else if (await tx.insertIfNew(groupRequests, { groupId, userId, createdAt: site.clock() }))
      site.outbox.emit(tx, 'group.requested', { groupId, actorId: userId });
    return group;
  });
}

/** Whoever is in it by their address or their provider stays in it. */
export function leaveGroup(site: Site, { id: userId }: Member, groupId: number): Promise<Group> {
  return site.db.write(async (tx) => {
    const group = await lockGroup(tx, groupId);
    await tx.delete(groupRequests, { groupId, userId });
    if (await tx.delete(groupMembers, { groupId, userId })) {
      await audit(site, tx, userId, 'groups.left', { userId, label: group.name });
      announce(site, tx, groupId, [userId], false);
    }
    return group;
  });
}
