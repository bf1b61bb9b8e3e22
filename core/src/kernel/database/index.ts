export { type Database, openDatabase } from './database';
export type { DatabaseConfig } from './driver';
export { isOutage } from './failures';
export { migrate, MIGRATIONS_TABLE, type Migration, type Schema } from './migrate';
export { loaded, type Page, type Reader } from './reader';
export { allOf, contains, isIn, join, pageClause, raw, sql, startsWith, type PageRange, type Sql } from './sql';
export { column, defineTable, type RowOf } from './table';
export type { Tx } from './transaction';
export { vitalsOf } from './vitals';
