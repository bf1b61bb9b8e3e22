import { Type } from '@sinclair/typebox';
import { OneOf } from '../shapes/primitives';

export const INPUT_TYPES = [
  'text',
  'color',
  'date',
  'datetime-local',
  'email',
  'month',
  'number',
  'password',
  'range',
  'search',
  'tel',
  'time',
  'url',
  'week',
] as const;

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'null'] as const;
const WIDGETS = ['textarea', 'radio', 'upload', 'timezone', 'spaces'] as const;

/** One setting, as JSON Schema. Any other keyword of it, such as `maxLength`, is enforced too. */
export interface SettingSchema {
  /** `null` holds no value: it is a button if it has an action, and otherwise a heading. */
  type: (typeof TYPES)[number];
  title: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  format?: string;
  minimum?: number;
  maximum?: number;
  /** A secret, which the API never gives back. */
  writeOnly?: boolean;
  /** Choices to tick, free texts, the keys of spaces, or groups of settings. */
  items?: { type: 'string'; enum?: string[] } | { type: 'integer' } | SettingsSchema;
  /** Sent to every browser. */
  'x-public'?: boolean;
  'x-widget'?: (typeof WIDGETS)[number];
  'x-input'?: (typeof INPUT_TYPES)[number];
  'x-placeholder'?: string;
  /** What to call each choice. */
  'x-labels'?: Record<string, string>;
  /** The plugin's route that a button calls. The `message` in its reply is shown. */
  'x-action'?: string;
}

/** A plugin's settings. This one schema gives the form, the validation, the defaults and the author's types. */
export interface SettingsSchema {
  type: 'object';
  properties: Record<string, SettingSchema>;
  required?: string[];
}

const setting = {
  type: OneOf(TYPES),
  title: Type.String({ minLength: 1 }),
  description: Type.Optional(Type.String()),
  writeOnly: Type.Optional(Type.Boolean()),
  'x-public': Type.Optional(Type.Boolean()),
  'x-widget': Type.Optional(OneOf(WIDGETS)),
  'x-input': Type.Optional(OneOf(INPUT_TYPES)),
  'x-placeholder': Type.Optional(Type.String()),
  'x-labels': Type.Optional(Type.Record(Type.String(), Type.String())),
  'x-action': Type.Optional(Type.String()),
};

function groupOf(properties: Parameters<typeof Type.Object>[0]): ReturnType<typeof Type.Object> {
  return Type.Object({
    type: Type.Literal('object'),
    properties: Type.Record(Type.String({ pattern: '^[a-zA-Z]\\w{0,59}$' }), Type.Object(properties), {
      additionalProperties: false,
    }),
    required: Type.Optional(Type.Array(Type.String())),
  });
}

const Keys = Type.Object({ type: Type.Literal('integer') });

// The groups in a list hold plain values and chosen spaces, and no further lists.
const Items = Type.Union([
  Type.Object({ type: Type.Literal('string') }),
  Keys,
  groupOf({ ...setting, type: OneOf(['string', 'number', 'integer', 'boolean', 'array']), items: Type.Optional(Keys) }),
]);

export const SettingsSchema = Type.Unsafe<SettingsSchema>(groupOf({ ...setting, items: Type.Optional(Items) }));

/** The values of a plugin's settings, by name. */
export type SettingValues = Record<string, unknown>;
