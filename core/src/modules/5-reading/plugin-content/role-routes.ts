import type { Input, RoleAssignment } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { groupIdsOf, loadGroups, presentGroupBrief } from '../../2-members/groups';
import { type Access, reaches } from '../../3-content/access';
import { requireSpace } from '../../3-content/spaces';
import { loadKnownTags, tagsNamed } from '../../3-content/tags';
import { covers, type Grant, holderIdsIn, loadGrants } from '../../3-content/roles';

type Scope = RoleAssignment['scope'];

async function grantsAskedFor(site: Site, access: Access, { name, tags, space }: Input<'GET roles'>): Promise<Grant[]> {
  if (tags === undefined && space === undefined) return loadGrants(site, (grant) => grant.name === name);
  const place = {
    spaceId: space === undefined ? undefined : requireSpace(access, space).id,
    tagIds: (await tagsNamed(site.db, access, tags?.split(',') ?? [])).map(({ id, mainTagId }) => mainTagId ?? id),
  };
  return loadGrants(site, (grant) => grant.name === name && covers(grant, place));
}

/** Those that the viewer knows of: spaces in the site's order, and then tags by slug. */
async function scopesOf({ db }: Site, access: Access, grants: Grant[]): Promise<Scope[]> {
  const idsOf = (type: Scope['type']): Set<number> =>
    new Set(grants.filter(({ scopeType }) => scopeType === type).map(({ scopeId }) => scopeId));
  const spaceIds = idsOf('space');
  const spaces = [...access.spaces.all.values()].filter(({ id }) => spaceIds.has(id) && reaches(access, id));
  const tags = (await loadKnownTags(db, access, [...idsOf('tag')])).sort((a, b) => (a.slug < b.slug ? -1 : 1));
  return [
    ...spaces.map(({ id, slug, name }) => ({ type: 'space' as const, id, slug, name })),
    ...tags.map(({ id, slug, name }) => ({ type: 'tag' as const, id, slug, name })),
  ];
}

export function roleRoutes(site: Site, api: Api<Access>): void {
  api.on('GET roles', async ({ access, viewer, input, t }) => {
    const grants = await grantsAskedFor(site, access, input);
    const [scopes, people, groups, ownGroupIds] = await Promise.all([
      scopesOf(site, access, grants),
      loadPeople(site.db, holderIdsIn(grants, 'member')),
      loadGroups(site.db),
      groupIdsOf(site.db, viewer),
    ]);
    return scopes.map((scope) => {
      const here = grants.filter(({ scopeId, scopeType }) => scopeId === scope.id && scopeType === scope.type);
      const [userIds, groupIds] = [holderIdsIn(here, 'member'), holderIdsIn(here, 'group')];
      return {
        scope,
        members: userIds.map((id) => presentUser(site, loaded(people, id))),
        groups: groupIds.flatMap((id) => groups.get(id) ?? []).map((group) => presentGroupBrief(group, t)),
        is_mine: userIds.includes(viewer.id) || groupIds.some((id) => ownGroupIds.includes(id)),
      };
    });
  });
}
