import type { CommandCall, RouteCall, ViewCall } from '../contract';
import type { ContentCall, Translate } from './host';

interface AsCaller {
  /** Calls the content API as whoever made this request, until it is answered. Needs the `caller` permission. */
  call: ContentCall;
}

/** A call to one of the plugin's routes, which has passed the route's access level and schema. */
export interface RouteRequest<Input = Record<string, unknown>>
  extends Omit<RouteCall, 'route' | 'handle' | 'input'>, AsCaller {
  /** The query of a GET; the JSON or form body of any other method. */
  input: Input;
}

/** A member has chosen one of the plugin's commands. They may read its subject, and were offered it. */
export interface CommandRequest<Input = Record<string, unknown>>
  extends Pick<CommandCall, 'subject' | 'user' | 'seenVersion'>, AsCaller {
  /** What the command's dialog sent, which has passed its schema. */
  input: Input;
}

/** One of the plugin's views is wanted. The result is cached, and shown to whoever may see its place. */
export interface ViewRequest extends Omit<ViewCall, 'name'> {
  /** Reads the plugin's locales, in `language`. */
  t: Translate;
}
