import { type Envelope, type RefusalReply, REPLY_KIND, type RouteReply } from '@askloom/sdk/contract';
import type { Response } from 'express';
import { makeRoomFor, sendEnvelope, success } from '../kernel/http';
import type { Translate } from '../kernel/languages';
import { type PluginFolder, translateFor } from './plugin-folder';

export type StreamHead = Extract<RouteReply, { id: number }>;

/** These would reach beyond the one reply, or undo the site's own headers. */
const NOT_THE_PLUGINS =
  /^(set-cookie|content-security-policy|x-content-type-options|strict-transport-security|clear-site-data|content-length|content-encoding|transfer-encoding|connection)$/i;

export function writeHead(response: Response, { status, headers }: Pick<StreamHead, 'status' | 'headers'>): Response {
  const allowed = Object.entries(headers).filter(([name]) => !NOT_THE_PLUGINS.test(name));
  response.status(status).type('text').set('Cache-Control', 'no-store');
  for (const [name, value] of allowed) response.setHeader(name, value);
  return response;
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

export function sendReply(
  response: Response,
  reply: Exclude<RouteReply, StreamHead>,
  { plugin, route, language, t }: { plugin: PluginFolder; route: string; language: string; t: Translate },
): void {
  if (reply[REPLY_KIND] === 'raw') {
    makeRoomFor(response, Buffer.byteLength(reply.body));
    return void writeHead(response, reply).end(reply.body);
  }
  const envelope =
    reply[REPLY_KIND] === 'data'
      ? success(translated(plugin, route, reply.data, language), t)
      : refusalEnvelope(reply, translateFor(plugin, language, reply.message));
  sendEnvelope(response, envelope);
}
