import type { SpaceChoice, SpaceLevel } from '@askloom/sdk/contract';
import {
  type CacheDefinition,
  column,
  defineTable,
  keyed,
  type Reader,
  type RowOf,
  sql,
  type Sql,
} from '../../../kernel/database';

export const spaces = defineTable('spaces', {
  id: column.generatedKey,
  slug: column.text,
  /** The latest first, with spaces between. Each still leads here, until another space takes it. */
  formerSlugs: column.text,
  name: column.text,
  description: column.text,
  icon: column.text,
  /** It has no grants, and is kept only for its questions. */
  deleted: column.flag,
  createdAt: column.time,
});

export const spaceGrants = defineTable('space_grants', {
  spaceId: column.integer,
  groupId: column.integer,
  level: column.word<SpaceLevel>(),
});

export interface Space extends RowOf<typeof spaces> {
  /** By the group's key. */
  grants: Map<number, SpaceLevel>;
  /** Not everyone may read it. */
  isRestricted: boolean;
}

export type Choice = Exclude<SpaceChoice, 'none'>;

/** A choice outlasts the member's access, and holds again if that comes back. */
export const spaceChoices = defineTable('space_choices', {
  userId: column.integer,
  spaceId: column.integer,
  choice: column.word<Choice>(),
});

const CHOICES: CacheDefinition<Map<number, Choice>> = { max: 5000 };

/** By the space's key. */
export function loadChoices(db: Reader, userId: number): Promise<Map<number, Choice>> {
  return db.cached(CHOICES, userId, async () => {
    const rows = await db.select(spaceChoices, sql`WHERE ${keyed(spaceChoices, 'userId', [userId])}`);
    return new Map(rows.map(({ spaceId, choice }) => [spaceId, choice]));
  });
}

/** A condition on `users`: they have made this choice for a space. */
export function hasChosen(choice: Choice, spaceId: number): Sql {
  return sql`users.id IN (SELECT user_id FROM space_choices WHERE space_id = ${spaceId} AND choice = ${choice})`;
}
