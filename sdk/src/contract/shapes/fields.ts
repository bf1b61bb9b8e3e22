import { Type, type Static } from '@sinclair/typebox';
import { FieldDisplay, FieldOwner, FieldTone, FieldType, FieldValue } from '../plugin/fields';
import { TextUpTo } from './primitives';

/** A field of an enabled plugin, in the caller's language. One that is on several types has one of these for each. */
export const FieldView = Type.Object({
  name: Type.String(),
  on: FieldOwner,
  type: FieldType,
  label: Type.String(),
  description: Type.String(),
  choices: Type.Array(Type.Object({ value: Type.String(), label: Type.String() })),
  min: Type.Optional(Type.Number()),
  max: Type.Optional(Type.Number()),
  required: Type.Boolean(),
  listed: Type.Boolean({ description: 'Rows of question lists show it' }),
  display: Type.Optional(FieldDisplay),
  tone: Type.Optional(FieldTone),
});
export type FieldView = Static<typeof FieldView>;

/** For a reply about something that can have fields. */
export const WithFields = {
  fields: Type.Optional(
    Type.Record(Type.String(), FieldValue, { description: 'Those that have a value and that the caller may read' }),
  ),
};

/** For a reply with the text of a post, or part of it. */
export const WithWarnings = {
  warnings: Type.Optional(
    Type.Array(Type.String(), { description: 'Plain texts to show with it, such as that it is obsolete' }),
  ),
};

/** For the input of a call that saves something with fields. */
export const SetsFields = {
  fields: Type.Optional(
    Type.Record(Type.String(), FieldValue, {
      maxProperties: 200,
      description: 'By name. "" clears one, and one that is left out stays as it is, even if it is required',
    }),
  ),
};

/** For the input of a list that fields can filter. */
export const FiltersByFields = {
  field: Type.Optional(
    Type.Array(TextUpTo(600), {
      maxItems: 10,
      description: 'Each is name:value, name:* for any value, or for a number or a date name:>5, name:<=5 or name:1..5',
    }),
  ),
};
