import type { Sequelize, Transaction } from 'sequelize';
import type { Write } from './dependencies';
import type { Dialect, Statement } from './sql';

export interface PostgresConfig {
  dialect: 'postgres';
  url: string;
  /** The authorities that may have signed the server's certificate, in PEM. */
  ca?: string;
}

export type DatabaseConfig = { dialect: 'sqlite'; file: string } | PostgresConfig;

export type Execute = (statement: Statement) => Promise<Record<string, unknown>[]>;

export const MAX_WAITING_WRITES = 2000;

export interface WriteOptions {
  unsynced?: boolean;
}

/**
 * For a write that nobody is told of, and that is done again if it is lost, as a job's is. It becomes durable with the
 * next synced commit. A crash of the site loses none, and a power cut only the latest, in order.
 */
export const UNSYNCED: WriteOptions = { unsynced: true };

/** An open transaction, for raw statements and for Sequelize. */
export interface Session {
  execute: Execute;
  sequelize: Sequelize;
  /** Absent on SQLite, where the writer's only connection is the transaction. */
  transaction?: Transaction;
}

/** Hears what other processes do. Without an argument, something may have been missed. */
export interface Watcher {
  onSignal(topic?: string): void;
  onWrites(writes?: Write[]): void;
  onListening(isListening: boolean): void;
}

/**
 * Connections for statements that are not the site's own. They open when they are first needed. A statement that
 * passes a limit is interrupted, and throws a `LimitError`.
 */
export interface SeparateConnections {
  /** Absent on SQLite, where the process that wants the rows reads them itself. */
  read?: Execute;
  /** Runs the statements as one transaction. On PostgreSQL, returns the rows of the last. */
  write(statements: Statement[], onStart: () => void): ReturnType<Execute>;
  /** Interrupts what is running. */
  close(): Promise<void>;
}

/** Another process, which writes to the same SQLite file. */
export interface Guest {
  onStart: () => void;
  /** SQLite's `data_version`, on the connection that it writes with. */
  dataVersion: () => Promise<unknown>;
  write: () => Promise<unknown>;
}

export interface SqliteAccess {
  file: string;
  /** Lets the guest write while the site's own transactions wait. */
  lendTurn: (guest: Guest) => Promise<void>;
}

/** What differs between the two databases. */
export interface Driver {
  dialect: Dialect;
  read: Execute;
  /** For queries that may be slow, so that they hold up no page. */
  readInBackground: Execute;
  transaction<Result>(work: (session: Session) => Promise<Result>, options?: WriteOptions): Promise<Result>;
  /** How statements that are not the site's own reach the database: the first on SQLite, the second on PostgreSQL. */
  separate: SqliteAccess | { file?: undefined; connect: () => SeparateConnections };
  /** Lets `work` read the database as it was at one moment, without holding up any writer. */
  snapshot<Result>(work: (execute: Execute) => Promise<Result>): Promise<Result>;
  /** Runs a statement that cannot be part of a transaction. On SQLite it runs on the writer's connection. */
  maintain(text: string): Promise<void>;
  /** On SQLite, rewrites the file and empties its log, so that neither holds what was deleted. Writes wait meanwhile. */
  scrub?(): Promise<void>;
  /** For a command that is about to write many rows. */
  expectBulkWrites?(): Promise<void>;
  /** Renews the planner's statistics after many rows have come in. */
  analyze(): Promise<void>;
  /** Tells every process on this database, if the session commits. */
  signal(session: Session, topic: string): Promise<void>;
  /** Tells the other processes what has changed, if the session commits. */
  signalWrites(session: Session, writes: Write[]): Promise<void>;
  watch(watcher: Watcher): Promise<void>;
  /** On PostgreSQL, resolves once every signal that was committed before has been heard. */
  catchUp?(): Promise<void>;
  tableNames(): Promise<string[]>;
  /** Keeps a copy from before a migration, where the database has no backups of its own. */
  saveSafetyCopy(label: string): Promise<void>;
  close(): Promise<void>;
}
