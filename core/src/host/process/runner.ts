// The program of a plugin's process: it loads the server half, and carries calls both ways.
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import {
  REPLY_KIND,
  type HookName,
  type Manifest,
  type RouteCall,
  type SettingValues,
  type Statement,
} from '@askloom/sdk/contract';
import type { Host, ServerPlugin } from '@askloom/sdk/server';
import type { SqliteGuest } from '../../kernel/sqlite-guest';
import { startWatchdog, WATCHED_FROM_OUTSIDE } from '../../kernel/watchdog';
import { Channel } from './channel';
import { contentCall, hostProxy } from './host-proxy';
import { PIPE_FD } from './pipe';

export interface LoadInput {
  file: string;
  manifest: Manifest;
  dialect: Host['sql']['dialect'];
  /** SQLite's. */
  databaseFile?: string;
  settings: SettingValues;
}

export interface MigrateInput {
  from: number;
  to: number;
  stored: SettingValues;
}

type Hook = (input: never, host: Host) => unknown;

const redirects = (manifest: Manifest): boolean => manifest.login_method === 'redirect';

/** What a manifest's types and keys oblige the server half to have. */
const OBLIGATIONS: [HookName, (manifest: Manifest) => unknown][] = [
  ['search.query', ({ type }) => type.includes('search')],
  ['connector.authenticate', (manifest) => manifest.type.includes('connector') && !redirects(manifest)],
  ['connector.providers', redirects],
  ['connector.begin', redirects],
  ['connector.finish', redirects],
  ['captcha.create', ({ type }) => type.includes('captcha')],
  ['captcha.verify', ({ type }) => type.includes('captcha')],
  ['reviewer.review', ({ type }) => type.includes('reviewer')],
  ['storage.put', ({ type }) => type.includes('storage')],
  ['storage.get', ({ type }) => type.includes('storage')],
  ['onEvents', ({ events }) => events?.length],
  ['onSchedule', ({ schedules }) => schedules],
];

const methods = new Map<string, (input: never) => unknown>([
  ['load', load],
  ['isIdle', isIdle],
]);

const pipe = new Socket({ fd: PIPE_FD });
const channel = new Channel('plugin', pipe, (method, input) => methods.get(method)?.(input as never));

/** Whether nothing would be cut short by its end: it has no timer, socket or child, and awaits nothing from the host. */
function isIdle(): boolean {
  return channel.isIdle && process.getActiveResourcesInfo().every((kind) => kind === 'PipeWrap');
}

function hooksOf(plugin: ServerPlugin): Record<HookName, Hook | undefined> {
  const { captcha, connector = {}, onSettings, routes } = plugin;
  const route = async ({ route: name, handle, ...request }: RouteCall, host: Host): Promise<unknown> => {
    const call = contentCall((siteCall) => channel.request('caller.call', { ...siteCall, handle }));
    const result = await routes?.[name]?.({ ...request, call }, host);
    return result instanceof Object && REPLY_KIND in result ? result : { [REPLY_KIND]: 'data', data: result };
  };
  return {
    'render.prepare': plugin.render?.prepare,
    'render.parse': plugin.render?.parse,
    'render.transform': plugin.render?.transform,
    'search.query': plugin.search?.query,
    'search.missing': plugin.search?.missing,
    'connector.authenticate': connector.authenticate,
    'connector.providers': connector.providers && ((_, host) => connector.providers?.(host)),
    'connector.begin': connector.begin,
    'connector.finish': connector.finish,
    'connector.profile': connector.profile,
    'editor.tools': plugin.editor?.tools,
    'captcha.create': captcha && ((_, host) => captcha.create(host)),
    'captcha.verify': captcha?.verify,
    'reviewer.review': plugin.reviewer?.review,
    'storage.put': plugin.storage?.put,
    'storage.get': plugin.storage?.get,
    route,
    checkSettings: plugin.checkSettings,
    onSettings: onSettings && ((_, host) => onSettings(host)),
    onSchedule: plugin.onSchedule,
    onEvents: plugin.onEvents,
    onJob: plugin.onJob,
  };
}

/** SQLite runs in this process, where it takes none of the site's threads or memory. It is loaded when first needed. */
function offerSqlite(file: string): () => Promise<SqliteGuest> {
  let loading: Promise<SqliteGuest> | undefined;
  const guest = (): Promise<SqliteGuest> =>
    (loading ??= import('../../kernel/sqlite-guest.js').then((loaded) => new loaded.SqliteGuest(file)));
  methods.set('sqlite.dataVersion', async () => (await guest()).dataVersion());
  methods.set('sqlite.write', async (statements: Required<Statement>[]) => (await guest()).write(statements));
  return guest;
}

/** Returns the names of the hooks that the plugin has. */
function load({ file, manifest, dialect, databaseFile, settings }: LoadInput): string[] {
  const { default: plugin } = createRequire(file)(file) as { default?: ServerPlugin };
  if (!plugin) throw new Error('The server half must export the result of definePlugin() as its default');

  const hooks = hooksOf(plugin);
  const [missing] = [
    ...OBLIGATIONS.filter(([hook, obliges]) => obliges(manifest) && !hooks[hook]).map(([hook]) => hook),
    ...Object.keys(manifest.routes ?? {}).filter((name) => !plugin.routes?.[name]),
  ];
  if (missing) throw new Error(`The server half has no "${missing}", which its manifest needs`);

  const guest = databaseFile && manifest.permissions?.includes('sql') ? offerSqlite(databaseFile) : undefined;
  const seesRestricted = manifest.permissions?.includes('restricted') ?? false;
  const host = hostProxy(channel, { dialect, guest, seesRestricted }, () => settings);
  methods.set('configure', (changed: SettingValues) => void (settings = changed));
  methods.set('start', () => plugin.start?.(host));
  methods.set('migrate', async ({ from, to, stored }: MigrateInput) => {
    for (let number = from + 1; number <= to; number += 1) {
      const migration = plugin.migrations?.[number];
      if (!migration) throw new Error(`The server half has no migration ${number}`);
      await migration(host, stored);
    }
    return stored;
  });

  const offered = Object.entries(hooks).flatMap(([name, hook]) => (hook ? [{ name, hook }] : []));
  for (const { name, hook } of offered) methods.set(name, (input) => hook(input, host));
  return offered.map(({ name }) => name);
}

// It has had its effect, and a plugin's environment is empty.
delete process.env.MALLOC_ARENA_MAX;
if (!WATCHED_FROM_OUTSIDE) startWatchdog();
for (const event of ['end', 'error']) pipe.on(event, () => process.exit());

// Ctrl-C and service managers signal the whole group, but the host needs its plugins to finish its requests.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
