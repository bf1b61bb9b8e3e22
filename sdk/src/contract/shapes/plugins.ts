import { Type, type Static, type TInteger } from '@sinclair/typebox';
import { GuardPolicy } from '../plugin/guards';
import { Permission, PluginCategory, PluginPage, PluginType, SlotName } from '../plugin/manifest';
import { INPUT_TYPES } from '../plugin/settings-schema';
import { OneOf, Text, Time } from './primitives';

export const PluginName = { plugin_slug_name: Text({ min: 2, max: 100 }) };

/** What an admin agrees to by enabling a plugin: its permissions, and the origins that its pages may reach. */
export const Grants = Type.Object({ permissions: Type.Array(Permission), origins: Type.Array(Type.String()) });
export type Grants = Static<typeof Grants>;

export const InstalledPlugin = Type.Object({
  slug_name: Type.String(),
  name: Type.String(),
  description: Type.String(),
  version: Type.String(),
  link: Type.String(),
  types: Type.Array(PluginType),
  category: PluginCategory,
  source: OneOf(['bundled', 'archive', 'folder']),
  enabled: Type.Boolean(),
  status: OneOf(['active', 'inactive', 'standby', 'outdated', 'failing']),
  runs_here: Type.Boolean({ description: 'Its SDK range includes this version' }),
  last_error: Type.String(),
  have_config: Type.Boolean(),
  lacks_settings: Type.Boolean({ description: 'A required setting has no value' }),
  ...Grants.properties,
  capabilities: Type.Array(
    OneOf(['guards', 'fields', 'roles', 'commands', 'views', 'styles', 'languages', 'importer']),
  ),
  setting_titles: Type.Optional(Type.Array(Type.String(), { description: 'Only with `with_settings`' })),
  only_imports: Type.Optional(Type.Boolean({ description: 'It has only an importer, which needs no enabling' })),
  guard_policy: Type.Optional(Type.Object(GuardPolicy.properties, { description: 'If it has guards' })),
  newer_version: Type.Optional(Type.String({ description: 'In the catalogue' })),
  previous: Type.Optional(Type.Object({ version: Type.String(), loses_data: Type.Boolean() })),
});
export type InstalledPlugin = Static<typeof InstalledPlugin>;

export const PluginActivity = Type.Object({
  calls: Type.Integer({ description: 'Since this node started' }),
  failures: Type.Integer(),
  median_ms: Type.Number({ description: 'Of the latest calls' }),
  p95_ms: Type.Number(),
  asleep: Type.Boolean({ description: 'It has been idle, and has no process until it is next needed' }),
  waiting_erasures: Type.Integer({ description: 'Of members, posts and files, which it has yet to carry out' }),
  log: Type.Array(Type.Object({ at: Time, level: Type.String(), message: Type.String() })),
});
export type PluginActivity = Static<typeof PluginActivity>;

const Quota = (description: string): TInteger => Type.Integer({ minimum: 1, maximum: 1e9, description });

/** How much one plugin may store. */
export const PluginQuotas = Type.Object({
  documents: Quota('In all of its collections'),
  jobs: Quota('That are waiting to run'),
  megabytes: Quota('Of its documents and waiting jobs'),
});
export type PluginQuotas = Static<typeof PluginQuotas>;

/** One plugin in a catalogue's index. `url` may be relative to the index. */
export const CatalogueEntry = Type.Object({
  slug_name: Type.String(),
  name: Type.String(),
  description: Type.String(),
  version: Type.String(),
  sdk: Type.String(),
  url: Type.String(),
  sha256: Type.Optional(Type.String()),
  translations: Type.Optional(
    Type.Record(Type.String(), Type.Object({ name: Type.String(), description: Type.String() }), {
      description: 'By language, such as zh_CN',
    }),
  ),
});
export type CatalogueEntry = Static<typeof CatalogueEntry>;

export const Remote = Type.Object({
  slug_name: Type.String(),
  name: Type.String(),
  bundled: Type.Boolean(),
  takes_passwords: Type.Boolean({ description: 'Its forms depend on the setting allow_password_login' }),
  login_tab: Type.Optional(Type.String({ description: 'The label of the tab that its login form is on' })),
  folder: Type.String({ description: 'The content-hashed path of its files, without the base path' }),
  stylesheet: Type.Optional(Type.String({ description: 'Its path, without the base path' })),
  slots: Type.Array(SlotName),
  post_selector: Type.Optional(Type.String({ description: 'Its `post` slot is only for posts that hold a match' })),
  pages: Type.Array(PluginPage),
  views: Type.Array(Type.String(), { description: 'The slots and the paths of the pages that its server half fills' }),
  has_browser_half: Type.Boolean(),
  has_fields: Type.Boolean(),
  languages: Type.Array(Type.String()),
  translations_hash: Type.Optional(Type.String({ description: 'Changes with what others have translated of it' })),
  origins: Type.Array(Type.String()),
  settings: Type.Record(Type.String(), Type.Unknown(), { description: 'Those that are marked public' }),
});
export type Remote = Static<typeof Remote>;

const field = {
  name: Type.String(),
  type: OneOf(['input', 'textarea', 'checkbox', 'radio', 'select', 'upload', 'timezone', 'switch', 'button', 'legend']),
  title: Type.String(),
  description: Type.String(),
  required: Type.Boolean(),
  value: Type.Unknown(),
  options: Type.Optional(Type.Array(Type.Object({ label: Type.String(), value: Type.String() }))),
  ui_options: Type.Object({
    input_type: Type.Optional(OneOf(INPUT_TYPES)),
    placeholder: Type.Optional(Type.String()),
    picks: Type.Optional(Type.Literal('spaces', { description: 'The choices are those of `GET spaces`, by their id' })),
    min: Type.Optional(Type.Number()),
    max: Type.Optional(Type.Number()),
    step: Type.Optional(Type.Number()),
    text: Type.Optional(Type.String()),
    action: Type.Optional(
      Type.Object({
        url: Type.String(),
        method: Type.String(),
        on_complete: Type.Object({ toast_return_message: Type.Boolean(), refresh_form_config: Type.Boolean() }),
      }),
    ),
  }),
};

/** One field of a plugin's settings form. A list is a textarea, whose value can be saved as text or as an array. */
export const PluginField = Type.Object({
  ...field,
  item_fields: Type.Optional(Type.Array(Type.Object(field), { description: 'Of each group, in a list of groups' })),
});
export type PluginField = Static<typeof PluginField>;
