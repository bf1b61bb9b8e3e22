/** What a space can grant a group. Each level includes those before it, and `answer` covers comments, votes and edits. */
export const SPACE_LEVELS = ['read', 'answer', 'ask', 'moderate'] as const;
export type SpaceLevel = (typeof SPACE_LEVELS)[number];

/** Whether someone with this level in a space, or with none, may do what needs another. */
export function reachesLevel(held: SpaceLevel | undefined, needed: SpaceLevel): boolean {
  return held !== undefined && SPACE_LEVELS.indexOf(held) >= SPACE_LEVELS.indexOf(needed);
}

/** The key of the space that every site has, and that everyone may read. */
export const DEFAULT_SPACE_ID = 1;

/** The keys of the groups that every site has: visitors too, all activated members, and moderators and admins. */
export const BUILT_IN_GROUPS = { everyone: 1, members: 2, staff: 3 } as const;
