import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { PluginType, SlotName } from '../plugin/manifest';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';

const InstalledPlugin = Type.Object({
  slug_name: Type.String(),
  name: Type.String(),
  description: Type.String(),
  version: Type.String(),
  link: Type.String(),
  types: Type.Array(PluginType),
  enabled: Type.Boolean(),
  status: OneOf(['active', 'inactive', 'standby', 'outdated', 'failing']),
  last_error: Type.String(),
  have_config: Type.Boolean(),
});
export type InstalledPlugin = Static<typeof InstalledPlugin>;

const Remote = Type.Object({
  slug_name: Type.String(),
  name: Type.String(),
  folder: Type.String({ description: 'The content-hashed path of its files, without the base path' }),
  slots: Type.Array(SlotName),
  languages: Type.Array(Type.String()),
});
export type Remote = Static<typeof Remote>;

export const pluginCalls = defineCalls({
  'GET plugin/status': {
    summary: 'Which plugins are enabled',
    access: 'public',
    reply: Type.Array(Type.Object({ slug_name: Type.String(), enabled: Type.Boolean() })),
  },
  'GET plugin/remotes': {
    summary: 'The browser halves of the plugins in use',
    access: 'public',
    reply: Type.Array(Remote),
  },
  'GET admin/plugins': {
    summary: 'The installed plugins',
    access: 'admin',
    input: Type.Object({ status: Type.Optional(TextUpTo(100)), have_config: Type.Optional(Type.Boolean()) }),
    reply: Type.Array(InstalledPlugin),
  },
  'PUT admin/plugin/status': {
    summary: 'Enable or disable a plugin, with no restart',
    access: 'admin',
    input: Type.Object({ plugin_slug_name: Text({ min: 2, max: 100 }), enabled: Type.Optional(Type.Boolean()) }),
  },
});
