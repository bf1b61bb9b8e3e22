import { type MemberQuery, type MemberRecord, profilePath } from '@askloom/sdk/contract';
import { type PluginFolder, readsRestricted } from '../../../host';
import { allOf, isIn, sql } from '../../../kernel/database';
import { actorOf, storable } from '../../../kernel/http';
import { addressOf, chosenLanguage, type Site } from '../../1-base/site';
import { emailKey, isActive, loadPeople, notBot } from '../../2-members/accounts';
import { isBuiltIn, isInGroup, memberOf, membershipsOf } from '../../2-members/groups';
import { membersAt, pluginAccess, reaches } from '../../3-content/access';

const DEFAULT_LIMIT = 100;

const ORDERS = { id: sql`id`, newest: sql`created_at DESC, id DESC`, reputation: sql`total DESC, id` };

async function loadRecords(site: Site, ids: number[]): Promise<MemberRecord[]> {
  const people = await loadPeople(site.db, ids);
  const groupIds = new Map(ids.map((id) => [id, new Set<number>()]));
  for (const { userId, groupId } of await membershipsOf(site.db.backgroundReader, ids))
    groupIds.get(userId)?.add(groupId);

  return [...groupIds].flatMap(([id, own]) => {
    const person = people.get(id);
    if (!person || person.status === 'deleted') return [];
    return {
      ...actorOf(person),
      status: isActive(person) ? 'active' : person.status === 'suspended' ? 'suspended' : 'inactive',
      isBot: person.botOf !== null,
      email: person.email,
      language: chosenLanguage(site, person),
      url: addressOf(site, profilePath(person.username)),
      groupIds: [...own].sort((a, b) => a - b),
    };
  });
}

/** A bot is found only by its username, so that it tops no plugin's ranking either. */
async function findIds(site: Site, plugin: PluginFolder, query: MemberQuery): Promise<number[]> {
  const { username, email, groupId, ids, spaceId, level, orderBy, limit = DEFAULT_LIMIT, offset = 0 } = query;
  if (spaceId && !reaches(await pluginAccess(site, readsRestricted(plugin)), spaceId)) return [];
  const condition = allOf(
    sql`status <> 'deleted'`,
    username === undefined ? notBot : sql`username = ${storable(username).trim().toLowerCase()}`,
    email !== undefined && sql`email_key = ${emailKey(storable(email))}`,
    groupId !== undefined && (isBuiltIn(groupId) ? isInGroup(sql`CAST(${groupId} AS INTEGER)`) : memberOf([groupId])),
    ids && sql`id ${isIn(ids)}`,
    spaceId !== undefined && membersAt(spaceId, level),
  );
  return site.db.backgroundReader.values(
    sql`SELECT id FROM users JOIN reputations ON reputations.user_id = id WHERE ${condition}
      ORDER BY ${ORDERS[orderBy ?? 'id']} LIMIT ${limit} OFFSET ${offset}`,
  );
}

export function provideMembers(site: Site): void {
  const { services } = site.plugins;
  services.provide('members.get', ({ ids }) => loadRecords(site, ids));
  services.provide('members.find', async (query, { plugin }) => loadRecords(site, await findIds(site, plugin, query)));
}
