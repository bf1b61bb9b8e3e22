import type { CollectionQuery } from '@askloom/sdk/contract';
import { allOf, raw, sql, type Database, type Sql } from '../../kernel/database';
import { LimitError } from '../../kernel/errors';
import type { Instance } from '../instance';
import { ensureWithinQuotas, quotasOf } from '../quotas';
import type { Services } from '../services';
import type { WaitingJobs } from '../waiting-jobs';
import {
  deleteDocument,
  documents,
  indexValueOf,
  inGeneration,
  lockForWriting,
  readDocument,
  writeDocument,
  type Place,
} from './documents';
import { readTotals } from './totals';

const DEFAULT_LIMIT = 100;
const MAX_FOUND_MEGABYTES = 32;

/** One collection of one instance, as its manifest declares it. */
class Declared {
  readonly indexes: string[];
  private readonly within: Omit<Place, 'name'>;

  constructor({ plugin: { slug, manifest }, generation }: Instance, collection: string) {
    const declaration = Object.entries(manifest.collections ?? {}).find(([name]) => name === collection)?.[1];
    if (!declaration) throw new Error(`The collection "${collection}" is not in plugin.json`);
    this.indexes = declaration.indexes ?? [];
    this.within = { slug, generation, collection };
  }

  at(key: string): Place {
    return { ...this.within, name: key.toWellFormed() };
  }

  /** A condition on `documents`. */
  matching(where: CollectionQuery['where'] = {}): Sql {
    const conditions = Object.entries(where).map(([field, value]) => {
      const { numberValue = 0, textValue = '' } = indexValueOf(value) ?? {};
      return sql`name IN (SELECT name FROM ${this.valuesOf(field)} AND number_value = ${numberValue} AND text_value = ${textValue})`;
    });
    return allOf(this.scope(), ...conditions);
  }

  valuesOf(field: string): Sql {
    if (!this.indexes.includes(field))
      throw new Error(`"${field}" is not among the indexes of "${this.within.collection}" in plugin.json`);
    return sql`document_fields WHERE ${this.scope()} AND field = ${field}`;
  }

  private scope(): Sql {
    return sql`${inGeneration(this.within)} AND collection = ${this.within.collection}`;
  }
}

async function find(
  db: Database,
  declared: Declared,
  query: CollectionQuery,
): Promise<{ key: string; document: object }[]> {
  const { where, orderBy, descending, limit = DEFAULT_LIMIT, offset = 0 } = query;
  const way = raw(descending ? 'DESC' : 'ASC');
  // By code point, as SQLite sorts, whatever language the PostgreSQL database was made for.
  const plainly = raw(db.dialect === 'postgres' ? 'COLLATE "C"' : '');
  const sorted =
    orderBy &&
    sql`JOIN (SELECT name, number_value, text_value FROM ${declared.valuesOf(orderBy)}) AS sorted USING (name)`;
  const order = orderBy ? sql`number_value ${way}, text_value ${plainly} ${way},` : sql``;

  const select = (columns: Sql): Sql =>
    sql`SELECT ${columns} FROM documents ${sorted || sql``} WHERE ${declared.matching(where)}
        ORDER BY ${order} name ${plainly} ${way} LIMIT ${limit} OFFSET ${offset}`;

  // The default number of documents cannot pass the limit.
  if (limit > DEFAULT_LIMIT) {
    const [bytes = 0] = await db.backgroundReader.values(
      sql`SELECT coalesce(sum(bytes), 0) FROM (${select(sql`octet_length(content) AS bytes`)}) AS found`,
    );
    if (bytes > MAX_FOUND_MEGABYTES * 2 ** 20)
      throw new LimitError(`It found more than ${MAX_FOUND_MEGABYTES} MB at once. Give a smaller limit`);
  }
  const rows = await db.backgroundReader.query<{ name: string; content: string }>(select(sql`name, content`));
  return rows.map(({ name, content }) => ({ key: name, document: JSON.parse(content) as object }));
}

export function provideCollections(services: Services, db: Database, waitingJobs: WaitingJobs): void {
  services.provide(
    'collection.get',
    async ({ collection, key }, instance) =>
      (await readDocument(db, new Declared(instance, collection).at(key))) ?? null,
  );
  services.provide('collection.find', (query, instance) => find(db, new Declared(instance, query.collection), query));
  services.provide('collection.count', ({ collection, where }, instance) =>
    db.backgroundReader.count(documents, new Declared(instance, collection).matching(where)),
  );

  services.provide('collection.put', async ({ collection, key, document, replace }, instance) => {
    const waiting = await waitingJobs.estimate(instance.plugin.slug);
    return db.write(async (tx) => {
      const declared = new Declared(instance, collection);
      const at = declared.at(key);
      const record = await lockForWriting(tx, at);
      if (!replace && (await readDocument(tx, at))) return false;
      const growth = await writeDocument(tx, at, document, declared.indexes);
      const { documents, bytes } = await readTotals(tx, at);
      // A write that takes no more room is never refused.
      ensureWithinQuotas(quotasOf(record), {
        documents: growth.documents > 0 ? documents : 0,
        bytes: growth.bytes > 0 ? bytes + waiting.bytes : 0,
      });
      return true;
    });
  });

  services.provide('collection.delete', ({ collection, key }, instance) =>
    db.write(async (tx) => {
      const at = new Declared(instance, collection).at(key);
      await lockForWriting(tx, at);
      return deleteDocument(tx, at);
    }),
  );
}
