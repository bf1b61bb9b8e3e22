import { type Static, Type } from '@sinclair/typebox';

// The archive's layout, which docs/owners/moving.md describes. Every later release must read what an earlier one wrote.

export const FORMAT_VERSION = 1;
export const MANIFEST_FILE = 'manifest.json';
export const CHECKSUMS_FILE = 'SHA256SUMS';

/** The folders of the data folder that a backup holds. */
export const FILE_FOLDERS = ['uploads', 'languages'];

export const Manifest = Type.Object({
  format: Type.Integer(),
  askloom: Type.String(),
  created_at: Type.String(),
  /** The tables have the shape that these gave them. */
  migrations: Type.Array(Type.String()),
  tables: Type.Record(
    Type.String(),
    Type.Object({ rows: Type.Integer(), columns: Type.Array(Type.String()), last_key: Type.Integer() }),
  ),
  files: Type.Integer(),
});

export type Manifest = Static<typeof Manifest>;

export const tableFile = (table: string): string => `tables/${table}.jsonl`;
