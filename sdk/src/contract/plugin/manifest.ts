import { Type, type Static } from '@sinclair/typebox';
import { EVENT_NAMES } from '../events';
import { LANGUAGE_CODE } from '../language';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';
import { CommandDefinition } from './commands';
import { FieldDefinitions } from './fields';
import { ImporterDefinition } from './importers';
import { RoleDefinition, RoleName } from './roles';
import { GUARD_ACTIONS, GuardPolicy } from './guards';
import { SettingsSchema } from './settings-schema';
import { PLUGIN_CATEGORIES, PLUGIN_TYPES } from './types';
import { ViewDefinition } from './views';

export const PluginType = OneOf(PLUGIN_TYPES);
export type PluginType = Static<typeof PluginType>;

export const PluginCategory = OneOf(PLUGIN_CATEGORIES, "Its group in the admin's list of plugins");
export type PluginCategory = Static<typeof PluginCategory>;

/** The places in the interface that a plugin's browser half can fill. */
export const SlotName = OneOf([
  'header',
  'side-nav',
  'sidebar',
  'footer',
  'home',
  'ask-form',
  'ask-sidebar',
  'ask-form-end',
  'question',
  'question-row',
  'answer',
  'post',
  'profile',
  'tag',
  'space',
  'search',
  'dashboard',
  'admin',
  'captcha',
  'editor-dialog',
  'login',
  'sign-up',
  'account-recovery',
  'password-reset',
]);
export type SlotName = Static<typeof SlotName>;

export const Permission = OneOf([
  'bot',
  'caller',
  'content',
  'groups',
  'guard',
  'http',
  'members',
  'moderate',
  'network',
  'notify',
  'passwords',
  'provisioning',
  'reputation',
  'restricted',
  'sql',
  'storage',
]);
export type Permission = Static<typeof Permission>;

const closed = { additionalProperties: false };

const Name = Type.String({ pattern: '^[a-zA-Z][\\w-]{0,59}$' });

export const Slug = Type.String({ pattern: '^[a-z][a-z0-9]*([-_][a-z0-9]+)*$', minLength: 2, maxLength: 60 });

/** A button in the editor's toolbar. */
export const EditorTool = Type.Object(
  {
    name: Name,
    label: Text({ min: 1, max: 100 }),
    /** Stands for the label on the toolbar, among the icons. */
    symbol: Type.Optional(Text({ min: 1, max: 4 })),
    shortcut: Type.Optional(Type.String({ pattern: '^[a-z0-9]$', description: 'Pressed with Ctrl or ⌘, and Alt' })),
    /** What goes around the selection. A tool without either opens the plugin's `editor-dialog`. */
    before: Type.Optional(TextUpTo(10_000)),
    after: Type.Optional(TextUpTo(10_000)),
  },
  closed,
);
export type EditorTool = Static<typeof EditorTool>;

export const PluginPage = Type.Object(
  {
    path: Type.String({
      pattern: '^(/[a-z0-9][a-z0-9-]*)+$',
      maxLength: 100,
      description: 'Covers the paths below it too',
    }),
    title: Text({ min: 1, max: 100 }),
    menu: Type.Optional(Type.Boolean({ description: 'Links to it from the side navigation' })),
    icon: Type.Optional(
      Type.String({
        pattern: '^[Mm][MmZzLlHhVvCcSsQqTtAa0-9 ,.-]+$',
        maxLength: 1000,
        description: 'For that link: SVG path data, drawn as a line in a square of 24 by 24',
      }),
    ),
    access: Type.Optional(OneOf(['activated', 'staff', 'admin'])),
    setting: Type.Optional(Type.String({ description: 'The page exists only while this boolean setting is on' })),
  },
  closed,
);
export type PluginPage = Static<typeof PluginPage>;

const PluginRoute = Type.Object(
  {
    access: OneOf(['public', 'optional', 'login', 'activated', 'staff', 'admin']),
    read_only: Type.Optional(
      Type.Boolean({ description: 'Whether a read token may call it; by default, if it is a GET' }),
    ),
    input: Type.Optional(Type.Object({ type: Type.Literal('object') }, { description: 'A JSON Schema' })),
    needs_login: Type.Optional(
      Type.Boolean({ description: 'No API token may call it, since it gives a way in that would outlast the token' }),
    ),
    authorization: Type.Optional(
      Type.Boolean({ description: "It gets the Authorization header, unless that holds a member's token" }),
    ),
    callback_title: Type.Optional(
      Type.String({ maxLength: 100, description: "Lists it with a connector's callback addresses, for each provider" }),
    ),
    raw_body: Type.Optional(
      Type.Boolean({ description: 'It takes a body of any type, and also gets it as it was sent' }),
    ),
  },
  closed,
);
export type PluginRoute = Static<typeof PluginRoute>;

/** Another form of a page, such as its feed, which the page links to in its head. */
export const Alternate = Type.Object(
  {
    on: OneOf(
      ['site', 'space', 'tag', 'user', 'question'],
      'Every page, or the page of one open space, tag, member or question',
    ),
    path: Type.String({
      pattern: '^[\\w./{}-]+$',
      maxLength: 200,
      description: "Under the plugin's routes. {} stands for the slug, username or id",
    }),
    type: Text({ min: 1, max: 100 }),
    title: Text({ min: 1, max: 100 }),
  },
  closed,
);
export type Alternate = Static<typeof Alternate>;

