import type {
  CallName,
  CollectionQuery,
  HttpReply,
  HttpRequest,
  InputArguments,
  LocalIdentity,
  PostCard,
  PostDocument,
  Reply,
  SiteFacts,
  Statement,
} from '../contract';

/** The types that differ from plugin to plugin. The build writes those of the settings to `src/settings.ts`. */
export interface PluginTypes {
  settings?: object;
  userSettings?: object;
  job?: unknown;
}

/** Makes one of the site's calls on questions, answers, votes, tags or search. It rejects when the call fails. */
export type ContentCall = <Name extends CallName>(name: Name, ...input: InputArguments<Name>) => Promise<Reply<Name>>;

/** JSON documents of up to 256 KB, by key. A query may name only the fields that the manifest indexes. */
export interface Collection<Document extends object> {
  get(key: string): Promise<Document | null>;
  put(key: string, document: Document): Promise<void>;
  /** Stores it only if the key is free, and says whether it was. */
  add(key: string, document: Document): Promise<boolean>;
  /** Says whether there was one. */
  delete(key: string): Promise<boolean>;
  /** Up to `limit` (100 by default, at most 1,000), by key unless `orderBy` is given. */
  find(query?: CollectionQuery): Promise<{ key: string; document: Document }[]>;
  count(where?: CollectionQuery['where']): Promise<number>;
}

/** What the site offers a server half. A service that needs a permission rejects without it. */
export interface Host<Types extends PluginTypes = PluginTypes> {
  /** The site's settings for this plugin, with their defaults. Always the present ones. */
  readonly settings: NonNullable<Types['settings']>;

  /** One member's settings for this plugin, with their defaults. */
  userSettings(userId: number): Promise<NonNullable<Types['userSettings']>>;

  /** The site's present name, address, language and privacy. */
  site: () => Promise<SiteFacts>;

  /** Writes to the site's log, and to the plugin's page in the admin console. */
  log: Record<'debug' | 'info' | 'warn' | 'error', (message: string) => void>;

  jobs: {
    /**
     * Has `onJob` called with this payload: at least once, and across restarts. A node runs the jobs of one
     * lane in turn, and its 8 lanes side by side. The default lane is 0, and lane 8 is lane 0 again.
     */
    enqueue(payload: Types['job'], options?: { delaySeconds?: number; lane?: number }): Promise<void>;
  };

  /** Needs the `storage` permission, and the collection's name in the manifest. */
  collection<Document extends object>(name: string): Collection<Document>;

  /**
   * Needs the `content` permission. Deleted and pending posts are never returned. Without the `restricted` permission
   * too, a restricted space and its posts are as if they did not exist.
   */
  content: {
    /** Reads as the plugin itself, which sees what a visitor would if the site were public. With `restricted`, in every space. */
    call: ContentCall;
    /** The posts with these ids, at most 500. */
    getPosts(ids: number[]): Promise<PostDocument[]>;
    /** Those of these posts that a visitor could find in a list, which leaves out unlisted ones too. Takes up to 100 keys or wire ids. */
    getCards: (ids: (number | string)[]) => Promise<PostCard[]>;
    /** Up to `limit` (at most 500) posts with an id above `after`, in the order of their ids. */
    listPosts(after: number, limit: number): Promise<PostDocument[]>;
  };

  /**
   * Needs the `http` permission. It follows redirects, waits 7 s by default and reads up to 5 MB. It reaches
   * a private network only at the origin of a site setting that has the format `uri`.
   */
  fetch(request: HttpRequest): Promise<HttpReply>;

  /** Needs the `passwords` permission. Hashes never leave the core. */
  passwords: {
    /** The account with this address and password, or null. */
    verify(email: string, password: string): Promise<LocalIdentity | null>;
  };

  /**
   * Needs the `sql` permission. It is meant for data that the plugin can rebuild, in tables whose
   * names start with `plugin_` and its slug. While the site has a restricted space, a plugin without the `restricted`
   * permission can use only those tables, `users`, `reputations` and `settings`.
   */
  sql: {
    dialect: 'sqlite' | 'postgres';
    /** Runs a query. Column names come back in camel case. */
    read<Row>(statement: Statement): Promise<Row[]>;
    /** Runs the statements in one transaction. */
    write(statements: Statement[]): Promise<void>;
  };
}
