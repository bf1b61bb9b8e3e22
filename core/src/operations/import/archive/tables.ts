// An archive as it is staged. Records stay JSON, and only what joins them has columns.
import type { ArchiveRecord, ArchiveRecordType } from '@askloom/sdk/contract';
import { isIn, type RowOf, type Sql, sql } from '../../../kernel/database';
import { defineStagedTable, type Staging } from '../staging';

/** Whatever has ids of its own. */
export type Kind = 'member' | 'group' | 'space' | 'tag' | 'post' | 'file' | 'address';

/** Begins the names of the records that the loader makes up, since no text has this character. */
export const MADE_UP = '\uffff';

export const entries = defineStagedTable(
  'entries',
  {
    id: 'number',
    file: 'number',
    line: 'number',
    type: 'text',
    /** With `name`, what other records call it. A tag's name is its slug, and an address's is its key. */
    kind: 'text',
    name: 'text',
    /** The post that it belongs to, or a file's owner. */
    parent: 'text',
    /** A member's old username and address, in lower case. */
    alias: 'text',
    email: 'text',
    createdAt: 'time',
    size: 'number',
    data: 'text',
  },
  ['kind, name, type', 'type'],
);

/** What each record says of others. A link in a text has no kind, and its target as its name. */
export const references = defineStagedTable('refs', {
  id: 'number',
  entry: 'number',
  field: 'text',
  kind: 'text',
  name: 'text',
  /** The types that the other record may have, if not all of its kind. */
  types: 'text',
  /** Whether the record means nothing without the other. */
  isNeeded: 'number',
  /** Who the author is if the archive has no such member. */
  guest: 'text',
});

export type Entry = RowOf<typeof entries>;
export type Reference = RowOf<typeof references>;

/** A record as it comes back from the staging database, with its times read. */
export type Staged<Type extends ArchiveRecordType> = ArchiveRecord<Type> & { entry: Omit<Entry, 'data'> };

export const recordsIn = <Type extends ArchiveRecordType>(rows: Entry[]): Staged<Type>[] =>
  rows.map(({ data, ...entry }) => Object.assign(JSON.parse(data) as ArchiveRecord<Type>, { entry }));

export async function selectRecords<Type extends ArchiveRecordType>(
  { db }: Staging,
  clauses: Sql,
): Promise<Staged<Type>[]> {
  return recordsIn(await db.select(entries, clauses));
}

export const named = (kind: Kind, names: string[]): Sql => sql`entries.kind = ${kind} AND entries.name ${isIn(names)}`;

/** The name of the member who stands for a record's author where the archive has none. */
export const guestOf = ({ author_name: name = '' }: { author_name?: string }): string =>
  MADE_UP + (name.trim() || 'Anonymous');