const RouteName = Type.String({ pattern: '^(GET|POST|PUT|PATCH|DELETE) :?[\\w.-]+(/:?[\\w.-]+)*$' });

/** A plugin's `plugin.json`. It is data, and is checked before any of the plugin's code runs. */
export const Manifest = Type.Object(
  {
    slug_name: Slug,
    name: Text({ min: 1, max: 100 }),
    description: TextUpTo(500),
    version: Type.String({ maxLength: 100, description: 'A semantic version' }),
    sdk: Type.String({ maxLength: 100, description: 'The range of SDK versions that it runs on' }),
    type: Type.Optional(Type.Union([PluginType, Type.Array(PluginType, { minItems: 1, uniqueItems: true })])),
    category: Type.Optional(PluginCategory),
    link: Type.Optional(Type.String({ pattern: '^https?://', maxLength: 500 })),

    permissions: Type.Optional(Type.Array(Permission, { uniqueItems: true })),
    origins: Type.Optional(
      Type.Array(Type.String({ pattern: '^(https?|wss?)://[a-z0-9.-]+(:\\d+)?$' }), { maxItems: 20 }),
    ),
    settings: Type.Optional(SettingsSchema),
    user_settings: Type.Optional(SettingsSchema),
    collections: Type.Optional(
      Type.Record(
        Name,
        Type.Object({ indexes: Type.Optional(Type.Array(Name, { maxItems: 10, uniqueItems: true })) }, closed),
        closed,
      ),
    ),
    data_version: Type.Optional(
      Type.Integer({ minimum: 0, maximum: 10_000, description: 'The number of its last migration' }),
    ),

    routes: Type.Optional(Type.Record(RouteName, PluginRoute, closed)),
    events: Type.Optional(Type.Array(OneOf(EVENT_NAMES), { uniqueItems: true })),
    events_at_once: Type.Optional(
      Type.Integer({ minimum: 1, maximum: 500, description: 'The most in a batch; 100 by default' }),
    ),
    schedules: Type.Optional(
      Type.Record(Name, Type.Object({ minutes: Type.Integer({ minimum: 1, maximum: 525_600 }) }, closed), closed),
    ),

    guards: Type.Optional(Type.Array(OneOf(GUARD_ACTIONS), { uniqueItems: true })),
    guard_policy: Type.Optional(Type.Partial(GuardPolicy, { ...closed, description: 'Until an admin changes it' })),
    fields: Type.Optional(FieldDefinitions),
    roles: Type.Optional(Type.Record(RoleName, RoleDefinition, { ...closed, maxProperties: 10 })),
    importer: Type.Optional(ImporterDefinition),
    commands: Type.Optional(Type.Record(Name, CommandDefinition, { ...closed, maxProperties: 20 })),
    views: Type.Optional(
      Type.Record(Type.String(), ViewDefinition, { description: "By the name of a slot, or one of its pages' paths" }),
    ),

    slots: Type.Optional(Type.Array(SlotName, { uniqueItems: true })),
    post_selector: Type.Optional(
      Type.String({ minLength: 1, maxLength: 200, description: 'Its `post` slot is only for posts that hold a match' }),
    ),
    styles: Type.Optional(
      Type.Boolean({ description: 'It has a stylesheet, which every page links in its first HTML' }),
    ),
    languages: Type.Optional(
      Type.Array(Type.String({ pattern: `^${LANGUAGE_CODE}$` }), {
        maxItems: 50,
        uniqueItems: true,
        description: 'It translates the site or other plugins into these, in files such as languages/it_IT.json',
      }),
    ),
    pages: Type.Optional(Type.Array(PluginPage, { maxItems: 20 })),
    alternates: Type.Optional(Type.Array(Alternate, { maxItems: 20 })),
    editor_tools: Type.Optional(Type.Array(EditorTool, { maxItems: 50 })),
    transform_if: Type.Optional(
      Type.String({ minLength: 1, maxLength: 200, description: 'Its `transform` is only for HTML that contains this' }),
    ),
    classes: Type.Optional(Type.Array(Type.String({ pattern: '^[a-z][a-z0-9-]{2,40}\\*?$' }), { maxItems: 50 })),
    login_method: Type.Optional(
      OneOf(['password', 'credentials', 'redirect'], 'How a connector works; credentials by default'),
    ),
    user_center: Type.Optional(
      Type.Boolean({ description: "False if none of a connector's providers can be the user center" }),
    ),
    login_tab: Type.Optional(
      Type.String({ description: "Puts a connector's form on a tab of its own, which this text setting labels" }),
    ),
    search_by: Type.Optional(
      OneOf(['words', 'meaning'], 'One search by words is active, the default; those by meaning work beside it'),
    ),

    bundled: Type.Optional(
      Type.Object(
        {
          enabled: Type.Optional(Type.Boolean({ description: 'On for a new site' })),
          standby: Type.Optional(Type.Boolean({ description: 'Runs while disabled, to stand in for its type' })),
        },
        { ...closed, description: 'Read only for the plugins that ship with Askloom' },
      ),
    ),
  },
  closed,
);
export type Manifest = Static<typeof Manifest>;
