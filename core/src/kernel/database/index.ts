export {
  inSnapshot,
  insertAll,
  insertJson,
  lastKeyOf,
  reserveKeys,
  setLastKey,
  updateAll,
  type PlainRow,
  type DatabaseSnapshot,
} from './bulk';
export { type Database, openDatabase } from './database';
export { camelCased } from './camel-case';
export { tablesWrittenBy, withoutRecording } from './dependencies';
export { type DatabaseConfig, type SeparateConnections, type SqliteAccess, UNSYNCED } from './driver';
export { WRITE_MS } from './separate-limits';
export { driverCode, isOutage, isUnwritable } from './failures';
export { ForeignDatabase, type ForeignConfig } from './foreign';
export { isInUse, rebuildDatabase, replacedDatabases } from './rebuild';
export { listCopies, nextCopyName } from './safety-copies';
export { applyMigrations, migrate, MIGRATIONS_TABLE, tablesOf, type Migration, type Schema } from './migrate';
export { flagged, keyed, loaded, type Page, type Reader } from './reader';
export {
  allOf,
  contains,
  isIn,
  join,
  pageClause,
  raw,
  reversed,
  sql,
  tableOfIds,
  tableOfTuples,
  startsWith,
  unindexed,
  type PageRange,
  type Sql,
} from './sql';
export {
  column,
  columnName,
  defineTable,
  invalidatesCache,
  narrowed,
  type Column,
  type NewRow,
  type RowOf,
  type Table,
} from './table';
export { isCertificate, TLS_PARAMETERS, tlsFrom } from './tls';
export type { Tx } from './transaction';
export { databaseStats } from './stats';
export type { CacheDefinition, Cache } from './cache';
