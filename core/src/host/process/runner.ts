// The program of a plugin's process: it loads the server half, and carries calls both ways.
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import type { Manifest, SettingValues, Statement } from '@askloom/sdk/contract';
import type { ContentCall, Host, ServerPlugin } from '@askloom/sdk/server';
import type { SqliteGuest } from '../../kernel/sqlite-guest';
import { startWatchdog, WATCHED_FROM_OUTSIDE } from '../../kernel/watchdog';
import { ensureAgreement } from './agreement';
import { Channel } from './channel';
import { contentCall, hostProxy } from './host-proxy';
import { PIPE_FD } from './pipe';
import { hooksOf, orThrownReply } from './server-hooks';
import { Streams } from './streams';

export interface LoadInput {
  file: string;
  manifest: Manifest;
  dialect: Host['sql']['dialect'];
  /** SQLite's. */
  databaseFile?: string;
  settings: SettingValues;
  /** By how much the site's clock is ahead of the system's. */
  clockOffsetMs: number;
}

export interface MigrateInput {
  from: number;
  to: number;
  stored: SettingValues;
}

const methods = new Map<string, (input: never) => unknown>([
  ['load', load],
  ['isIdle', isIdle],
]);

const streams = new Streams();
const pipe = new Socket({ fd: PIPE_FD });
const channel = new Channel('plugin', pipe, (method, input) => methods.get(method)?.(input as never));

/** Whether nothing would be cut short by its end: it has no timer, socket or child, and awaits nothing from the host. */
function isIdle(): boolean {
  return channel.isIdle && streams.isIdle && process.getActiveResourcesInfo().every((kind) => kind === 'PipeWrap');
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
function load({ file, manifest, dialect, databaseFile, settings, clockOffsetMs }: LoadInput): string[] {
  const { default: plugin } = createRequire(file)(file) as { default?: ServerPlugin };
  if (!plugin) throw new Error('The server half must export the result of definePlugin() as its default');

  const callAs = (handle: string): ContentCall =>
    contentCall((call) => channel.request('caller.call', { ...call, handle }));
  const hooks = hooksOf(plugin, callAs, streams);
  ensureAgreement(manifest, plugin, hooks);

  const guest = databaseFile && manifest.permissions?.includes('sql') ? offerSqlite(databaseFile) : undefined;
  const seesRestricted = manifest.permissions?.includes('restricted') ?? false;
  const host = hostProxy(
    channel,
    { dialect, guest, seesRestricted },
    () => settings,
    () => Date.now() + clockOffsetMs,
  );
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
  for (const { name, hook } of offered) methods.set(name, (input) => orThrownReply(() => hook(input, host)));
  return offered.map(({ name }) => name);
}

// It has had its effect, and a plugin's environment is empty.
delete process.env.MALLOC_ARENA_MAX;
if (!WATCHED_FROM_OUTSIDE) startWatchdog();
for (const event of ['end', 'error']) pipe.on(event, () => process.exit());

// Ctrl-C and service managers signal the whole group, but the host needs its plugins to finish its requests.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
