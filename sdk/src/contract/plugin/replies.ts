import type { Actor } from './subjects';
import type { PluginText } from './texts';

/** What a server half is told about a call to one of its routes. */
export interface RouteCall {
  route: string;
  input: object;
  /** The body as it was sent, for a route with `raw_body`. */
  rawBody?: string;
  /** The query as it was sent, without its `?`, for such a route too. */
  rawQuery?: string;
  /** The parts of the path that the route names with a colon. */
  params: Record<string, string>;
  /** In lower case, and without `cookie`. Only a route that asks for it gets `authorization`. */
  headers: Record<string, string>;
  /** Null for a visitor. */
  user: Actor | null;
  /** When it reached the site, as `Date.now()` gives time. It may since have waited for its turn, or for the plugin to wake. */
  receivedAt: number;
  /** The one that the caller asks for, such as `de_DE`, for `host.translator`. */
  language: string;
  /** Stands for the caller in calls to the content API. */
  handle: string;
}

/** Marks what a handler returns as more than plain data. */
export const REPLY_KIND = '$askloom';

/** What `refuse` makes. */
export interface RefusalReply {
  [REPLY_KIND]: 'refusal';
  status: number;
  message: PluginText;
  field?: string;
}

/** What `change` makes. */
export interface ChangeReply<Changes = object> {
  [REPLY_KIND]: 'change';
  changes: Changes;
}

/** What `hold` makes. */
export interface HoldReply {
  [REPLY_KIND]: 'hold';
  reason: PluginText;
}

/** What a route answers with. The host asks for a stream's chunks by its `id`. */
export type RouteReply =
  | { [REPLY_KIND]: 'data'; data: unknown }
  | RefusalReply
  | { [REPLY_KIND]: 'raw'; status: number; headers: Record<string, string>; body: string }
  | { [REPLY_KIND]: 'stream'; status: number; headers: Record<string, string>; id: number };
