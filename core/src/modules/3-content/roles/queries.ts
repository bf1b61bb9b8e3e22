// Who has which of the plugins' roles where. Nothing is copied, so it follows synonyms, merges, moves and groups.
import { type PluginRole, readsRestricted, type roleGrants } from '../../../host';
import { type CacheDefinition, keyed, type Reader, type RowOf, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { membershipsOf } from '../../2-members/groups';
import type { Access } from '../access';
import { isInRestrictedSpace, type Owner } from '../fields';
import { questionTags } from '../tags/model';

type Row = RowOf<typeof roleGrants>;

/** Its `scopeId` is that of a main tag, also where it was given for what is now a synonym. */
export interface Grant extends Row {
  role: PluginRole;
}

/** A thread, as far as roles go. */
interface Place {
  spaceId?: number;
  tagIds: number[];
}

/** Without those for a tag that is deleted, or to a group or a member that is. */
export const LIVE_GRANTS = sql`FROM role_grants
  LEFT JOIN tags ON scope_type = 'tag' AND tags.id = scope_id AND NOT tags.deleted
  LEFT JOIN user_groups ON holder_type = 'group' AND user_groups.id = holder_id
  LEFT JOIN users ON holder_type = 'member' AND users.id = holder_id AND users.status <> 'deleted'
  WHERE (scope_type = 'space' OR tags.id IS NOT NULL) AND (user_groups.id IS NOT NULL OR users.id IS NOT NULL)`;

const GRANTS: CacheDefinition<Row[]> = { max: 1 };

const readGrants = (db: Reader): Promise<Row[]> =>
  db.query(sql`SELECT DISTINCT role_grants.plugin, role_grants.name, scope_type, holder_type, holder_id,
    coalesce(tags.main_tag_id, scope_id) AS scope_id ${LIVE_GRANTS}`);

/** Those of the running plugins that pass a test. Plugins may share a role's name, and each then adds its own holders. */
export async function loadGrants({ db, plugins }: Site, isWanted: (grant: Row) => boolean): Promise<Grant[]> {
  const { roles } = plugins.hooks;
  if (roles.length === 0) return [];
  return (await db.cached(GRANTS, '', () => readGrants(db))).filter(isWanted).flatMap((row) => {
    const role = roles.find(({ name, plugin }) => name === row.name && plugin.slug === row.plugin);
    return role ? { ...row, role } : [];
  });
}

export const covers = ({ scopeType, scopeId }: Row, { spaceId, tagIds }: Place): boolean =>
  scopeType === 'space' ? scopeId === spaceId : tagIds.includes(scopeId);

export const worksIn = (access: Access, { role }: Grant, place: Pick<Place, 'spaceId'>): boolean =>
  readsRestricted(role.plugin) || !isInRestrictedSpace(access, place);

export const holderIdsIn = (grants: Grant[], type: Grant['holderType']): number[] => [
  ...new Set(grants.filter(({ holderType }) => holderType === type).map(({ holderId }) => holderId)),
];

/** The roles that a member has in the thread of a post. */
export type RolesIn = (owner: Owner, userId?: number) => PluginRole[];

const NO_ROLES: RolesIn = () => [];

/** For these members in the threads of these posts. It makes no query while no running plugin has a role. */
export async function loadRoles(site: Site, access: Access, owners: Owner[], userIds: number[]): Promise<RolesIn> {
  const questionIds = [...new Set(owners.flatMap(({ questionId }) => questionId ?? []))];
  if (site.plugins.hooks.roles.length === 0 || questionIds.length === 0 || userIds.length === 0) return NO_ROLES;
  const tags = await site.db.query<{ questionId: number; id: number }>(
    sql`SELECT question_id, coalesce(main_tag_id, tags.id) AS id FROM question_tags JOIN tags ON tags.id = tag_id
      WHERE ${keyed(questionTags, 'questionId', questionIds)}`,
  );
  const placeOf = ({ spaceId, questionId }: Owner): Place => ({
    spaceId,
    tagIds: tags.filter((tag) => tag.questionId === questionId).map(({ id }) => id),
  });
  const places = [...new Map(owners.map((owner) => [owner.questionId, placeOf(owner)])).values()];
  const grants = await loadGrants(site, (grant) => places.some((place) => covers(grant, place)));
  const memberships = holderIdsIn(grants, 'group').length > 0 ? await membershipsOf(site.db, userIds) : [];

  return (owner, userId) => {
    const place = placeOf(owner);
    const isTheirs = ({ holderType, holderId }: Grant): boolean =>
      holderType === 'member'
        ? holderId === userId
        : memberships.some((one) => one.userId === userId && one.groupId === holderId);
    const held = grants.filter((grant) => covers(grant, place) && worksIn(access, grant, place) && isTheirs(grant));
    return [...new Map(held.map(({ role }) => [role.name, role])).values()];
  };
}
