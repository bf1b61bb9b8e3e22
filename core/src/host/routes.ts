import { LANGUAGE_CODE, type PluginRoute, REPLY_KIND, type RouteCall, type RouteReply } from '@askloom/sdk/contract';
import { type Request, type Response, Router } from 'express';
import { Refusal } from '../kernel/errors';
import { actorOf, type Api, callerOf, CallQueues, ensureInScope, scopeFor, type Viewer } from '../kernel/http';
import { DEFAULT_LANGUAGE } from '../kernel/languages';
import { newSecret } from '../kernel/secrets';
import { validatedByForeign } from '../kernel/validation';
import { provideContentCalls } from './content-calls';
import type { PluginFolder } from './plugin-folder';
import type { PluginHost } from './plugin-host';
import type { Supervisor } from './process/supervisor';
import { refuseFailure } from './refuse-failure';
import { readRouteInput, type RouteInput } from './route-input';
import { sendReply } from './route-replies';
import type { RouteStream } from './route-streams';

/** More than of the site's own calls, since the site only waits for these. */
const AT_ONCE = 16;

/** A header may hold anything, and `Intl` throws at what is no language. */
const WHOLE_CODE = new RegExp(`^${LANGUAGE_CODE}$`);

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

function headersOf({ headers }: Request, withAuthorization: boolean): RouteCall['headers'] {
  const closed = ['proxy-authorization', 'cookie', ...(withAuthorization ? [] : ['authorization'])];
  const open = Object.entries(headers).filter(([name]) => !closed.includes(name));
  return Object.fromEntries(open.map(([name, value]) => [name, String(value)]));
}

function callRoute(
  supervisor: Supervisor,
  { route, params, input: schema, raw_body: keepsRaw, authorization = false }: Match,
  { input: given, rawBody }: RouteInput,
  {
    viewer,
    request,
    ...call
  }: { viewer: Viewer; request: Request } & Pick<RouteCall, 'handle' | 'receivedAt' | 'language'>,
): Promise<RouteReply> {
  const input = schema ? validatedByForeign(schema, given) : given;
  const user = viewer ? actorOf(viewer) : null;
  const rawQuery = (keepsRaw && request.url.replace(/^[^?]*\??/, '')) || undefined;
  const headers = headersOf(request, authorization && !viewer);
  return supervisor
    .call('route', { route, params, input, rawBody, rawQuery, user, ...call, headers }, { label: route })
    .catch((error: unknown) => refuseFailure(error, viewer));
}

/** The plugins' own calls. The core checks access and input, so a handler sees only what its manifest allows. */
export function pluginRoutes(host: PluginHost, api: Api): Router {
  provideContentCalls(host, api);
  const queues = new CallQueues(AT_ONCE);

  const answer = async (slug: string, parts: string[], request: Request, response: Response): Promise<void> => {
    // The machine's time, which a plugin's process shares, whatever a test has made of the site's clock.
    const receivedAt = new Date().getTime();
    const caller = callerOf(request);
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const locate = (): Match => {
      const plugin = host.active().find((state) => state.plugin.slug === slug)?.plugin;
      const found = plugin && match(plugin, method, parts);
      if (!found) throw new Refusal('base.not_found');
      return found;
    };

    const declared = locate();
    const { route, access, read_only: isReadOnly = method === 'GET' } = declared;
    const { viewer } = await api.gate(access, caller);
    ensureInScope(viewer, scopeFor({ access, scope: declared.needs_login ? 'none' : undefined }, isReadOnly));

    const handle = newSecret();
    const inTurn = async (given: RouteInput): Promise<RouteStream | undefined> => {
      await host.whenFree(slug);
      // From here to the call nothing waits, so the route and the process are those of one version.
      const found = locate();
      const supervisor = host.supervisorOf(slug);
      if (!supervisor || found.access !== access || found.raw_body !== declared.raw_body)
        throw new Refusal('error.plugin.unavailable');
      host.callers.set(handle, caller);
      const { language } = caller;
      const reply = await callRoute(supervisor, found, given, {
        viewer,
        handle,
        request,
        receivedAt,
        language: WHOLE_CODE.test(language) ? language : DEFAULT_LANGUAGE,
      });
      if (reply[REPLY_KIND] === 'stream')
        return { supervisor, route: found.route, head: reply, caller: viewer?.id ?? caller.ip };
      const t = host.kernel.languages.translator(language);
      sendReply(response, reply, { plugin: supervisor.plugin, route: found.route, language, t });
      return undefined;
    };

    try {
      const read = (): Promise<RouteInput> => readRouteInput(request, response, declared);
      const stream = await queues.run(`${slug} ${route}`, { viewer, isAbandoned: caller.isAbandoned }, read, inTurn);
      // It may last for minutes, so it keeps no place in the queue.
      if (stream) await host.streams.send(stream, response);
    } finally {
      host.callers.delete(handle);
    }
  };

  return Router().all('/answer/api/v1/plugins/:slug/*parts', (request, response) =>
    answer(request.params.slug, request.params.parts, request, response),
  );
}
