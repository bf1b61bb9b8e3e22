import { Type, type Static } from '@sinclair/typebox';
import { EVENT_NAMES } from '../events';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';

export const PluginType = OneOf(['connector', 'search', 'render']);
export type PluginType = Static<typeof PluginType>;

/** The places in the interface that a plugin's browser half can fill. */
export const SlotName = OneOf(['login', 'sign-up', 'account-recovery', 'password-reset', 'sidebar', 'footer']);
export type SlotName = Static<typeof SlotName>;

export const Permission = OneOf(['content', 'passwords', 'sql']);
export type Permission = Static<typeof Permission>;

/** A plugin's `plugin.json`. It is data, and is checked before any of the plugin's code runs. */
export const Manifest = Type.Object(
  {
    slug_name: Type.String({ pattern: '^[a-z][a-z0-9]*([-_][a-z0-9]+)*$', minLength: 2, maxLength: 60 }),
    name: Text({ min: 1, max: 100 }),
    description: TextUpTo(500),
    version: Type.String({ maxLength: 100, description: 'A semantic version' }),
    sdk: Type.String({ maxLength: 100, description: 'The range of SDK versions that it runs on' }),
    type: Type.Union([PluginType, Type.Array(PluginType, { minItems: 1, uniqueItems: true })]),
    link: Type.Optional(Type.String({ pattern: '^https?://', maxLength: 500 })),
    permissions: Type.Optional(Type.Array(Permission, { uniqueItems: true })),
    events: Type.Optional(Type.Array(OneOf(EVENT_NAMES), { uniqueItems: true })),
    slots: Type.Optional(Type.Array(SlotName, { uniqueItems: true })),
    login_method: Type.Optional(OneOf(['password', 'credentials'], 'What a connector takes; credentials by default')),
    bundled: Type.Optional(
      Type.Object(
        {
          enabled: Type.Optional(Type.Boolean({ description: 'On for a new site' })),
          standby: Type.Optional(Type.Boolean({ description: 'Runs while disabled, to stand in for its type' })),
        },
        { additionalProperties: false, description: 'Read only for the plugins that ship with Askloom' },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Manifest = Static<typeof Manifest>;
