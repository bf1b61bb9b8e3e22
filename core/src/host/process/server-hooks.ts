// A server half as the host calls it: one function for each hook.
import {
  type CommandCall,
  type GuardCall,
  type HookName,
  type Manifest,
  REPLY_KIND,
  type RouteCall,
  typesOf,
  type ViewCall,
} from '@askloom/sdk/contract';
import type { ContentCall, Host, ServerPlugin, StreamReply } from '@askloom/sdk/server';
import type { Streams } from './streams';

type Hook = (input: never, host: Host) => unknown;

export type ServerHooks = Record<HookName, Hook | undefined>;

const redirects = (manifest: Manifest): boolean => manifest.login_method === 'redirect';

const isOfType = (type: ReturnType<typeof typesOf>[number]) => (manifest: Manifest) => typesOf(manifest).includes(type);

/** What a manifest's types and keys oblige the server half to have. */
const OBLIGATIONS: [HookName, (manifest: Manifest) => unknown][] = [
  ['search.query', isOfType('search')],
  ['connector.authenticate', (manifest) => isOfType('connector')(manifest) && !redirects(manifest)],
  ['connector.providers', redirects],
  ['connector.begin', redirects],
  ['connector.finish', redirects],
  ['captcha.create', isOfType('captcha')],
  ['captcha.verify', isOfType('captcha')],
  ['reviewer.review', isOfType('reviewer')],
  ['storage.put', isOfType('storage')],
  ['storage.get', isOfType('storage')],
  ['onEvents', ({ events }) => events?.length],
  ['onSchedule', ({ schedules }) => schedules],
];

/** Throws unless the manifest and the server half agree. A handler that the manifest lacks would silently never run. */
export function ensureAgreement(manifest: Manifest, plugin: ServerPlugin, hooks: ServerHooks): void {
  const { routes = {}, guards = [], commands = {}, views = {} } = manifest;
  const [missing] = [
    ...OBLIGATIONS.filter(([hook, obliges]) => obliges(manifest) && !hooks[hook]).map(([hook]) => hook),
    ...Object.keys(routes).filter((name) => !plugin.routes?.[name]),
    ...guards.filter((action) => !plugin.guards?.[action]),
    ...Object.keys(commands).filter((name) => !commands[name]?.dialog && !plugin.commands?.[name]),
    ...Object.keys(views).filter((name) => !plugin.views?.[name]),
  ];
  if (missing) throw new Error(`The server half has no "${missing}", which its manifest needs`);

  const declared: Record<string, string[]> = { guards, commands: Object.keys(commands), views: Object.keys(views) };
  for (const key of ['guards', 'commands', 'views'] as const) {
    const extra = Object.keys(plugin[key] ?? {}).find((name) => !declared[key]?.includes(name));
    if (extra) throw new Error(`The server half has "${extra}", which is not among the ${key} in plugin.json`);
  }
}

export function hooksOf(plugin: ServerPlugin, callAs: (handle: string) => ContentCall, streams: Streams): ServerHooks {
  const { captcha, connector = {}, onSettings, routes, guards, fields, commands, views } = plugin;

  const route = async ({ route: name, handle, ...request }: RouteCall, host: Host): Promise<unknown> => {
    const result = await routes?.[name]?.({ ...request, call: callAs(handle) }, host);
    if (!(result instanceof Object && REPLY_KIND in result)) return { [REPLY_KIND]: 'data', data: result };
    const { chunks, ...reply } = result as Partial<StreamReply>;
    return chunks ? { ...reply, id: streams.add(chunks) } : reply;
  };
  const command = ({ name, handle, ...request }: CommandCall, host: Host): unknown => {
    const run = commands?.[name];
    if (!run) throw new Error(`The server half has no command "${name}"`);
    return run({ ...request, call: callAs(handle) }, host);
  };
  const view = async ({ name, ...request }: ViewCall, host: Host): Promise<unknown> => {
    const result = await views?.[name]?.({ ...request, t: await host.translator(request.language) }, host);
    const isBare = typeof result === 'string' || (result instanceof Object && 'toJSON' in result);
    return isBare ? { html: result } : result;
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
    guard: guards && (({ action, request }: GuardCall, host) => guards[action]?.(request as never, host)),
    fields: fields && ((_, host) => fields(host)),
    command,
    view,
    route,
    'stream.next': (id: number) => streams.next(id),
    'stream.cancel': (id: number) => streams.cancel(id),
    checkSettings: plugin.checkSettings,
    onSettings: onSettings && ((_, host) => onSettings(host)),
    onSchedule: plugin.onSchedule,
    onEvents: plugin.onEvents,
    onJob: plugin.onJob,
  };
}
