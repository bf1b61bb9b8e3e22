// Which spaces a viewer may read, and what they may do in each. All of it is in memory, and cached until a write.
import { BUILT_IN_GROUPS, reachesLevel, SPACE_LEVELS, type SpaceLevel } from '@askloom/sdk/contract';
import { LRUCache } from 'lru-cache';
import { type CacheDefinition, type Reader, sql } from '../../../kernel/database';
import { isStaff, type Viewer } from '../../../kernel/http';
import { builtInGroupIdsOf, groupIdsOf, isBuiltIn } from '../../2-members/groups';
import { type Space, spaceGrants, spaces } from '../spaces/model';

/** Every space of the site. */
interface Directory {
  /** By key: the default space, and then the rest by name. */
  all: Map<number, Space>;
  isAnyRestricted: boolean;
}

export interface SpaceAccess extends Directory {
  /** Of the spaces that may be read. */
  levels: Map<number, SpaceLevel>;
  /** The keys of the spaces in which each level is reached. */
  idsAt: Record<SpaceLevel, number[]>;
  /** Stands for all of this in a cache's key. */
  serial: number;
}

interface LoadedDirectory extends Directory {
  grantsOwnGroups: boolean;
  /** Members of the same groups share one. */
  accesses: LRUCache<string, SpaceAccess>;
}

const DIRECTORY: CacheDefinition<LoadedDirectory> = { max: 1 };

/** Counted in levels, of which an access has one for each space that it may read. */
const MOST_KEPT = 100_000;

let lastSerial = 0;

export function directoryOf(all: Space[]): Directory {
  return { all: new Map(all.map((space) => [space.id, space])), isAnyRestricted: all.some((one) => one.isRestricted) };
}

async function readDirectory(db: Reader): Promise<LoadedDirectory> {
  const rows = await db.select(spaces, sql`ORDER BY id > 1, lower(name), id`);
  // The database deletes a group's grants with it, which the cache learns of only from this join.
  const grants = await db.select(spaceGrants, sql`JOIN user_groups ON user_groups.id = group_id ORDER BY group_id`);
  const bySpace = new Map(rows.map(({ id }) => [id, new Map<number, SpaceLevel>()]));
  for (const { spaceId, groupId, level } of grants) bySpace.get(spaceId)?.set(groupId, level);

  const all = rows.map((row) => {
    const own = bySpace.get(row.id) ?? new Map<number, SpaceLevel>();
    return Object.assign(row, { grants: own, isRestricted: !own.has(BUILT_IN_GROUPS.everyone) });
  });
  return {
    ...directoryOf(all),
    grantsOwnGroups: grants.some(({ groupId }) => !isBuiltIn(groupId)),
    accesses: new LRUCache({ maxSize: MOST_KEPT, sizeCalculation: ({ levels }) => 20 + levels.size }),
  };
}

export function loadDirectory(db: Reader): Promise<LoadedDirectory> {
  return db.cached(DIRECTORY, '', () => readDirectory(db));
}

/** The access of whoever has these levels. */
export function spaceAccessWith(
  { all, isAnyRestricted }: Directory,
  levelOf: (space: Space) => SpaceLevel | undefined,
): SpaceAccess {
  const levels = new Map<number, SpaceLevel>();
  const idsAt: SpaceAccess['idsAt'] = { read: [], answer: [], ask: [], moderate: [] };
  for (const space of all.values()) {
    const level = levelOf(space);
    if (!level) continue;
    levels.set(space.id, level);
    for (const needed of SPACE_LEVELS) if (reachesLevel(level, needed)) idsAt[needed].push(space.id);
  }
  return { all, isAnyRestricted, levels, idsAt, serial: (lastSerial += 1) };
}

/** The best of the levels that a space grants these groups. */
export function bestLevel({ grants }: Space, groupIds: number[]): SpaceLevel | undefined {
  return SPACE_LEVELS.findLast((level) => groupIds.some((id) => grants.get(id) === level));
}

export const isAdmin = (viewer: Viewer): boolean => isStaff(viewer) && viewer?.role === 'admin';

function sharedAccess(
  directory: LoadedDirectory,
  key: string,
  levelOf: (space: Space) => SpaceLevel | undefined,
): SpaceAccess {
  const known = directory.accesses.get(key);
  if (known) return known;
  const access = spaceAccessWith(directory, levelOf);
  directory.accesses.set(key, access);
  return access;
}

/** Admins moderate every space, and a bot goes by its plugin's permissions. Others have what their groups are granted. */
export async function spaceAccessOf(db: Reader, viewer: Viewer): Promise<SpaceAccess> {
  const directory = await loadDirectory(db);
  if (isAdmin(viewer)) return sharedAccess(directory, 'admin', () => 'moderate');
  if (viewer?.bot) {
    const { moderates, readsRestricted } = viewer.bot;
    const level = moderates ? 'moderate' : 'ask';
    return sharedAccess(directory, `bot ${level} ${readsRestricted}`, ({ isRestricted }) =>
      readsRestricted || !isRestricted ? level : undefined,
    );
  }
  const groupIds = directory.grantsOwnGroups ? await groupIdsOf(db, viewer) : builtInGroupIdsOf(viewer);
  return sharedAccess(directory, groupIds.join(), (space) => bestLevel(space, groupIds));
}
