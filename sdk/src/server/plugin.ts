import type { EditorTool, Identity, SettingValues, SiteEvent, Submission, Verdict } from '../contract';
import type { Mark, MarkRequest, SearchQuery, SearchRanking, SearchRequest } from '../contract';
import type {
  ExternalIdentity,
  ExternalProfile,
  LoginDeparture,
  LoginProvider,
  LoginReturn,
  LoginStart,
  SettingProblem,
} from '../contract';
import type { ChangeReply, GuardAction, GuardChanges, GuardRequests, HoldReply, RefusalReply } from '../contract';
import type { CommandResult, FieldDefinitions, ViewResult } from '../contract';
import type {
  ErasureStep,
  MemberErasure,
  MemberExport,
  MemberExportRequest,
  MemberMerge,
  PostErasure,
  TextErasure,
} from '../contract';
import type { Host, PluginTypes } from './host';
import type { Importer } from './importer';
import type { Html } from './html';
import type { CommandRequest, RouteRequest, ViewRequest } from './requests';

type Handler<Types extends PluginTypes, Input, Result> = (input: Input, host: Host<Types>) => Result | Promise<Result>;

type Task<Types extends PluginTypes, Result = void> = (host: Host<Types>) => Result | Promise<Result>;

/** Declared as a method, so that a handler may narrow `input` to what its route's schema allows. */
type RouteHandler<Types extends PluginTypes> = {
  handle(request: RouteRequest<object>, host: Host<Types>): unknown;
}['handle'];

type CommandOutcome = CommandResult | RefusalReply | undefined | void;

/** A method for the same reason. */
type CommandHandler<Types extends PluginTypes> = {
  handle(request: CommandRequest<object>, host: Host<Types>): CommandOutcome | Promise<CommandOutcome>;
}['handle'];

type ViewOutcome = Html | string | (Omit<ViewResult, 'html'> & { html: Html | string }) | null;

/** Is asked before an action. It returns nothing to accept it, or else `refuse`, `change` or `hold`. */
export type Guard<Action extends GuardAction, Types extends PluginTypes = PluginTypes> = Handler<
  Types,
  GuardRequests[Action],
  | undefined
  | void
  | RefusalReply
  | ChangeReply<GuardChanges<Action>>
  | (GuardRequests[Action] extends { canHold: boolean } ? HoldReply : never)
>;

/**
 * The server half of a plugin. It runs in a process of its own, which may be restarted at any time;
 * what goes in and out must survive JSON, and every call has a deadline.
 */
export interface ServerPlugin<Types extends PluginTypes = PluginTypes> {
  /** Runs each time the process starts, before any call. An upgrade is undone if it throws. */
  start?: Task<Types>;

  /**
   * Judges the settings that an admin is about to save, where the schema cannot. A problem refuses them, and its
   * message may be the key of one of the plugin's texts. It is asked only while the plugin runs.
   */
  checkSettings?: Handler<Types, NonNullable<Types['settings']>, SettingProblem[]>;

  /** Runs after an admin has changed the settings. */
  onSettings?: Task<Types>;

  /**
   * By number, up to the manifest's `data_version`. Each runs once, on a copy of the plugin's data that
   * replaces the original only if all succeed. It may change `settings`, the site's values as stored.
   */
  migrations?: Record<number, (host: Host<Types>, settings: SettingValues) => void | Promise<void>>;

  /** One for each route in the manifest. What it returns is the envelope's `data`, unless made by `refuse`, `raw` or `stream`. */
  routes?: Record<string, RouteHandler<Types>>;

  /** One for each action in the manifest's `guards`. Restricted spaces need the `restricted` permission. */
  guards?: { [Action in GuardAction]?: Guard<Action, Types> };

  /** Fields besides those in the manifest. Asked at the start, and whenever the settings change. */
  fields?: Task<Types, FieldDefinitions>;

  /** One for each command in the manifest. One with a dialog needs it only if the dialog runs it. */
  commands?: Record<string, CommandHandler<Types>>;

  /** One for each view in the manifest. Null leaves a slot empty, and makes a page a 404. The core sanitises the HTML. */
  views?: Record<string, Handler<Types, ViewRequest, ViewOutcome>>;

  /** For the type `render`. The core sanitises the final HTML. */
  render?: {
    /** Rewrites the Markdown before it is parsed, for syntax that the parser would spoil. What is stored stays as typed. */
    prepare?: Handler<Types, string, string>;
    /** Turns Markdown into HTML. Of several parsers, the last in the admin's order is used. */
    parse?: Handler<Types, string, string>;
    /** Rewrites the HTML of the parser and of the transforms before it. */
    transform?: Handler<Types, string, string>;
  };

