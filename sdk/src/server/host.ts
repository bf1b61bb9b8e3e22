import type { LocalIdentity, PostDocument, Statement } from '../contract';

/** What the site offers a server half. A service that needs a permission rejects without it. */
export interface Host {
  /** Writes to the site's log, under the plugin's name. */
  log: Record<'debug' | 'info' | 'warn' | 'error', (message: string) => void>;

  jobs: {
    /** Has `onJob` called with this payload soon: at least once, and across restarts. */
    enqueue(payload: unknown): Promise<void>;
  };

  /** Needs the `content` permission. Deleted and pending posts are never returned. */
  content: {
    /** The posts with these ids, at most 500. */
    getPosts(ids: number[]): Promise<PostDocument[]>;
    /** Up to `limit` (at most 500) posts with an id above `after`, in the order of their ids. */
    listPosts(after: number, limit: number): Promise<PostDocument[]>;
  };

  /** Needs the `passwords` permission. Hashes never leave the core. */
  passwords: {
    /** The account with this address and password, or null. */
    verify(email: string, password: string): Promise<LocalIdentity | null>;
  };

  /**
   * Needs the `sql` permission. It is meant for data that the plugin can rebuild, in tables whose
   * names start with `plugin_` and its slug.
   */
  sql: {
    dialect: 'sqlite' | 'postgres';
    /** Runs a query. Column names come back in camel case. */
    read<Row>(statement: Statement): Promise<Row[]>;
    /** Runs the statements in one transaction. */
    write(statements: Statement[]): Promise<void>;
  };
}
