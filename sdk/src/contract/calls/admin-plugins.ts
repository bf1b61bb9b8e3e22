import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { GuardPolicy } from '../plugin/guards';
import { ARCHIVE_LIMITS } from '../plugin/layout';
import {
  CatalogueEntry,
  InstalledPlugin,
  PluginActivity,
  PluginField,
  PluginName,
  PluginQuotas,
} from '../shapes/plugins';
import { TextUpTo } from '../shapes/primitives';
import { PluginConfigInput, PluginConfigQuery } from './plugins';

const access = 'admin';

const accept = Type.Optional(
  Type.String({
    maxLength: 5000,
    description: 'The further permissions and origins that are granted, separated by commas',
  }),
);

export const adminPluginCalls = defineCalls({
  'GET admin/plugins': {
    summary: 'The installed plugins, in their order',
    access,
    input: Type.Object({
      status: Type.Optional(TextUpTo(100)),
      have_config: Type.Optional(Type.Boolean()),
      with_settings: Type.Optional(Type.Boolean()),
    }),
    reply: Type.Array(InstalledPlugin),
  },
  'GET admin/plugin/activity': {
    summary: "A plugin's calls and recent log, on this node",
    access,
    input: Type.Object(PluginName),
    reply: PluginActivity,
  },
  'GET admin/plugin/quotas': {
    summary: 'How much a plugin may store, and how much it does',
    access,
    input: Type.Object(PluginName),
    reply: Type.Object({
      quotas: PluginQuotas,
      used: Type.Object({ documents: Type.Integer(), jobs: Type.Integer(), megabytes: Type.Number() }),
    }),
  },
  'PUT admin/plugin/quotas': {
    summary: 'Set how much a plugin may store; nothing is deleted to fit',
    access,
    input: Type.Object({ ...PluginName, ...PluginQuotas.properties }),
  },
  'PUT admin/plugin/guards': {
    summary: "Set how long a plugin's guards are waited for, and what happens when one fails",
    access,
    input: Type.Object({ ...PluginName, ...GuardPolicy.properties }),
  },
  'PUT admin/plugin/status': {
    summary: 'Enable a plugin, which grants its permissions, or disable it',
    access,
    input: Type.Object({ ...PluginName, enabled: Type.Optional(Type.Boolean()) }),
  },
  'PUT admin/plugin/order': {
    summary: 'Put these plugins first, in this order',
    access,
    input: Type.Object({ slug_names: Type.Array(TextUpTo(100), { maxItems: 1000, uniqueItems: true }) }),
  },
  'GET admin/plugin/config': {
    summary: "A plugin's settings; empty for an unknown one",
    access,
    input: PluginConfigQuery,
    reply: Type.Object({
      name: Type.String(),
      slug_name: Type.String(),
      description: Type.String(),
      version: Type.String(),
      config_fields: Type.Array(PluginField),
    }),
  },
  'PUT admin/plugin/config': {
    summary: "Change a plugin's settings; one that is left out keeps its value",
    access,
    input: PluginConfigInput,
  },
  'POST admin/plugin/install': {
    summary:
      'Install or upgrade a plugin from a file, an address or the catalogue; needs a login of the last 15 minutes',
    access,
    scope: 'none',
    upload: { maxBytes: ARCHIVE_LIMITS.bytes },
    input: Type.Object({
      url: Type.Optional(TextUpTo(2000)),
      slug_name: Type.Optional(Type.String({ maxLength: 100, description: 'Of an entry in the catalogue' })),
      sha256: Type.Optional(TextUpTo(200)),
      accept,
    }),
    reply: InstalledPlugin,
  },
  'POST admin/plugin/rollback': {
    summary: 'Return to the version before the last upgrade',
    access,
    scope: 'none',
    input: Type.Object({ ...PluginName, accept }),
  },
  'DELETE admin/plugin': {
    summary: 'Remove a plugin; its settings and collections stay unless purged',
    access,
    input: Type.Object({ ...PluginName, purge: Type.Optional(Type.Boolean()) }),
  },
  'GET admin/plugin/catalogue': {
    summary: 'The plugins on offer',
    access,
    reply: Type.Object({
      url: Type.String({ description: 'Empty for the examples that come with Askloom' }),
      can_install: Type.Boolean({ description: 'False when the operator has switched installing off' }),
      error: Type.String({ description: 'Why the catalogue could not be read, or ""' }),
      plugins: Type.Array(
        Type.Object({ ...Type.Omit(CatalogueEntry, ['translations']).properties, runs_here: Type.Boolean() }),
      ),
    }),
  },
  'PUT admin/plugin/catalogue': {
    summary: 'Change the address of the catalogue',
    access,
    scope: 'none',
    input: Type.Object({ url: TextUpTo(2000) }),
  },
});
