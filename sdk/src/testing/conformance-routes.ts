import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import { makeUpInput } from './conformance-inputs';
import type { TestSite } from './site';

type Check = (site: TestSite) => Promise<void>;

/** The checks are named before there is a site. This stands for its address until then. */
const ANY_SITE = 'http://127.0.0.1:20000';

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

async function assertHandled(site: TestSite, slug: string, request: string, input?: object): Promise<void> {
  const countCalls = async (): Promise<number> =>
    (await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug })).calls;
  const before = await countCalls();
  const { code, reason, msg, data } = await site.admin.attemptRoute(slug, request, input);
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
export function routeChecks(
  { slug_name: slug, routes = {} }: Manifest,
  inputs: Record<string, object> = {},
): Record<string, Check> {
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
