import { column, defineTable, type Reader, sql, type Tx } from '../../kernel/database';

/** What each generation holds, kept up by every write, since counting it would mean reading it all. */
export const totals = defineTable(
  'document_totals',
  { slug: column.text, generation: column.text, documents: column.counter, bytes: column.real },
  { uncached: true },
);

interface Generation {
  slug: string;
  generation: string;
}

export interface Totals {
  documents: number;
  bytes: number;
}

export async function readTotals(db: Reader, { slug, generation }: Generation): Promise<Totals> {
  const { documents = 0, bytes = 0 } = (await db.find(totals, { slug, generation })) ?? {};
  return { documents, bytes };
}

export async function addToTotals(tx: Tx, { slug, generation }: Generation, change: Totals): Promise<void> {
  await tx.query(
    sql`INSERT INTO document_totals (slug, generation, documents, bytes)
        VALUES (${slug}, ${generation}, ${change.documents}, ${change.bytes})
        ON CONFLICT (slug, generation) DO UPDATE
        SET documents = document_totals.documents + excluded.documents, bytes = document_totals.bytes + excluded.bytes`,
  );
}
