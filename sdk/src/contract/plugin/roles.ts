import { Type, type Static } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { OneOf, Text } from '../shapes/primitives';
import { ROLE_LIMITS } from './field-limits';

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });

/** Other plugins know a role by this. */
export const RoleName = Type.String({ pattern: '^[a-z][a-z0-9_]{0,39}$' });

/** Something that members and groups can be for a tag or a space. Its label marks their answers there. */
export const RoleDefinition = Type.Object({ label: Text({ min: 1, max: 100 }) }, { additionalProperties: false });
export type RoleDefinition = Static<typeof RoleDefinition>;

/** Where a role is held. */
export const RoleScope = Type.Object({ type: OneOf(['tag', 'space']), id: Key });
export type RoleScope = Static<typeof RoleScope>;

export const RoleHolder = Type.Object({ type: OneOf(['member', 'group']), id: Key });
export type RoleHolder = Static<typeof RoleHolder>;

const Holders = Type.Optional(Type.Array(RoleHolder, { maxItems: ROLE_LIMITS.perScope }));

/** Who gets a role in one scope, and who loses it. */
export const RoleChange = Type.Object({ name: RoleName, scope: RoleScope, add: Holders, remove: Holders });
export type RoleChange = Static<typeof RoleChange>;

/** Asks who has a role in a thread: through its space, or through one of its tags. */
export const RoleQuery = Type.Object({
  name: RoleName,
  spaceId: Key,
  tagIds: Type.Array(Key, { maxItems: 100 }),
  /** For the next page: the last id of the one before. */
  after: Type.Optional(Type.Integer({ minimum: 0, maximum: MAX_KEY })),
});
export type RoleQuery = Static<typeof RoleQuery>;
