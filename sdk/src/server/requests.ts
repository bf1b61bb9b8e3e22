import { REPLY_KIND, type RouteCall, type RouteReply } from '../contract';
import type { ContentCall } from './host';

/** A call to one of the plugin's routes, which has passed the route's access level and schema. */
export interface RouteRequest<Input = Record<string, unknown>> extends Omit<RouteCall, 'route' | 'handle' | 'input'> {
  /** The query of a GET; the JSON body of any other method. */
  input: Input;
  /** Calls the content API as whoever made this request, until it is answered. Needs the `caller` permission. */
  call: ContentCall;
}

/** Return this from a route to decline it. With a `field`, a form shows the message under that field. */
export function refuse(status: 400 | 401 | 403 | 404 | 409 | 429, message: string, field?: string): RouteReply {
  return { [REPLY_KIND]: 'refusal', status, message, field };
}

/** Return this from a route to answer outside the envelope, with a feed for one. It cannot set cookies or policies. */
export function raw(
  body: string,
  { status = 200, headers = {} }: { status?: number; headers?: Record<string, string> } = {},
): RouteReply {
  return { [REPLY_KIND]: 'raw', status, headers, body };
}
