import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { GroupBrief } from '../shapes/groups';
import { OneOf, SpaceSlug, TextUpTo } from '../shapes/primitives';
import { UserBrief } from '../shapes/users';

/** Who has a role for one tag or space. */
const RoleAssignment = Type.Object({
  scope: Type.Object({
    type: OneOf(['tag', 'space']),
    id: Type.Integer({ description: "The key that plugins' services use" }),
    slug: Type.String(),
    name: Type.String(),
  }),
  members: Type.Array(UserBrief),
  groups: Type.Array(GroupBrief),
  is_mine: Type.Boolean({ description: 'The caller is one of the members, or in one of the groups' }),
});
export type RoleAssignment = Static<typeof RoleAssignment>;

export const roleCalls = defineCalls({
  'GET roles': {
    summary:
      "Who has one of the plugins' roles, for each tag and space that the caller knows of. With tags or a space, for those alone",
    access: 'activated',
    input: Type.Object({
      name: TextUpTo(40),
      tags: Type.Optional(Type.String({ maxLength: 2000, description: 'Slugs, separated by commas' })),
      space: Type.Optional(SpaceSlug),
    }),
    reply: Type.Array(RoleAssignment),
  },
});
