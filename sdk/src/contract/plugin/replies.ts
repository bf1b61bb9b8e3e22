import type { Role } from '../roles';

/** What a server half is told about a call to one of its routes. */
export interface RouteCall {
  route: string;
  input: object;
  /** The parts of the path that the route names with a colon. */
  params: Record<string, string>;
  /** In lower case, and without `authorization` and `cookie`. */
  headers: Record<string, string>;
  /** Null for a visitor. */
  user: { id: number; username: string; displayName: string; role: Role; reputation: number } | null;
  /** Stands for the caller in calls to the content API. */
  handle: string;
}

/** Marks what a route returns as more than plain data. */
export const REPLY_KIND = '$askloom';

export type RouteReply =
  | { [REPLY_KIND]: 'data'; data: unknown }
  | { [REPLY_KIND]: 'refusal'; status: number; message: string; field?: string }
  | { [REPLY_KIND]: 'raw'; status: number; headers: Record<string, string>; body: string };
