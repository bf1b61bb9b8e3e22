import type { PluginRoute, RouteCall } from '@askloom/sdk/contract';
import type { Request, Response } from 'express';
import { parseBody, readBody, readText, readWholeQuery, storable } from '../kernel/http';

export type RouteInput = Pick<RouteCall, 'input' | 'rawBody'>;

interface Schema {
  type?: unknown;
  properties?: Record<string, Schema | undefined>;
}

/** A form has only texts. Its route's schema says which fields are lists, and in which a blank means no value. */
function parseForm(text: string, { properties = {} }: Schema = {}): object {
  const fields = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(text)) {
    const values = fields.get(name) ?? [];
    fields.set(name, values);
    values.push(storable(value));
  }
  const entries = [...fields].flatMap(([name, values]): [string, unknown][] => {
    const type = properties[name]?.type ?? 'string';
    if (type === 'array' || values.length > 1) return [[storable(name), values]];
    return type !== 'string' && values[0] === '' ? [] : [[storable(name), values[0]]];
  });
  return Object.fromEntries(entries);
}

export async function readRouteInput(
  request: Request,
  response: Response,
  { raw_body: keepsRaw, input: schema }: PluginRoute,
): Promise<RouteInput> {
  if (request.method === 'GET' || request.method === 'HEAD')
    return { input: readWholeQuery(request), rawBody: keepsRaw ? '' : undefined };
  const isForm = Boolean(request.is('urlencoded'));
  if (!keepsRaw && !isForm) return { input: (await readBody(request, response)) as object };

  const text = await readText(request, response);
  const isJson = text !== '' && request.is(['json', '+json']);
  const input = isForm ? parseForm(text, schema) : isJson ? parseBody(text) : {};
  return { input: input instanceof Object ? input : {}, rawBody: keepsRaw ? text : undefined };
}
