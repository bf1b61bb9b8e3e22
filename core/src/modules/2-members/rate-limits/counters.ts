import { LRUCache } from 'lru-cache';
import { column, defineTable, sql, type Tx } from '../../../kernel/database';
import type { RetentionRule } from '../../../kernel/retention';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

export interface Tally {
  count: number;
  endsAt: number;
}

export const throttles = defineTable(
  'throttles',
  { subject: column.text, count: column.counter, endsAt: column.time },
  { uncached: true },
);

/** A `maxSize`, since with `max` the cache would take room for them all at once. */
const REMEMBERED = 100_000;

/** A process serves one site. */
const inMemory = new LRUCache<string, Tally>({ maxSize: REMEMBERED, sizeCalculation: () => 1 });

/** Counts in a window that opens with the first action. Each node has its own. */
export function countHere({ clock }: Site, subject: string, windowMs: number): Tally {
  const known = inMemory.get(subject);
  const tally = known && known.endsAt > clock() ? known : { count: 0, endsAt: clock() + windowMs };
  tally.count += 1;
  inMemory.set(subject, tally);
  return tally;
}

/** The same, across nodes and restarts. The subject is hashed, since it may be a stranger's address. */
export async function countShared({ clock }: Site, tx: Tx, subject: string, windowMs: number): Promise<Tally> {
  const now = clock();
  await tx.query(sql`DELETE FROM throttles WHERE subject = ${digest(subject)} AND ends_at <= ${now}`);
  const [tally] = await tx.query<Tally>(
    sql`INSERT INTO throttles (subject, count, ends_at) VALUES (${digest(subject)}, 1, ${now + windowMs})
      ON CONFLICT (subject) DO UPDATE SET count = throttles.count + 1 RETURNING count, ends_at`,
  );
  return tally as Tally;
}

export async function uncountShared(tx: Tx, subject: string): Promise<void> {
  await tx.query(sql`UPDATE throttles SET count = count - 1 WHERE subject = ${digest(subject)} AND count > 0`);
}

export async function forgetShared(tx: Tx, subject: string): Promise<void> {
  await tx.delete(throttles, { subject: digest(subject) });
}

export const THROTTLE_RETENTION: RetentionRule<typeof throttles> = {
  table: throttles,
  key: 'subject',
  expired: (now) => sql`ends_at <= ${now}`,
};
