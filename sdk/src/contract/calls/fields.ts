import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { FieldOwner } from '../plugin/fields';
import { FieldView } from '../shapes/fields';
import { SpaceSlug } from '../shapes/primitives';

export const fieldCalls = defineCalls({
  'GET fields': {
    summary: "The plugins' fields that the caller may come across, in the order in which they are shown",
    access: 'optional',
    cacheable: true,
    reply: Type.Array(FieldView),
  },
  'GET fields/form': {
    summary: 'The fields that the caller can fill in, on something new or on the thing with this id',
    access: 'activated',
    input: Type.Object({
      object_type: FieldOwner,
      object_id: Type.Optional(Type.String({ maxLength: 32, description: "For a member, the caller's by default" })),
      question_id: Type.Optional(Type.String({ maxLength: 32, description: 'Of a new answer' })),
      space: Type.Optional(SpaceSlug),
      tags: Type.Optional(Type.String({ maxLength: 2000, description: 'The slugs in the form, separated by commas' })),
    }),
    reply: Type.Array(FieldView),
  },
});
