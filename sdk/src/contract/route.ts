import type { Method } from './call';

export interface Route {
  method: Method;
  /** Starts with a slash, and leaves out the site's base path. */
  path: string;
}

/** Expands a call's name: `GET tag` is under the member API, `GET admin/roles` under the admin API. */
export function routeOf(name: string): Route {
  const [method, path] = name.split(' ') as [Method, string];
  if (path.startsWith('installation/')) return { method, path: `/${path}` };
  if (path.startsWith('admin/')) return { method, path: `/answer/admin/api/${path.slice('admin/'.length)}` };
  return { method, path: `/answer/api/v1/${path}` };
}

/** Puts a call's input where its method carries it: in the address of a GET, otherwise in a JSON body. */
export function requestOf(name: string, input?: object): Route & { body?: string } {
  const { method, path } = routeOf(name);
  if (!input) return { method, path };
  if (method !== 'GET') return { method, path, body: JSON.stringify(input) };

  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  // A call takes a list as a repeated key. A plugin's route gets one text for each key.
  const listOf = (value: unknown): unknown[] => (name.includes(' plugins/') ? [value] : [value].flat());
  const pairs = given.flatMap(([key, value]) => listOf(value).map((item): [string, string] => [key, String(item)]));
  const query = new URLSearchParams(pairs).toString();
  return { method, path: query ? `${path}?${query}` : path };
}
