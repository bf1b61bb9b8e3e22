import type { CollectionQuery } from '@askloom/sdk/contract';
import { raw, sql, type Database, type Sql } from '../../kernel/database';
import { LimitError } from '../../kernel/errors';
import type { Services } from '../services';
import { Declared } from './declared';
import { documents, readDocument } from './documents';

const DEFAULT_LIMIT = 100;
const MAX_FOUND_MEGABYTES = 32;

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

export function provideCollectionReads(services: Services, db: Database): void {
  services.provide(
    'collection.get',
    async ({ collection, key }, instance) =>
      (await readDocument(db, new Declared(instance, collection).at(key))) ?? null,
  );
  services.provide('collection.find', (query, instance) => find(db, new Declared(instance, query.collection), query));
  services.provide('collection.count', ({ collection, where }, instance) =>
    db.backgroundReader.count(documents, new Declared(instance, collection).matching(where)),
  );
}
