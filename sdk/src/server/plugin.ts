import type { Identity, SearchQuery, SiteEvent } from '../contract';
import type { Host } from './host';

type Handler<Input, Result> = (input: Input, host: Host) => Result | Promise<Result>;

/**
 * The server half of a plugin. It runs in a process of its own, which may be restarted at any time;
 * what goes in and out must survive JSON, and every call has a deadline.
 */
export interface ServerPlugin<Job = unknown> {
  /** Runs each time the process starts, before any other function. */
  start?: (host: Host) => void | Promise<void>;

  /** For the type `render`. The core sanitises the final HTML. */
  render?: {
    /** Turns Markdown into HTML. A site uses one parser. */
    parse?: Handler<string, string>;
    /** Rewrites the HTML of the parser and of the transforms before it. */
    transform?: Handler<string, string>;
  };

  /** For the type `search`. */
  search?: {
    /** The ids of the matching posts, best first. */
    query: Handler<SearchQuery, number[]>;
  };

  /** For the type `connector`. */
  connector?: {
    /** Says who holds these credentials, or null to refuse them. */
    authenticate: Handler<Record<string, string>, Identity | null>;
  };

  /** Gets the events that the manifest names, in batches, at least once. Throwing has them sent again. */
  onEvents?: Handler<SiteEvent[], void>;

  /** Gets each payload given to `host.jobs.enqueue`. Throwing has it sent again. */
  onJob?: Handler<Job, void>;
}

/** Types a server half. Its result must be the default export of `src/server.ts`. */
export function definePlugin<Job = unknown>(plugin: ServerPlugin<Job>): ServerPlugin<Job> {
  return plugin;
}
