import { type CacheDefinition, column, defineTable, type Reader, type RowOf, sql } from '../../../kernel/database';
import { OldSite, type Rule } from './old-site';

/** One row for each import that has brought addresses. */
export const oldSites = defineTable('old_sites', {
  id: column.generatedKey,
  /** As in `imports`. */
  source: column.text,
  /** Both are JSON. */
  urls: column.text,
  rules: column.text,
});

/** Each row names one thing, which may be gone by now. */
export const oldAddresses = defineTable('old_addresses', {
  /** As `addressKey` gives it. */
  path: column.text,
  siteId: column.integer,
  postId: column.nullable(column.integer),
  userId: column.nullable(column.integer),
  spaceId: column.nullable(column.integer),
  tagId: column.nullable(column.integer),
  upload: column.nullable(column.text),
});

export type OldAddress = RowOf<typeof oldAddresses>;

const OLD_SITES: CacheDefinition<Map<number, OldSite>> = { max: 1 };

/** By key, the earliest first. */
export function loadOldSites(db: Reader): Promise<Map<number, OldSite>> {
  return db.cached(OLD_SITES, '', async () => {
    const rows = await db.select(oldSites, sql`ORDER BY id`);
    return new Map(
      rows.map(({ id, urls, rules }) => [id, new OldSite(JSON.parse(urls) as string[], JSON.parse(rules) as Rule[])]),
    );
  });
}
