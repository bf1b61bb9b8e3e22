import { isIn, type Reader, sql } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';

/** A page this short is always served, so that no post can make its neighbours unreadable. */
const ALWAYS_SERVED = 30;
const MOST_BYTES = 8 * 2 ** 20;

/**
 * Refuses a long page whose texts are too large together, before they are loaded. Cutting it short instead would
 * make a client skip the rest of it unawares.
 */
export async function ensurePageFits(
  db: Reader,
  items: unknown[],
  textIds: () => number[] | Promise<number[]>,
): Promise<void> {
  if (items.length <= ALWAYS_SERVED) return;
  const [bytes = 0] = await db.values(
    sql`SELECT coalesce(sum(octet_length(markdown) + octet_length(html)), 0) FROM posts WHERE id ${isIn(await textIds())}`,
  );
  if (bytes > MOST_BYTES) throw invalid('page_size', 'validation.maximum', { limit: ALWAYS_SERVED });
}
