// The program of a plugin's process: it loads the server half, and carries calls both ways.
import { createRequire } from 'node:module';
import type { HookName, ServiceInput, ServiceName, ServiceResults } from '@askloom/sdk/contract';
import type { Host, ServerPlugin } from '@askloom/sdk/server';
import { Channel } from './channel';

export interface StartInput {
  file: string;
  dialect: Host['sql']['dialect'];
}

type Hook = (input: never, host: Host) => unknown;

const hooks = new Map<string, (input: unknown) => unknown>();

const channel = new Channel(
  (message) => process.send?.(message),
  (method, input) => (method === 'start' ? start(input as StartInput) : hooks.get(method)?.(input)),
);

function ask<Name extends ServiceName>(name: Name, input: ServiceInput<Name>): Promise<ServiceResults[Name]> {
  return channel.request(name, input) as Promise<ServiceResults[Name]>;
}

function hostFor({ dialect }: StartInput): Host {
  const logAt = (level: keyof Host['log']) => (message: unknown) =>
    void ask('log', { level, message: String(message) });
  return {
    log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    jobs: { enqueue: async (payload) => void (await ask('jobs.enqueue', { payload: payload ?? null })) },
    content: {
      getPosts: (ids) => ask('content.getPosts', { ids }),
      listPosts: (after, limit) => ask('content.listPosts', { after, limit }),
    },
    passwords: { verify: (email, password) => ask('passwords.verify', { email, password }) },
    sql: {
      dialect,
      read: <Row>(statement: ServiceInput<'sql.read'>) => ask('sql.read', statement) as Promise<Row[]>,
      write: async (statements) => void (await ask('sql.write', { statements })),
    },
  };
}

/** Returns the names of the hooks that the plugin has. */
async function start(input: StartInput): Promise<string[]> {
  const { default: plugin } = createRequire(input.file)(input.file) as { default?: ServerPlugin };
  if (!plugin) throw new Error('The server half must export the result of definePlugin() as its default');

  const host = hostFor(input);
  await plugin.start?.(host);

  const offered: Record<HookName, Hook | undefined> = {
    'render.parse': plugin.render?.parse,
    'render.transform': plugin.render?.transform,
    'search.query': plugin.search?.query,
    'connector.authenticate': plugin.connector?.authenticate,
    onEvents: plugin.onEvents,
    onJob: plugin.onJob,
  };
  for (const [name, hook] of Object.entries(offered)) {
    if (hook) hooks.set(name, (value) => hook(value as never, host));
  }
  return [...hooks.keys()];
}

process.on('message', (message) => channel.receive(message));
process.on('disconnect', () => process.exit());

// Ctrl-C and service managers signal the whole group, but the host needs its plugins to finish its requests.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
