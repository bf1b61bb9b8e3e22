import {
  allOf,
  isIn,
  keyed,
  type Page,
  type PageRange,
  type Reader,
  type RowOf,
  sql,
  type Sql,
  type Tx,
} from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { AMOUNTS, type EntryKind, ledger, reputations } from './model';

const DAILY_CAP = 200;
const FLOOR = 1;
/** For plugins. It leaves room in an integer column for all that can be earned. */
const CEILING = 1_000_000_000;

/** Without the `+`, SQLite takes the unique index for a way to one row, and walks the whole ledger. */
export const STANDING = sql`+ledger.reverses_id IS NULL
  AND NOT EXISTS (SELECT 1 FROM ledger AS reversal WHERE reversal.reverses_id = ledger.id)`;

interface Entry {
  userId: number;
  kind: EntryKind;
  postId?: number | null;
  tagId?: number | null;
  actorId?: number | null;
  reason?: string;
}

export async function openLedger(tx: Tx, userId: number): Promise<void> {
  await tx.insert(reputations, { userId });
}

export async function loadReputations(db: Reader, userIds: number[]): Promise<Map<number, number>> {
  const rows = await db.select(reputations, sql`WHERE ${keyed(reputations, 'userId', userIds)}`);
  return new Map(rows.map(({ userId, total }) => [userId, total]));
}

export async function hasBeenAwarded(db: Reader, userId: number, kind: EntryKind): Promise<boolean> {
  return (await db.find(ledger, { userId, kind })) !== undefined;
}

/**
 * What posts, tags and plugins have brought a member and still stands, newest first. Losses would give away whom they voted
 * down, so only they may see those. `sum` is of all pages.
 */
export async function listChanges(
  site: Site,
  userId: number,
  range: PageRange,
  { withLosses, only }: { withLosses: boolean; only?: Sql },
): Promise<Page<RowOf<typeof ledger>> & { sum: number }> {
  const moved = withLosses ? sql`amount <> 0` : sql`amount > 0`;
  const hasCause = sql`coalesce(post_id, tag_id) IS NOT NULL OR kind = 'plugin'`;
  const earned = sql`user_id = ${userId} AND ${moved} AND (${hasCause}) AND ${STANDING}`;
  const listed = isEarnedHere(site) ? allOf(earned, only) : sql`false`;
  const [sum = 0] = await site.db.values(sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE ${listed}`);
  return { ...(await site.db.page(ledger, listed, sql`created_at DESC, id DESC`, range)), sum };
}

/** Entries that have not been reversed. */
export function listStanding(db: Reader, condition: Sql, limit: number): Promise<RowOf<typeof ledger>[]> {
  return db.select(ledger, sql`WHERE ${allOf(condition, STANDING)} LIMIT ${limit}`);
}

/** What a post or a tag has brought a member, all told. */
export async function earnedFrom(
  db: Reader,
  userId: number,
  { postId, tagId }: Pick<Entry, 'postId' | 'tagId'>,
): Promise<number> {
  const cause = postId ? sql`post_id = ${postId}` : sql`tag_id = ${tagId ?? 0}`;
  const [sum = 0] = await db.values(
    sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE user_id = ${userId} AND ${cause}`,
  );
  return sum;
}

type Balance = Pick<RowOf<typeof reputations>, 'total' | 'owed'>;

async function lockBalance(tx: Tx, userId: number): Promise<Balance> {
  return (await tx.lock(reputations, { userId })) ?? { total: 0, owed: 0 };
}

async function earnedToday(site: Site, tx: Tx, userId: number): Promise<number> {
  const midnight = new Date(site.clock()).setHours(0, 0, 0, 0);
  const [sum = 0] = await tx.values(
    sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE user_id = ${userId} AND created_at >= ${midnight}
      AND kind NOT IN ('plugin', 'debt') AND ${STANDING}`,
  );
  return sum;
}

/**
 * How much more a member could lose, had they spent nothing through plugins. The floor does not forgive that much: a
 * stake would otherwise escape down-votes, and make reputation out of votes that are taken back and cast again.
 */
async function creditOf(tx: Tx, userId: number, { owed }: Balance): Promise<number> {
  const [moved = 0] = await tx.values(
    sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE user_id = ${userId} AND kind = 'plugin'`,
  );
  return Math.max(-moved - owed, 0);
}

