import { FORMATS, type GroupJoining, LIMITS } from '@askloom/sdk/contract';
import { insertAll, type Reader, sql, type Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { oneLine } from '../../../kernel/text';
import { audit } from '../../1-base/audit';
import { readDomains, type Site } from '../../1-base/site';
import { findUserByName, numbered, usernameFor } from '../accounts';
import { findGroupByHandle, type Group, groupDomains, groupMappings, groupRequests, groups } from './model';
import { lockGroup } from './queries';

/** What is left out stays as it is. */
interface GroupDetails {
  name?: string;
  handle?: string;
  description?: string;
  joining?: GroupJoining;
  domains?: string[];
  provider?: string;
  providerGroups?: string[];
}

/** A mention of one of these would seem to reach the built-in group. */
const BUILT_IN_HANDLES = ['everyone', 'members', 'staff'];

/** It takes the lock that whoever takes a username does. */
async function isFree(tx: Tx, handle: string): Promise<boolean> {
  await tx.lockName(`username ${handle}`);
  return (
    !BUILT_IN_HANDLES.includes(handle) && !(await findGroupByHandle(tx, handle)) && !(await findUserByName(tx, handle))
  );
}

async function handleFor(tx: Tx, name: string): Promise<string> {
  const wanted = usernameFor(name, { forStaff: true })?.replace(/[._-]+$/, '') ?? '';
  for (let number = 1; ; number += 1) {
    const handle = numbered(wanted.length < LIMITS.name.min ? 'group' : wanted, number);
    if (await isFree(tx, handle)) return handle;
  }
}

async function checkedHandle(tx: Tx, typed = '', present?: string): Promise<string | undefined> {
  const handle = typed.trim().replace(/^@/, '').toLowerCase();
  if (handle === '' || handle === present) return present;
  if (!FORMATS.username(handle) || !/[a-z0-9]/.test(handle)) throw invalid('handle', 'validation.format.username');
  if (!(await isFree(tx, handle))) throw invalid('handle', 'error.group.handle_taken', { handle });
  return handle;
}

/** Two groups of one name could not be told apart in a space's grants. */
async function checkedName(tx: Tx, typed: string, id = 0): Promise<Pick<Group, 'name' | 'nameKey'>> {
  const name = oneLine(typed);
  const nameKey = name.toLowerCase();
  await tx.lockName('groups');
  if (await tx.count(groups, sql`name_key = ${nameKey} AND id <> ${id}`))
    throw invalid('name', 'error.group.name_taken', { name });
  return { name, nameKey };
}

async function storeRules(tx: Tx, groupId: number, { domains: typed, providerGroups }: GroupDetails): Promise<void> {
  if (typed) {
    const { domains, unreadable } = readDomains(typed);
    if (unreadable[0]) throw invalid('domains', 'validation.domain', { domain: unreadable[0] });
    if (domains.length > LIMITS.groupRules.max)
      throw invalid('domains', 'validation.maxItems', { limit: LIMITS.groupRules.max });
    await tx.delete(groupDomains, { groupId });
    await insertAll(
      tx,
      groupDomains,
      domains.map((domain) => ({ groupId, domain })),
    );
  }
  if (providerGroups) {
    const names = providerGroups.map((name) => name.trim()).filter(Boolean);
    await tx.delete(groupMappings, { groupId });
    const rows = names.map((name) => ({ groupId, name, nameKey: name.toLowerCase() }));
    await insertAll(tx, groupMappings, rows, { skipDuplicates: true });
  }
}

/** For the audit log: all that decides who gets in. */
async function describeRules(db: Reader, { id, joining, provider }: Group): Promise<string> {
  const rules = {
    joining,
    domains: await db.values<string>(sql`SELECT domain FROM group_domains WHERE group_id = ${id} ORDER BY 1`),
    provider,
    provider_groups: await db.values<string>(sql`SELECT name FROM group_mappings WHERE group_id = ${id} ORDER BY 1`),
  };
  return Object.entries(rules)
    .filter(([, value]) => value.length > 0)
    .map(([key, value]) => `${key}: ${[value].flat().join(', ')}`)
    .join('\n');
}

export async function createGroup(
  site: Site,
  tx: Tx,
  actorId: number | null,
  details: GroupDetails & { name: string },
): Promise<number> {
  const { name, nameKey } = await checkedName(tx, details.name);
  const { max } = LIMITS.groups;
  if ((await tx.count(groups, sql`handle <> ''`)) >= max) throw invalid('name', 'error.group.too_many', { max });
  const group = await tx.insert(groups, {
    name,
    nameKey,
    handle: (await checkedHandle(tx, details.handle)) ?? (await handleFor(tx, name)),
    description: details.description?.trim() ?? '',
    joining: details.joining ?? 'closed',
    provider: details.provider ?? '',
    createdAt: site.clock(),
  });
  await storeRules(tx, group.id, details);
  await audit(site, tx, actorId, 'groups.created', { label: name, detail: await describeRules(tx, group) });
  site.outbox.emit(tx, 'group.created', { groupId: group.id });
  return group.id;
}

export function changeGroup(site: Site, admin: Member, id: number, details: GroupDetails): Promise<void> {
  return site.db.write(async (tx) => {
    const before = await lockGroup(tx, id);
    const changes = {
      ...(await checkedName(tx, details.name ?? before.name, id)),
      handle: (await checkedHandle(tx, details.handle, before.handle)) ?? before.handle,
      description: details.description?.trim() ?? before.description,
      joining: details.joining ?? before.joining,
      provider: details.provider ?? before.provider,
    };
    await tx.update(groups, { id }, changes);
    await storeRules(tx, id, details);
    if (changes.joining !== 'request') await tx.delete(groupRequests, { groupId: id });
    if (changes.handle !== before.handle) site.outbox.emit(tx, 'group.renamed', { groupId: id });
    const detail = await describeRules(tx, { ...before, ...changes });
    await audit(site, tx, admin.id, 'groups.changed', { label: changes.name, detail });
  });
}

/** The database takes its members, rules and grants with it. A space that had no other grant is left to admins. */
export function deleteGroup(site: Site, admin: Member, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const { name } = await lockGroup(tx, id);
    await tx.delete(groups, { id });
    site.outbox.emit(tx, 'group.deleted', { groupId: id });
    await audit(site, tx, admin.id, 'groups.deleted', { label: name });
  });
}
