import assert from 'node:assert/strict';
import type { Envelope, Manifest } from '../contract';
import { envelopeOf } from './client';
import { ANY_SITE, type Check, type Checks } from './conformance-check';
import { makeUpInput } from './conformance-inputs';
import type { TestSite } from './site';

/** A stream need never end. */
const STREAM_MS = 1500;

/** Whether a request, such as `GET notes/7`, fits a route, such as `GET notes/:id`. */
function isMatch(route: string, request: string): boolean {
  const [pattern = [], parts = []] = [route, request].map((name) => name.split(/[ /]/));
  return pattern.length === parts.length && pattern.every((part, at) => part.startsWith(':') || part === parts[at]);
}

/** Fills a route's parameters with a word that no route has in its path. */
function requestFor(route: string, routes: string[]): string {
  let word = 'none';
  while (routes.some((other) => other.split(/[ /]/).includes(word))) word += '0';
  return route.replace(/:[\w.-]+/g, word);
}

/** Of a stream, only the start is read. One that is cut off shows among the plugin's failures. */
async function replyOf(response: Response): Promise<Envelope> {
  const chunks: Uint8Array[] = [];
  const sink = new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(chunk) });
  await response.body?.pipeTo(sink, { signal: AbortSignal.timeout(STREAM_MS) }).catch(() => undefined);
  return envelopeOf(response.status, Buffer.concat(chunks).toString());
}

async function assertHandled(site: TestSite, slug: string, request: string, input?: object): Promise<void> {
  const countCalls = async (): Promise<number> =>
    (await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug })).calls;
  const before = await countCalls();
  const { code, reason, msg, data } = await replyOf(await site.admin.fetchRoute(slug, request, input));
  const outcome = `${request} with ${JSON.stringify(input)} gave ${code}: ${msg} ${JSON.stringify(data)}`.slice(
    0,
    1000,
  );

  assert.ok(code < 500, `The handler failed. ${outcome}`);
  // Events and jobs are counted as calls too, so the count alone could hide a refused input.
  assert.ok(
    reason !== 'base.request_format_error' && (await countCalls()) > before,
    `The site answered, and the handler did not run. ${outcome}`,
  );
}

/** One check a route. Its name says so if the route's handler cannot be reached. */
export function routeChecks({ slug_name: slug, routes = {} }: Manifest, inputs: Record<string, object> = {}): Checks {
  const names = Object.keys(routes);
  const checks = Object.entries(routes).map(([route, { input: schema }]): [string, Check] => {
    const request = requestFor(route, names);
    const inputFor = (siteUrl: string): object | undefined => inputs[route] ?? makeUpInput(route, schema, siteUrl);
    const assertReachable = (): void => {
      const first = names.find((name) => isMatch(name, request));
      assert.ok(first === route, `${route} is never reached, because ${first} comes before it in the manifest`);
    };

    if (!inputFor(ANY_SITE)) {
      return [
        `declares ${route}, whose handler is not tried without the hint "inputs"`,
        async (site) => {
          assertReachable();
          const { code } = await site.admin.attemptRoute(slug, request, {});
          assert.ok(code === 400, `${request} without input gave ${code}`);
        },
      ];
    }
    return [
      `answers ${route} with its own handler`,
      async (site) => {
        assertReachable();
        await assertHandled(site, slug, request, inputFor(site.url));
      },
    ];
  });
  return Object.fromEntries(checks);
}
