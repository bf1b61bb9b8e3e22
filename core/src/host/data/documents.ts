import { column, defineTable, sql, type Reader, type Sql, type Tx } from '../../kernel/database';
import { type PluginRecord, records } from '../records';
import { addToTotals, type Totals } from './totals';

const MAX_DOCUMENT_BYTES = 256 * 1024;
const LONGEST_INDEXED_TEXT = 500;

const place = { slug: column.text, generation: column.text, collection: column.text, name: column.text };

export const documents = defineTable('documents', { ...place, content: column.text }, { uncached: true });

/** One row for each indexed field of a document. A value uses one of the two columns, and leaves the other blank. */
export const fields = defineTable(
  'document_fields',
  {
    ...place,
    field: column.text,
    numberValue: column.real,
    textValue: column.text,
  },
  { uncached: true },
);

export interface Generation {
  slug: string;
  generation: string;
}

export interface Place extends Generation {
  collection: string;
  name: string;
}

export const inGeneration = ({ slug, generation }: Generation): Sql =>
  sql`slug = ${slug} AND generation = ${generation}`;

export function indexValueOf(value: unknown): { numberValue: number; textValue: string } | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return { numberValue: Number(value), textValue: '' };
  if (typeof value !== 'string') return undefined;
  return { numberValue: 0, textValue: value.slice(0, LONGEST_INDEXED_TEXT).toWellFormed().replaceAll('\0', '\uFFFD') };
}

export async function indexDocument(tx: Tx, at: Place, document: object, indexes: string[]): Promise<void> {
  for (const [field, value] of Object.entries(document)) {
    const indexed = indexes.includes(field) && indexValueOf(value);
    if (indexed) await tx.insertIfNew(fields, { ...at, field, ...indexed });
  }
}

/** Every write starts here, so that none is lost to a migration that has already copied the data. */
export async function lockForWriting(tx: Tx, { slug, generation }: Generation): Promise<PluginRecord> {
  const record = await tx.lock(records, { slug });
  if (generation === record?.stagedGeneration) return record;
  if (generation !== record?.generation) throw new Error('This version of the plugin has been replaced');
  if (record.stagedGeneration) await tx.update(records, { slug }, { stagedIsStale: true });
  return record;
}

export async function readDocument(db: Reader, at: Place): Promise<object | undefined> {
  const stored = await db.find(documents, at);
  return stored && (JSON.parse(stored.content) as object);
}

/** Returns what went. */
async function remove(tx: Tx, at: Place): Promise<Totals> {
  await tx.delete(fields, at);
  const sizes = await tx.values(
    sql`DELETE FROM documents WHERE ${inGeneration(at)} AND collection = ${at.collection} AND name = ${at.name}
        RETURNING octet_length(content)`,
  );
  return { documents: sizes.length, bytes: sizes[0] ?? 0 };
}

export async function deleteDocument(tx: Tx, at: Place): Promise<boolean> {
  const gone = await remove(tx, at);
  if (gone.documents > 0) await addToTotals(tx, at, { documents: -gone.documents, bytes: -gone.bytes });
  return gone.documents > 0;
}

/** Returns by how much the generation has grown. */
export async function writeDocument(
  tx: Tx,
  at: Place,
  document: object,
  indexes: string[] = [],
  maxBytes = MAX_DOCUMENT_BYTES,
): Promise<Totals> {
  const content = JSON.stringify(document);
  const bytes = Buffer.byteLength(content);
  if (bytes > maxBytes) throw new Error(`A document may have ${maxBytes / 1024} KB at most`);
  const gone = await remove(tx, at);
  await tx.insertIfNew(documents, { ...at, content });
  await indexDocument(tx, at, document, indexes);
  const growth = { documents: 1 - gone.documents, bytes: bytes - gone.bytes };
  await addToTotals(tx, at, growth);
  return growth;
}
