import { ROLE_LIMITS, type RoleChange, type RoleQuery, type RoleScope } from '@askloom/sdk/contract';
import { type Instance, readsRestricted, roleGrants } from '../../../host';
import { allOf, insertAll, isIn, type Reader, sql } from '../../../kernel/database';
import { LimitError } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { activeUser, notBot } from '../../2-members/accounts';
import { isBuiltIn, memberOf } from '../../2-members/groups';
import { type Access, membersAt, pluginAccess, reaches } from '../../3-content/access';
import { loadKnownTags } from '../../3-content/tags';
import { covers, holderIdsIn, LIVE_GRANTS, loadGrants, worksIn } from '../../3-content/roles';

const PAGE_SIZE = 500;

/** The ids that stand for a scope, of which the first is its own: a main tag and its synonyms. None if it is unknown. */
async function idsOf(db: Reader, access: Access, { type, id }: RoleScope): Promise<number[]> {
  if (type === 'space') return reaches(access, id) ? [id] : [];
  const [tag] = await loadKnownTags(db, access, [id]);
  if (!tag || tag.deleted) return [];
  const mainId = tag.mainTagId ?? id;
  return [mainId, ...(await db.ids(sql`SELECT id FROM tags WHERE main_tag_id = ${mainId}`))];
}

class TooManyHolders extends Error {}

async function change(
  site: Site,
  { name, scope, add = [], remove = [] }: RoleChange,
  { plugin, onTrial }: Instance,
): Promise<boolean> {
  if (!Object.hasOwn(plugin.manifest.roles ?? {}, name)) throw new Error(`plugin.json has no role "${name}"`);
  if (add.some(({ type, id }) => type === 'group' && isBuiltIn(id)))
    throw new Error('A built-in group can have no role');
  const scopeIds = await idsOf(site.db, await pluginAccess(site, readsRestricted(plugin)), scope);
  const [scopeId] = scopeIds;
  if (scopeId === undefined || onTrial) return scopeId !== undefined;

  const own = sql`role_grants.plugin = ${plugin.slug}`;
  const inScope = sql`${own} AND role_grants.name = ${name} AND scope_type = ${scope.type} AND scope_id ${isIn(scopeIds)}`;
  const writing = site.db.write(async (tx) => {
    await tx.lockName(`roles of ${plugin.slug}`);
    for (const { type, id } of [...remove, ...add])
      await tx.query(sql`DELETE FROM role_grants WHERE ${inScope} AND holder_type = ${type} AND holder_id = ${id}`);
    if (add.length === 0) return;
    const key = { plugin: plugin.slug, name, scopeType: scope.type, scopeId };
    const rows = add.map(({ type, id }) => ({ ...key, holderType: type, holderId: id }));
    await insertAll(tx, roleGrants, rows, { skipDuplicates: true });

    const [held = 0] = await tx.values<number>(sql`SELECT count(*) ${LIVE_GRANTS} AND ${inScope}`);
    if (held > ROLE_LIMITS.perScope) throw new TooManyHolders();
    if ((await tx.count(roleGrants, own)) > ROLE_LIMITS.perPlugin)
      throw new LimitError(`A plugin may give ${ROLE_LIMITS.perPlugin} roles in all`);
  });
  return writing.then(
    () => true,
    (error: unknown) => (error instanceof TooManyHolders ? false : Promise.reject(error as Error)),
  );
}

async function holders(site: Site, query: RoleQuery, { plugin }: Instance): Promise<number[]> {
  const { name, spaceId, after = 0 } = query;
  const access = await pluginAccess(site, readsRestricted(plugin));
  if (!reaches(access, spaceId)) return [];
  const tags = await loadKnownTags(site.db, access, query.tagIds);
  const place = { spaceId, tagIds: tags.map(({ id, mainTagId }) => mainTagId ?? id) };
  const named = await loadGrants(site, (grant) => grant.name === name && covers(grant, place));
  const grants = named.filter((grant) => worksIn(access, grant, place));
  if (grants.length === 0) return [];

  const holds = sql`users.id ${isIn(holderIdsIn(grants, 'member'))} OR ${memberOf(holderIdsIn(grants, 'group'))}`;
  const condition = allOf(holds, sql`users.id > ${after}`, activeUser, notBot, membersAt(spaceId, 'answer'));
  return site.db.backgroundReader.ids(sql`SELECT id FROM users WHERE ${condition} ORDER BY id LIMIT ${PAGE_SIZE}`);
}

export function provideRoles(site: Site): void {
  site.plugins.services.provide('roles.change', (input, instance) => change(site, input, instance));
  site.plugins.services.provide('roles.holders', (input, instance) => holders(site, input, instance));
}