  /** For the type `search`. Without the `restricted` permission, the bundled search answers for restricted spaces. */
  search?: {
    /** Ranks the posts, once for each search. A plugin has this or `query`. */
    rank?: Handler<Types, SearchRequest, SearchRanking>;
    /** The ids of the matching posts, best first. It is asked for all the words, and then for any. */
    query?: Handler<Types, SearchQuery, number[]>;
    /** Says which words of the results matched, for their excerpts. Without it, the bundled search does. */
    mark?: Handler<Types, MarkRequest, Mark[][]>;
    /** Which of these posts the index lacks. `askloom check` asks, and with `--repair` sends `post.changed` for each. */
    missing?: Handler<Types, number[], number[]>;
  };

  /** For the type `connector`. */
  connector?: {
    /** Unless its `login_method` is `redirect`. Says who holds these credentials. Null refuses them, and `refuse` says why. */
    authenticate?: Handler<Types, Record<string, string>, Identity | RefusalReply | null>;
    /** For `redirect`, like the next two. Asked at the start and whenever the settings change. */
    providers?: Task<Types, LoginProvider[]>;
    /** Says where to send the browser. */
    begin?: Handler<Types, LoginStart, LoginDeparture>;
    /** Says who came back, or null if the provider refused them. */
    finish?: Handler<Types, LoginReturn, ExternalIdentity | null>;
    /** For a user center. Asked on each call by one of its members, so it must be quick. Null changes nothing. */
    profile?: Handler<Types, { provider: string; externalId: string }, ExternalProfile | null>;
  };

  /** For the type `editor`. */
  editor?: {
    /** The toolbar's tools for one member, in place of those in the manifest. */
    tools: Handler<Types, { userId: number }, EditorTool[]>;
  };

  /** For the type `captcha`. The core decides when to ask, and allows one try per challenge. */
  captcha?: {
    /** `challenge` goes to the browser: an image's data URI, or whatever the plugin's widget takes. `secret` stays. */
    create: Task<Types, { challenge: string; secret: string }>;
    verify: Handler<Types, { secret: string; code: string }, boolean>;
  };

  /** For the type `reviewer`. It is asked about posts in restricted spaces only with the `restricted` permission. */
  reviewer?: {
    /** Judges a new question or answer before it is stored. If this fails, the post waits for staff. */
    review: Handler<Types, Submission, Verdict>;
  };

  /** For the type `storage`. The core checks each file before, and decides who may fetch it. */
  storage?: {
    /** Resolves once the file is durable. A path, such as `post/1f3a.png`, is never used for another file. */
    put: Handler<Types, { path: string; base64: string }, void>;
    /** The file at this path in Base64, or null if there is none. */
    get: Handler<Types, string, string | null>;
    /** Deletes the file for good, when its post is purged or its owner erased. One that is already gone is no error. */
    delete?: Handler<Types, string, void>;
  };

  /** For a manifest with `importer`. It works whether the plugin is enabled or not. */
  importer?: Importer;

  /**
   * For a plugin that keeps anything about members, or copies of posts. Erasures arrive at least once, and throwing
   * has them sent again. Unlike events, they wait for a plugin that is disabled.
   */
  privacy?: {
    /** What it keeps about a member, for the archive that they download. Leave out secrets and other people's data. */
    exportMember?: Handler<Types, MemberExportRequest, MemberExport>;
    /** Deletes what it keeps about a member who has been erased. The site no longer knows their name or address. */
    eraseMember?: Handler<Types, MemberErasure, ErasureStep | void>;
    /** Gives what it keeps about a merged account to the one that was kept. It arrives as an erasure does. */
    mergeMember?: Handler<Types, MemberMerge, ErasureStep | void>;
    /** Deletes every copy of these posts' earlier texts and titles, and whatever was made from them. */
    erasePosts?: Handler<Types, PostErasure, ErasureStep | void>;
    /**
     * Gets the words that staff have redacted, for what members have typed, such as notes or searches. It needs
     * the `content` permission. The site cannot store the words, so it calls this once, and only while the plugin runs.
     */
    eraseText?: Handler<Types, TextErasure, void>;
  };

  /**
   * Gets the events that the manifest names, in batches, at least once. Throwing has them sent again, as for a job.
   * Those about restricted spaces need the `restricted` permission.
   */
  onEvents?: Handler<Types, SiteEvent[], void>;

  /** Gets each payload given to `host.jobs.enqueue`. Throwing has it sent again, as a `ServiceError` advises. */
  onJob?: Handler<Types, Types['job'], void>;

  /** Gets the name of each schedule in the manifest when it is due, on one node. */
  onSchedule?: Handler<Types, string, void>;
}

/** Types a server half. Its result must be the default export of `src/server.ts`. */
export function definePlugin<Types extends PluginTypes = PluginTypes>(
  plugin: ServerPlugin<Types>,
): ServerPlugin<Types> {
  return plugin;
}
