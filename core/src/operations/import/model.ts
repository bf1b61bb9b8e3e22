import { column, defineTable, type RowOf } from '../../kernel/database';

/** One row for each source. It changes in the transaction of each batch, so an import resumes exactly. */
export const imports = defineTable('imports', {
  source: column.text,
  digest: column.text,
  postBase: column.integer,
  userBase: column.integer,
  /** Set on an import that took a key for every id up to its highest, as they once all did. */
  isSparse: column.flag,
  /** JSON: for each step, the last id that it has taken and how many rows that made. */
  cursors: column.text,
  report: column.text,
  finishedAt: column.nullable(column.time),
});

export type Import = RowOf<typeof imports>;

/** The `source` of an import from Apache Answer, of which a site has at most one. */
export const ANSWER_SOURCE = 'Apache Answer';

/** What an archive's records have become here, where no rule can work that out again. Kept until the import has finished. */
export const importPlaces = defineTable(
  'import_places',
  {
    source: column.text,
    kind: column.word<'member' | 'group' | 'space' | 'file' | 'avatar' | 'privacy'>(),
    /** The record's id. */
    name: column.text,
    /** A key, or an upload's path. */
    place: column.text,
  },
  { uncached: true },
);
