import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { CAPTCHA_ACTIONS } from '../captcha';
import { CommandOwner } from '../plugin/commands';
import { EditorTool } from '../plugin/manifest';
import { PluginField, PluginName, Remote } from '../shapes/plugins';
import { Nullable, OneOf, TextUpTo } from '../shapes/primitives';

const Values = Type.Record(Type.String(), Type.Unknown());

export const PluginConfigQuery = Type.Object({
  ...PluginName,
  lists_as_arrays: Type.Optional(
    Type.Boolean({ description: 'Otherwise a list is lines, and a list of groups JSON text' }),
  ),
});

export const PluginConfigInput = Type.Object({ ...PluginName, config_fields: Type.Optional(Values) });

export const pluginCalls = defineCalls({
  'GET plugin/status': {
    summary: 'Which plugins are enabled',
    access: 'public',
    reply: Type.Array(Type.Object({ slug_name: Type.String(), enabled: Type.Boolean() })),
  },
  'GET plugin/remotes': {
    summary: 'The browser halves of the plugins in use',
    access: 'public',
    cacheable: true,
    reply: Type.Array(Remote),
  },
  'POST plugin/report': {
    summary: "Tell the admin that a plugin's browser half failed; only staff's detail is kept",
    access: 'public',
    input: Type.Object({
      ...PluginName,
      failure: OneOf(['load', 'timeout', 'render']),
      detail: Type.Optional(TextUpTo(500)),
    }),
  },
  'GET plugin/view': {
    summary: "A plugin's HTML for a slot or a page. A slot that is about something needs its id, or a space's slug",
    access: 'optional',
    input: Type.Object({
      ...PluginName,
      name: TextUpTo(100),
      object_id: Type.Optional(TextUpTo(100)),
      address: Type.Optional(Type.String({ maxLength: 2000, description: "A page's path and query" })),
    }),
    reply: Type.Object({
      status: OneOf(
        ['shown', 'empty', 'late', 'failed'],
        'late: it was not ready for the first HTML, and should be asked for again',
      ),
      html: Type.String({ description: 'Sanitised' }),
      title: Type.Optional(Type.String()),
      description: Type.Optional(Type.String()),
    }),
  },
  'POST plugin/command': {
    summary: 'Run one of the `commands` that a reply offers for a post, a member or a tag',
    access: 'activated',
    input: Type.Object({
      ...PluginName,
      name: TextUpTo(100),
      object_type: CommandOwner,
      object_id: TextUpTo(32),
      version: Type.Optional(Type.Integer({ minimum: 1, description: 'Of the post, as the caller saw it' })),
      input: Type.Optional(Values),
    }),
    reply: Type.Object({ message: Type.Optional(Type.String()), url: Type.Optional(Type.String()) }),
  },
  'GET user/plugin/configs': {
    summary: 'The enabled plugins that have settings for members',
    access: 'activated',
    reply: Type.Array(Type.Object({ name: Type.String(), slug_name: Type.String() })),
  },
  'GET user/plugin/config': {
    summary: "The caller's settings for a plugin",
    access: 'activated',
    input: PluginConfigQuery,
    reply: Type.Object({ name: Type.String(), slug_name: Type.String(), config_fields: Type.Array(PluginField) }),
  },
  'PUT user/plugin/config': {
    summary: "Change the caller's settings for a plugin",
    access: 'activated',
    input: PluginConfigInput,
  },
  'GET editor/tools': {
    summary: 'The tools that editor plugins add',
    access: 'activated',
    reply: Type.Array(Type.Object({ ...EditorTool.properties, slug_name: Type.String() })),
  },
  'GET search/desc': {
    summary: 'The search provider to credit; empty for the bundled search',
    access: 'optional',
    reply: Type.Object({ name: Type.String(), icon: Type.String(), link: Type.String() }),
  },
  'GET user/action/record': {
    summary: 'Whether an action needs a captcha now, and if so a challenge',
    access: 'public',
    input: Type.Object({ action: OneOf(CAPTCHA_ACTIONS) }),
    reply: Type.Object({
      verify: Type.Boolean(),
      captcha_id: Type.String(),
      captcha_img: Type.String({ description: "An image's data URI, or whatever the plugin's widget takes" }),
    }),
  },
  'GET captcha/config': {
    summary: 'The captcha plugin in use, with its public settings',
    access: 'public',
    reply: Type.Object({ slug_name: Type.String(), config: Nullable(Values) }),
  },
  'GET render/config': {
    summary: 'The public setting select_theme of a render plugin that has one',
    access: 'public',
    reply: Nullable(Type.Object({ select_theme: Type.String() })),
  },
  'GET embed/config': {
    summary: 'Always empty: Askloom has no embed type, since a render plugin can do that work',
    access: 'public',
    reply: Type.Array(Type.Object({ platform: Type.String(), enable: Type.Boolean() })),
  },
});
