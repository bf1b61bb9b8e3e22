import { isIn, sql, type Tx } from '../../kernel/database';
import type { PluginFolder } from '../plugin-folder';
import { records, type PluginRecord } from '../records';
import { documents, fields, indexDocument, inGeneration, type Generation } from './documents';
import { addToTotals, readTotals } from './totals';

const BATCH_SIZE = 500;

export const indexingOf = ({ manifest }: PluginFolder): string => JSON.stringify(manifest.collections ?? {});

/** Builds a generation's index anew, for the fields that this version of the plugin names. */
export async function reindex(tx: Tx, { slug, manifest }: PluginFolder, generation: string): Promise<void> {
  await tx.delete(fields, { slug, generation });
  for (const [collection, { indexes = [] }] of Object.entries(manifest.collections ?? {})) {
    for (let after: string | undefined = indexes.length > 0 ? '' : undefined; after !== undefined;) {
      const batch: { name: string; content: string }[] = await tx.select(
        documents,
        sql`WHERE ${inGeneration({ slug, generation })} AND collection = ${collection} AND name > ${after} ORDER BY name LIMIT ${BATCH_SIZE}`,
      );
      for (const { name, content } of batch)
        await indexDocument(tx, { slug, generation, collection, name }, JSON.parse(content) as object, indexes);
      after = batch.at(-1)?.name;
    }
  }
}

/** Copies a plugin's present data to another generation, indexed as `plugin` wants it. */
export async function copyGeneration(
  tx: Tx,
  record: PluginRecord,
  plugin: PluginFolder,
  generation: string,
): Promise<void> {
  const from: Generation = record;
  await tx.liftTimeouts();
  await addToTotals(tx, { slug: from.slug, generation }, await readTotals(tx, from));
  await tx.query(
    sql`INSERT INTO documents SELECT slug, ${generation}, collection, name, content FROM documents WHERE ${inGeneration(from)}`,
  );
  if (record.indexedAs !== indexingOf(plugin)) return reindex(tx, plugin, generation);
  await tx.query(
    sql`INSERT INTO document_fields SELECT slug, ${generation}, collection, name, field, number_value, text_value
        FROM document_fields WHERE ${inGeneration(from)}`,
  );
}

/** Deletes the generations that the plugin's record does not name: all of them, if it has none. */
export async function dropUnusedGenerations(tx: Tx, slug: string): Promise<void> {
  const record = await tx.find(records, { slug });
  const inUse = [record?.generation, record?.previousGeneration, record?.stagedGeneration].filter(
    (name) => typeof name === 'string',
  );
  await tx.liftTimeouts();
  for (const table of [sql`documents`, sql`document_fields`, sql`document_totals`]) {
    await tx.query(sql`DELETE FROM ${table} WHERE slug = ${slug} AND NOT generation ${isIn(inUse)}`);
  }
}
