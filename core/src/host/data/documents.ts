import { column, defineTable, sql, type Reader, type Sql, type Tx } from '../../kernel/database';
import { records } from '../records';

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
export async function lockForWriting(tx: Tx, { slug, generation }: Generation): Promise<void> {
  const record = await tx.lock(records, { slug });
  if (generation === record?.stagedGeneration) return;
  if (generation !== record?.generation) throw new Error('This version of the plugin has been replaced');
  if (record.stagedGeneration) await tx.update(records, { slug }, { stagedIsStale: true });
}

export async function readDocument(db: Reader, at: Place): Promise<object | undefined> {
  const stored = await db.find(documents, at);
  return stored && (JSON.parse(stored.content) as object);
}

export async function deleteDocument(tx: Tx, at: Place): Promise<boolean> {
  await tx.delete(fields, at);
  return (await tx.delete(documents, at)) > 0;
}

export async function writeDocument(
  tx: Tx,
  at: Place,
  document: object,
  indexes: string[] = [],
  maxBytes = MAX_DOCUMENT_BYTES,
): Promise<void> {
  const content = JSON.stringify(document);
  if (Buffer.byteLength(content) > maxBytes) throw new Error(`A document may have ${maxBytes / 1024} KB at most`);
  await deleteDocument(tx, at);
  await tx.insertIfNew(documents, { ...at, content });
  await indexDocument(tx, at, document, indexes);
}
