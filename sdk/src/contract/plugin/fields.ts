import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';
import { FIELD_LIMITS, RESERVED_FIELD_NAMES } from './field-limits';

/** What can have fields. */
export const FieldOwner = OneOf(['question', 'answer', 'member', 'tag']);
export type FieldOwner = Static<typeof FieldOwner>;

export const FieldType = OneOf(['text', 'number', 'date', 'choice', 'boolean']);
export type FieldType = Static<typeof FieldType>;

/** A field's name is its key in the API, and its search operator. */
export const FieldName = Type.String({ pattern: '^[a-z][a-z0-9_]{0,39}$' });

/** A date is `2030-12-31`. */
export const FieldValue = Type.Unsafe<string | number | boolean>({
  anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }],
});
export type FieldValue = Static<typeof FieldValue>;

/** By the fields' names. */
export const FieldValues = Type.Record(Type.String(), FieldValue, { maxProperties: 200 });
export type FieldValues = Record<string, FieldValue>;

/** `badge` goes above a post's text. So does `warning`, which replies also spell out in `warnings`. */
export const FieldDisplay = OneOf(['value', 'badge', 'warning']);

export const FieldTone = OneOf(['info', 'success', 'warning', 'danger']);

const Label = Text({ min: 1, max: 100 });
const Slugs = Type.Optional(Type.Array(Label, { maxItems: 100 }));

/** A typed value that the site stores, validates, shows and filters by, for a plugin. */
export const FieldDefinition = Type.Object(
  {
    on: Type.Union([FieldOwner, Type.Array(FieldOwner, { minItems: 1, uniqueItems: true })]),
    type: FieldType,
    label: Label,
    description: Type.Optional(TextUpTo(500)),
    /** For the type `choice`. A value is stored as it is written here, and shown translated if it is a key. */
    choices: Type.Optional(Type.Array(Label, { minItems: 1, maxItems: 200, uniqueItems: true })),
    /** These bound a number, or the length of a text. */
    min: Type.Optional(Type.Number()),
    max: Type.Optional(Type.Number()),
    required: Type.Optional(Type.Boolean()),
    /** Shows it in the rows of question lists too. */
    listed: Type.Optional(Type.Boolean()),
    /** How a post shows it, and a badge's colour. */
    display: Type.Optional(FieldDisplay),
    tone: Type.Optional(FieldTone),
    /** With these, it is asked for only in one of the spaces, and on a question with one of the tags. */
    spaces: Slugs,
    tags: Slugs,
    /** Who sees it, of those who may read its owner. Everyone by default. */
    read: Type.Optional(OneOf(['everyone', 'members', 'author', 'staff', 'plugin'])),
    /** Who fills it in. By default the author, and whoever else may edit its owner. */
    write: Type.Optional(OneOf(['author', 'staff', 'plugin'])),
  },
  { additionalProperties: false },
);
export type FieldDefinition = Static<typeof FieldDefinition>;

/** A plugin's fields, by name. */
export const FieldDefinitions = Type.Record(FieldName, FieldDefinition, {
  additionalProperties: false,
  maxProperties: FIELD_LIMITS.perPlugin,
});
export type FieldDefinitions = Static<typeof FieldDefinitions>;

/** What is wrong with a field beyond its shape, if anything. */
export function defectOfField(name: string, field: FieldDefinition): string | undefined {
  const isOnPost = [field.on].flat().every((type) => type === 'question' || type === 'answer');
  if (RESERVED_FIELD_NAMES.includes(name)) return 'has the name of a search operator';
  if ((field.type === 'choice') !== (field.choices !== undefined))
    return 'needs choices if, and only if, it is a choice';
  if (!isOnPost && (field.spaces ?? field.tags)) return 'can have spaces or tags only on a question or an answer';
  if (!isOnPost && (field.display ?? 'value') !== 'value')
    return 'can be a badge or a warning only on a question or an answer';
  if (field.read === 'plugin' && field.write !== 'plugin')
    return 'is read by the plugin alone, so nobody else can write it';
  if (field.read === 'staff' && (field.write ?? 'author') === 'author')
    return 'is read by staff alone, so its author cannot write it';
  return undefined;
}