async function record(
  site: Site,
  tx: Tx,
  entry: Entry & { amount: number; reversesId?: number },
  balance: Balance,
): Promise<void> {
  const { userId, postId, tagId } = entry;
  const { total, owed } = balance;
  const spare = Math.max(total - FLOOR, 0);
  const shortfall = Math.max(-entry.amount - spare, 0);
  const borrowed = shortfall > 0 ? Math.min(shortfall, await creditOf(tx, userId, balance)) : 0;
  const amount = entry.amount + shortfall - borrowed;
  const repaid = entry.kind === 'external' ? 0 : Math.min(owed, Math.max(amount, 0));
  const debt = borrowed - repaid;
  await tx.insert(ledger, { ...entry, amount, createdAt: site.clock() });
  if (debt !== 0) await tx.insert(ledger, { userId, kind: 'debt', amount: debt, createdAt: site.clock() });
  await tx.update(reputations, { userId }, { total: total + amount + debt, owed: owed + debt });
  const cause = postId ? { postId } : tagId ? { tagId } : undefined;
  if (cause && amount !== 0) site.outbox.emit(tx, 'reputation.changed', { userId, ...cause });
}

/** While a user center owns reputation, nothing that happens here moves it. */
export function isEarnedHere(site: Site): boolean {
  return !site.plugins.providers.center?.userCenter.ownsReputation;
}

export async function setReputation(site: Site, tx: Tx, userId: number, wanted: number): Promise<void> {
  const balance = await lockBalance(tx, userId);
  const amount = Math.max(wanted, FLOOR) - balance.total;
  if (amount !== 0) await record(site, tx, { userId, kind: 'external', amount }, balance);
}

export async function award(site: Site, tx: Tx, entry: Entry): Promise<void> {
  if (!isEarnedHere(site) && entry.kind !== 'activated') return;
  const balance = await lockBalance(tx, entry.userId);
  const capped = entry.kind === 'voted_up' && (await earnedToday(site, tx, entry.userId)) >= DAILY_CAP;
  await record(site, tx, { ...entry, amount: capped ? 0 : AMOUNTS[entry.kind] }, balance);
}

/** Moves all of a plugin's amount, whatever the daily cap, or else gives false and moves none of it. */
export async function adjust(site: Site, tx: Tx, entry: Omit<Entry, 'kind'> & { amount: number }): Promise<boolean> {
  const balance = await lockBalance(tx, entry.userId);
  const after = balance.total + entry.amount;
  if (entry.amount < 0 ? after < FLOOR : after > CEILING) return false;
  if (entry.amount !== 0) await record(site, tx, { ...entry, kind: 'plugin' }, balance);
  return true;
}

/** Takes back exactly what the standing entries of these kinds moved for a post, subject to the floor. */
export async function reverse(
  site: Site,
  tx: Tx,
  of: { postId: number; kinds: EntryKind[]; actorId?: number; userId?: number },
): Promise<void> {
  if (!isEarnedHere(site)) return;
  const byActor = of.actorId !== undefined && sql`actor_id = ${of.actorId}`;
  const ofMember = of.userId !== undefined && sql`user_id = ${of.userId}`;
  const standing = allOf(sql`post_id = ${of.postId}`, sql`kind ${isIn(of.kinds)}`, byActor, ofMember, STANDING);
  for (const { id, amount, userId, kind, postId, actorId } of await tx.select(
    ledger,
    sql`WHERE ${standing} ORDER BY id`,
  )) {
    await record(
      site,
      tx,
      { userId, kind, postId, actorId, amount: -amount, reversesId: id },
      await lockBalance(tx, userId),
    );
  }
}
