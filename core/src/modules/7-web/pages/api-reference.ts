import type { Access, TokenScope } from '@askloom/sdk/contract';
import { Router } from 'express';
import { LRUCache } from 'lru-cache';
import { escapeHtml } from '../../../kernel/html';
import { basePathOf, newNonce, openApiDocument, Piece, sendDocument, sendPieces } from '../../../kernel/http';
import type { Site } from '../../1-base/site';

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
}

interface Body {
  description?: string;
  content?: Record<string, { schema: Schema } | undefined>;
}

interface Operation {
  operationId: string;
  summary: string;
  'x-access': Access;
  'x-token-scope'?: TokenScope | null;
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body | undefined>;
}

const OPEN_TO: Record<Access, string> = {
  public: 'anyone',
  optional: 'anyone, but on a private site only members',
  login: 'any member',
  activated: 'members who are confirmed and not suspended',
  moderator: 'moderators of the site or of a space, and admins',
  staff: 'moderators and admins',
  admin: 'admins',
  install: 'the wizard, until the site is installed',
};

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1rem }
nav a, summary { padding: .4rem 0 }
section > details { border-top: 1px solid #8885 }
summary { cursor: pointer }
summary b { display: inline-block; width: 4.2rem }
li summary { padding: 0 }
small { color: light-dark(#555, #bbb) }
pre { padding: .75rem; border-radius: 6px; background: #8882; white-space: pre-wrap }
h3 { margin-bottom: 0; font-size: 1rem }`;

function typeOf(schema: Schema): string {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.enum ?? schema.const)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  const [least, most] = [schema.minLength ?? schema.minimum, schema.maxLength ?? schema.maximum];
  return (schema.type ?? 'any') + (most === undefined ? '' : ` (${least ?? 0} to ${most})`);
}

const shapeOf = (schema: Schema): Schema =>
  schema.items ? shapeOf(schema.items) : (schema.anyOf?.find((one) => one.properties) ?? schema);

function fieldsOf(schema: Schema): string {
  const { properties = {}, required = [] } = shapeOf(schema);
  const items = Object.entries(properties).map(([name, field]) => {
    const notes = [typeOf(field), !required.includes(name) && 'optional', field.description]
      .filter(Boolean)
      .join(' · ');
    const line = `<code>${escapeHtml(name)}</code> <small>${escapeHtml(notes)}</small>`;
    const inner = fieldsOf(field);
    return `<li>${inner ? `<details><summary>${line}</summary>${inner}</details>` : line}</li>`;
  });
  return items.length > 0 ? `<ul>${items.join('')}</ul>` : '';
}

function accessOf({
  'x-access': access,
  'x-token-scope': scope,
}: Pick<Operation, 'x-access' | 'x-token-scope'>): string {
  const open = `Open to ${OPEN_TO[access]}.`;
  if (scope === null) return `${open} It needs a login, and refuses API tokens.`;
  return scope ? `${open} An API token needs the scope <code>${scope}</code>.` : open;
}

function describe(
  method: string,
  path: string,
  { operationId, summary, parameters = [], requestBody, responses, ...call }: Operation,
): string {
  const query = {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const data = responses[200]?.content?.['application/json']?.schema.properties?.data;
  const parts = {
    Query: fieldsOf(query),
    Body: fieldsOf(
      (requestBody?.content?.['multipart/form-data'] ?? requestBody?.content?.['application/json'])?.schema ?? {},
    ),
    Reply: data
      ? `<p><code>data</code>: ${escapeHtml(typeOf(data))}</p>${fieldsOf(data)}`
      : `<p>${escapeHtml(responses[302]?.description ?? '')}</p>`,
  };
  return `<details id="${operationId}"><summary><b>${method.toUpperCase()}</b><code>${escapeHtml(path)}</code> <small>${escapeHtml(summary)}</small></summary>
<p>${accessOf(call)}</p>${Object.entries(parts)
    .map(([title, html]) => html && `<h3>${title}</h3>${html}`)
    .join('')}</details>`;
}

function headOf(nonce: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>API reference</title><link rel="icon" href="favicon.ico"><style nonce="${nonce}">${STYLE}</style>`;
}

function referenceOf(document: object, siteUrl: string): string {
  const groups = new Map<string, string[]>();
  for (const [path, operations] of Object.entries(
    (document as { paths: Record<string, Record<string, Operation>> }).paths,
  )) {
    const group = /^\/answer\/admin/.test(path) ? 'admin' : (/^(?:\/answer\/api\/v1)?\/([\w-]+)/.exec(path)?.[1] ?? '');
    groups.set(group, [
      ...(groups.get(group) ?? []),
      ...Object.entries(operations).map(([method, one]) => describe(method, path, one)),
    ]);
  }
  const names = [...groups.keys()].sort();
  return `<main><h1>API reference</h1>
<p>Drawn from <a href="openapi.json">openapi.json</a>. Make a token under <a href="users/settings/tokens">Settings</a>, and send it with each call:</p>
<pre>curl -H "Authorization: Bearer $TOKEN" ${escapeHtml(siteUrl)}/answer/api/v1/user/info</pre>
<p>Every reply is <code>{ code, reason, msg, data }</code>. A body is JSON, unless it has a file.</p>
<nav aria-label="Groups">${names.map((name) => `<a href="#${name}">${name}</a>`).join('')}</nav>
${names.map((name) => `<section id="${name}"><h2>${name}</h2>${groups.get(name)?.join('\n')}</section>`).join('\n')}</main></html>`;
}

/** The OpenAPI document, and the same for people: one page, without scripts or anything from elsewhere. */
export function apiReferenceRoutes({ settings, release: { version } }: Site): Router {
  // Both are large, and change only with the site's address.
  const bySiteUrl = new LRUCache<string, Record<'json' | 'html', Piece>>({
    max: 1,
    memoMethod(siteUrl) {
      const document = openApiDocument(version, basePathOf(siteUrl));
      return { json: new Piece(JSON.stringify(document)), html: new Piece(referenceOf(document, siteUrl)) };
    },
  });
  const current = (): Record<'json' | 'html', Piece> => bySiteUrl.memo(settings.current.general.site_url);
  return Router()
    .get('/openapi.json', (_request, response) => sendPieces(response.type('json'), 200, {}, [current().json]))
    .get('/api-docs', (_request, response) => {
      const nonce = newNonce();
      sendDocument(response, 200, [new Piece(headOf(nonce)), current().html], nonce);
    });
}
