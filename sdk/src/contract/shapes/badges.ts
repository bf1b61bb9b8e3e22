import { Type, type Static } from '@sinclair/typebox';
import { ObjectId, OneOf } from './primitives';

export const BadgeLevel = OneOf([1, 2, 3], 'Bronze, silver or gold');

export const BadgeBrief = Type.Object({
  id: ObjectId,
  name: Type.String(),
  description: Type.String(),
  icon: Type.String({ description: 'A name from Bootstrap Icons' }),
  level: BadgeLevel,
});
export type BadgeBrief = Static<typeof BadgeBrief>;
