import {
  CONTENT_CALLS,
  type Envelope,
  type PluginRoute,
  type RefusalReply,
  REPLY_KIND,
  type RouteCall,
  type RouteReply,
} from '@askloom/sdk/contract';
import { type Request, type Response, Router } from 'express';
import { Refusal } from '../kernel/errors';
import {
  type Api,
  type Caller,
  callerOf,
  CallQueues,
  ensureInScope,
  makeRoomFor,
  readBody,
  readWholeQuery,
  scopeFor,
  sendEnvelope,
  success,
  type Viewer,
  actorOf,
} from '../kernel/http';
import { newSecret } from '../kernel/secrets';
import { validatedByForeign } from '../kernel/validation';
import { readsRestricted, translateFor, type PluginFolder } from './plugin-folder';
import type { PluginHost } from './plugin-host';
import { PluginFailure, type Supervisor } from './process/supervisor';

/** These would reach beyond the one reply, or undo the site's own headers. */
const NOT_THE_PLUGINS =
  /^(set-cookie|content-security-policy|x-content-type-options|strict-transport-security|clear-site-data|content-length|content-encoding|transfer-encoding|connection)$/i;

/** More than of the site's own calls, since the site only waits for these. */
const AT_ONCE = 16;

interface Match extends PluginRoute {
  route: string;
  params: Record<string, string>;
}

/** The first of the manifest's routes that fits. */
function match({ manifest }: PluginFolder, method: string, parts: string[]): Match | undefined {
  for (const [route, declaration] of Object.entries(manifest.routes ?? {})) {
    const [verb, ...pattern] = route.split(/[ /]/);
    if (
      verb !== method ||
      pattern.length !== parts.length ||
      !pattern.every((part, at) => part.startsWith(':') || part === parts[at])
    )
      continue;
    const params = pattern.flatMap((part, at) =>
      part.startsWith(':') ? [[part.slice(1), parts[at]?.replaceAll('\0', '\uFFFD') ?? ''] as const] : [],
    );
    return { ...declaration, route, params: Object.fromEntries(params) };
  }
  return undefined;
}

function headersOf({ headers }: Request): RouteCall['headers'] {
  const open = Object.entries(headers).filter(
    ([name]) => !['authorization', 'proxy-authorization', 'cookie'].includes(name),
  );
  return Object.fromEntries(open.map(([name, value]) => [name, String(value)]));
}

function sendRaw(response: Response, { status, headers, body }: Extract<RouteReply, { body: string }>): void {
  makeRoomFor(response, Buffer.byteLength(body));
  const allowed = Object.entries(headers).filter(([name]) => !NOT_THE_PLUGINS.test(name));
  response.status(status).type('text').set('Cache-Control', 'no-store');
  for (const [name, value] of allowed) response.setHeader(name, value);
  response.end(body);
}

function refusalEnvelope({ status, field }: RefusalReply, msg: string): Envelope {
  return {
    code: status,
    reason: 'error.plugin.refused',
    msg,
    data: field ? [{ error_field: field, error_msg: msg }] : null,
  };
}

/** What an action button's route says may be the key of one of the plugin's texts. */
function translated(plugin: PluginFolder, route: string, data: unknown, language: string): unknown {
  const isAction = Object.values(plugin.manifest.settings?.properties ?? {}).some(
    (setting) => setting['x-action'] === route,
  );
  const message = isAction && (data as { message?: unknown } | null)?.message;
  return typeof message === 'string' ? { ...(data as object), message: translateFor(plugin, language, message) } : data;
}

function provideContentCalls(host: PluginHost, api: Api): void {
  const invoke = (name: string, caller: Caller, input?: object): Promise<Envelope> => {
    if (!Object.hasOwn(CONTENT_CALLS, name)) throw new Error(`"${name}" is not among the calls that plugins can make`);
    return api.invoke(name, caller, input);
  };

  host.services.provide('content.call', ({ name, input }, { plugin }) => {
    const forPlugin = { readsRestricted: readsRestricted(plugin) };
    return invoke(name, { token: '', language: '', ip: '', forPage: false, forPlugin }, input);
  });
  host.services.provide('caller.call', ({ name, input, handle }) => {
    const caller = host.callers.get(handle);
    if (!caller) throw new Error('The request that this call was made for has been answered');
    return invoke(name, caller, input);
  });
}

/** The plugins' own calls. The core checks access and input, so a handler sees only what its manifest allows. */
export function pluginRoutes(host: PluginHost, api: Api): Router {
  const { callers } = host;
  provideContentCalls(host, api);
  const queues = new CallQueues(AT_ONCE);

  const call = (
    supervisor: Supervisor,
    { route, params, input: schema }: Match,
    { given, viewer, caller, request }: { given: object; viewer: Viewer; caller: Caller; request: Request },
  ): Promise<RouteReply> => {
    const input = schema ? validatedByForeign(schema, given) : given;
    const handle = newSecret();
    callers.set(handle, caller);
    return supervisor
      .call(
        'route',
        { route, params, input, user: viewer ? actorOf(viewer) : null, handle, headers: headersOf(request) },
        { label: route },
      )
      .catch((error: unknown) => {
        if (!(error instanceof PluginFailure)) throw error;
        const message =
          viewer?.role === 'admin' ? { key: 'error.plugin.failed', values: { error: error.message } } : undefined;
        throw new Refusal('error.plugin.unavailable', { message });
      })
      .finally(() => callers.delete(handle));
  };

  const send = (response: Response, reply: RouteReply, plugin: PluginFolder, route: string, language: string): void => {
    if (reply[REPLY_KIND] === 'raw') return sendRaw(response, reply);
    if (reply[REPLY_KIND] === 'stream') throw new Refusal('error.plugin.unavailable');
    const envelope =
      reply[REPLY_KIND] === 'data'
        ? success(translated(plugin, route, reply.data, language), host.kernel.languages.translator(language))
        : refusalEnvelope(reply, translateFor(plugin, language, reply.message));
    sendEnvelope(response, envelope);
  };

  const answer = async (slug: string, parts: string[], request: Request, response: Response): Promise<void> => {
    const caller = callerOf(request);
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const locate = (): Match => {
      const plugin = host.active().find((state) => state.plugin.slug === slug)?.plugin;
      const found = plugin && match(plugin, method, parts);
      if (!found) throw new Refusal('base.not_found');
      return found;
    };

    const { route, access, read_only: isReadOnly = method === 'GET' } = locate();
    const { viewer } = await api.gate(access, caller);
    ensureInScope(viewer, scopeFor({ access }, isReadOnly));
    await queues.run(
      `${slug} ${route}`,
      { viewer, isAbandoned: caller.isAbandoned },
      () => (method === 'GET' ? readWholeQuery(request) : readBody(request, response)),
      async (given) => {
        await host.whenFree(slug);
        // From here to the call nothing waits, so the route and the process are those of one version.
        const found = locate();
        const supervisor = host.supervisorOf(slug);
        if (!supervisor || found.access !== access) throw new Refusal('error.plugin.unavailable');
        const reply = await call(supervisor, found, { given: given as object, viewer, caller, request });
        send(response, reply, supervisor.plugin, found.route, caller.language);
      },
    );
  };

  return Router().all('/answer/api/v1/plugins/:slug/*parts', (request, response) =>
    answer(request.params.slug, request.params.parts, request, response),
  );
}
