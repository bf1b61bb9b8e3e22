import { Type, type Static } from '@sinclair/typebox';
import { LIMITS } from '../limits';
import { SPACE_LEVELS } from '../spaces';
import { GroupBrief, GroupJoining } from './groups';
import { OneOf, Serial } from './primitives';

export const Level = OneOf(SPACE_LEVELS, 'Each includes those before it');

export const SpaceBrief = Type.Object({
  slug: Type.String(),
  name: Type.String(),
  icon: Type.String({ description: 'An emoji, or ""' }),
  is_restricted: Type.Boolean({ description: 'Not everyone may read it' }),
});
export type SpaceBrief = Static<typeof SpaceBrief>;

/** For a post, or for whatever points at one. */
export const InSpace = {
  space: Type.Optional(Type.Object(SpaceBrief.properties, { description: 'Absent for the default space' })),
};

/** For the input of a call that posts. */
export const ShownReaders = {
  shown_readers: Type.Optional(
    Type.Array(Serial, {
      maxItems: LIMITS.grantsPerSpace.max,
      description: 'The groups that the writer was told can read it. If others can by now: error.space.widened',
    }),
  ),
};

/** For the reply to a write that may name people. */
export const Warned = {
  warning: Type.Optional(Type.String({ description: 'Says who was named but cannot read the post, and is not told' })),
};

export const SpaceChoice = OneOf(['follow', 'mute', 'none']);
export type SpaceChoice = Static<typeof SpaceChoice>;

const described = {
  ...SpaceBrief.properties,
  id: Serial,
  description: Type.String({ description: 'Plain text' }),
  is_default: Type.Boolean(),
  is_deleted: Type.Boolean({ description: 'It still holds questions, which only admins may read' }),
  question_count: Type.Integer({ description: 'Of the listed ones' }),
};

export const Space = Type.Object({
  ...described,
  level: Level,
  choice: SpaceChoice,
  readers: Type.Array(Type.Object({ ...GroupBrief.properties, joining: GroupJoining }), {
    description: 'Who may read a restricted space, besides admins',
  }),
});
export type Space = Static<typeof Space>;

const Grant = Type.Object({ group: GroupBrief, level: Level });

export const ManagedSpace = Type.Object({
  ...described,
  grants: Type.Array(Grant),
});
export type ManagedSpace = Static<typeof ManagedSpace>;

/** A space that a member may read, with their level and the grants that give it. An admin needs none. */
export const SpaceAccess = Type.Object({ space: SpaceBrief, level: Level, grants: Type.Array(Grant) });
export type SpaceAccess = Static<typeof SpaceAccess>;
