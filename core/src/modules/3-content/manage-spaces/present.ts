import {
  DEFAULT_SPACE_ID,
  type ManagedSpace,
  type Reply,
  type Space as SpaceView,
  type SpaceLevel,
} from '@askloom/sdk/contract';
import { loaded, type Reader, sql } from '../../../kernel/database';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { isActive, type User } from '../../2-members/accounts';
import {
  builtInGroupIdsOf,
  type Group,
  loadGroups,
  membershipsOf,
  presentGroupBrief,
  sourcesAmong,
} from '../../2-members/groups';
import { bestLevel, loadDirectory, presentSpaceBrief, type ViewContext } from '../access';
import { loadSpaceTotals } from '../questions';
import { choicesOf, type Space } from '../spaces';

type Described = Omit<SpaceView, 'level' | 'choice' | 'readers'>;

async function describer(db: Reader): Promise<(space: Space) => Described> {
  const counts = new Map((await loadSpaceTotals(db)).map(({ id, listed }) => [id, listed]));
  return (space) => ({
    ...presentSpaceBrief(space),
    id: String(space.id),
    description: space.description,
    is_default: space.id === DEFAULT_SPACE_ID,
    is_deleted: space.deleted,
    question_count: counts.get(space.id) ?? 0,
  });
}

/** A group that has just been deleted is left out. */
function presentGrants({ grants }: Space, groups: Map<number, Group>, t: Translate): ManagedSpace['grants'] {
  return [...grants].flatMap(([id, level]) => {
    const group = groups.get(id);
    return group ? { group: presentGroupBrief(group, t), level } : [];
  });
}

/** Returns how to present a space that the viewer may read. */
export async function spacePresenter({ db }: Site, { access, t }: ViewContext): Promise<(space: Space) => SpaceView> {
  const [describe, groups, choices] = await Promise.all([describer(db), loadGroups(db), choicesOf(db, access)]);
  return (space) => ({
    ...describe(space),
    level: loaded<SpaceLevel>(access.spaces.levels, space.id),
    choice: choices.get(space.id) ?? 'none',
    readers: (space.isRestricted ? presentGrants(space, groups, t) : []).map(({ group }) => ({
      ...group,
      joining: loaded(groups, Number(group.id)).joining,
    })),
  });
}

export async function presentManagedSpaces({ db }: Site, t: Translate): Promise<ManagedSpace[]> {
  const [describe, groups, { all }] = await Promise.all([describer(db), loadGroups(db), loadDirectory(db)]);
  const emptied = await db.values(
    sql`SELECT id FROM spaces WHERE deleted AND NOT EXISTS (SELECT 1 FROM questions WHERE space_id = spaces.id)`,
  );
  return [...all.values()]
    .filter(({ id }) => !emptied.includes(id))
    .map((space) => ({ ...describe(space), grants: presentGrants(space, groups, t) }));
}

/** Worked out with the functions that the gate uses, so that it cannot say anything else than what holds. */
export async function presentAccessOf({ db }: Site, user: User, t: Translate): Promise<Reply<'GET admin/user/access'>> {
  const [memberships, groups, { all }] = await Promise.all([
    membershipsOf(db, [user.id]),
    loadGroups(db),
    loadDirectory(db),
  ]);
  const isActivated = isActive(user);
  const isAdmin = isActivated && user.role === 'admin';
  const viewer = { ...user, suspended: user.status === 'suspended', reputation: 0, loggedInAt: 0 };
  const builtIn = builtInGroupIdsOf(viewer);
  const ownIds = memberships.map(({ groupId }) => groupId);
  const counting = isActivated ? [...builtIn, ...ownIds] : builtIn;

  return {
    is_admin: isAdmin,
    is_activated: isActivated,
    groups: [...groups.values()]
      .filter(({ id }) => builtIn.includes(id) || ownIds.includes(id))
      .map((group) => ({ ...presentGroupBrief(group, t), through: sourcesAmong(memberships, group.id, user.id) })),
    spaces: [...all.values()].flatMap((space) => {
      const level = isAdmin ? 'moderate' : bestLevel(space, counting);
      const grants = presentGrants(space, groups, t).filter(({ group }) => counting.includes(Number(group.id)));
      return level && !space.deleted ? { space: presentSpaceBrief(space), level, grants } : [];
    }),
  };
}
