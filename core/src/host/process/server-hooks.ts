// A server half as the host calls it: one function for each hook.
import {
  type CommandCall,
  type GuardCall,
  type HookName,
  REPLY_KIND,
  type RouteCall,
  type ViewCall,
} from '@askloom/sdk/contract';
import type { ContentCall, Host, ServerPlugin, StreamReply } from '@askloom/sdk/server';
import type { Streams } from './streams';

type Hook = (input: never, host: Host) => unknown;

export type ServerHooks = Record<HookName, Hook | undefined>;

/** Many frameworks have refusals thrown, so authors will. */
export async function orThrownReply(run: () => unknown): Promise<unknown> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof Object && REPLY_KIND in error) return error;
    throw error;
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
    'search.rank': plugin.search?.rank,
    'search.mark': plugin.search?.mark,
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
    'storage.delete': plugin.storage?.delete,
    'privacy.exportMember': plugin.privacy?.exportMember,
    'privacy.eraseMember': plugin.privacy?.eraseMember,
    'privacy.mergeMember': plugin.privacy?.mergeMember,
    'privacy.erasePosts': plugin.privacy?.erasePosts,
    'privacy.eraseText': plugin.privacy?.eraseText,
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
    onJob: plugin.onJob ?? (() => console.warn('A job was dropped, since the server half has no onJob')),
  };
}
