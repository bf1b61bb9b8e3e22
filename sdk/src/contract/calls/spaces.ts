import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { GroupBrief, MembershipSource } from '../shapes/groups';
import { ObjectId, PageOf, Serial, SpaceSlug, Text, TextUpTo, UserId } from '../shapes/primitives';
import { Level, ManagedSpace, Space, SpaceAccess, SpaceBrief, SpaceChoice } from '../shapes/spaces';

export const spaceCalls = defineCalls({
  'GET spaces': {
    summary: 'The spaces that the caller may read: the default one, then the rest by name',
    access: 'optional',
    cacheable: true,
    reply: Type.Array(Space),
  },
  'GET space/menu': {
    summary: 'The first few of those for the navigation: followed ones first, and no muted ones',
    access: 'optional',
    cacheable: true,
    reply: PageOf(SpaceBrief),
  },
  'GET space': {
    summary: 'One space, by its slug or a former one',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ slug: SpaceSlug }),
    reply: Space,
  },
  'PUT space/choice': {
    summary: 'Follow a space, to hear of its new questions; mute it, to leave it out of the main lists; or neither',
    access: 'activated',
    input: Type.Object({ slug: SpaceSlug, choice: SpaceChoice }),
  },
  'PUT question/space': {
    summary: 'Move a question to another space, with its thread and its uploads',
    access: 'activated',
    input: Type.Object({
      id: ObjectId,
      space: SpaceSlug,
      confirm_widening: Type.Optional(
        Type.Boolean({ description: 'Without it, a move that lets more people read is refused as error.space.widens' }),
      ),
    }),
  },
});

const spaceDetails = {
  description: Type.Optional(TextUpTo(LIMITS.summary.max)),
  icon: Type.Optional(TextUpTo(LIMITS.spaceIcon.max)),
  grants: Type.Optional(
    Type.Array(Type.Object({ group_id: Serial, level: Level }), {
      maxItems: LIMITS.grantsPerSpace.max,
      description: 'All of them. Without any, only admins may read it',
    }),
  ),
};

const Slug = Text(LIMITS.spaceSlug, 'not-blank');
const Name = Text(LIMITS.spaceName, 'not-blank');

export const adminSpaceCalls = defineCalls({
  'GET admin/spaces': {
    summary: 'Every space with its grants, and the deleted ones that still hold questions',
    access: 'admin',
    reply: Type.Array(ManagedSpace),
  },
  'POST admin/space': {
    summary: 'Make a space',
    access: 'admin',
    input: Type.Object({ slug: Slug, name: Name, ...spaceDetails }),
    reply: Type.Object({ id: Serial }),
  },
  'PUT admin/space': {
    summary: 'Change a space. What is left out stays as it is. A deleted one comes back when it is given a slug',
    access: 'admin',
    input: Type.Object({ id: Serial, slug: Type.Optional(Slug), name: Type.Optional(Name), ...spaceDetails }),
  },
  'DELETE admin/space': {
    summary: 'Delete a space. Its questions stay, for admins alone',
    access: 'admin',
    input: Type.Object({ id: Serial }),
  },
  'GET admin/user/access': {
    summary: 'What a member may read, and through which groups',
    access: 'admin',
    input: Type.Object({ user_id: UserId }),
    reply: Type.Object({
      is_admin: Type.Boolean({ description: 'They read and moderate every space' }),
      is_activated: Type.Boolean({ description: 'Otherwise no group counts, and they read what a visitor does' }),
      groups: Type.Array(Type.Object({ ...GroupBrief.properties, through: Type.Array(MembershipSource) })),
      spaces: Type.Array(SpaceAccess),
    }),
  },
});
