// Texts hold whole addresses, so that reading them costs nothing. When the site's address changes, they are rewritten.
import { MAX_KEY } from '@askloom/sdk/contract';
import { columnName, contains, isIn, join, raw, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { announceChange, excerptOf, refreshIfStale } from '../posts';
import { type Move, moveText, signsOf } from './move-text';

/** The columns that can hold an address of the site. A row has none unless its first column has one. */
const COLUMNS = {
  posts: ['markdown', 'html'],
  revisions: ['markdown'],
  questions: ['closeNote'],
  activities: ['note'],
  users: ['avatarUrl'],
} as const;

const SETTINGS = ['general', 'branding', 'custom', 'legal', 'seo'] as const;

/** One step looks at so many rows, and changes at most so many. */
const ROWS_READ = 2000;
const ROWS_CHANGED = 100;

type TableName = keyof typeof COLUMNS;
type Row = { id: number } & Record<(typeof COLUMNS)[TableName][number], string>;

/** Without `from`, only uploads follow, since they are known under any address. */
export const FOLLOW_ADDRESS = defineQueue<{ from?: string }>('follow-address');
/** Walks down through one table, newest first. */
const WALK = defineQueue<{ from: string; table: TableName; fromId: number }>('follow-address-rows');

async function moveSettings(site: Site, tx: Tx, move: Move): Promise<void> {
  const groups = await site.settings.read(tx);
  for (const name of SETTINGS) {
    for (const [key, value] of Object.entries(groups[name])) {
      const format = name === 'legal' || key === 'introduction' ? 'markdown' : 'html';
      const moved = key !== 'site_url' && typeof value === 'string' && (await moveText(tx, move, value, format));
      if (moved && moved !== value) await site.settings.save(tx, name, { [key]: moved });
    }
  }
}

/** Returns whether it changed. A row that was saved meanwhile is left alone. */
async function moveRow(tx: Tx, move: Move, table: TableName, row: Row): Promise<boolean> {
  const [first] = COLUMNS[table];
  const text = await moveText(tx, move, row[first], 'markdown');
  if (text === row[first]) return false;
  const changes = [sql`${raw(columnName(first))} = ${text}`];
  if (table === 'posts') {
    const html = await moveText(tx, move, row.html, 'html');
    changes.push(sql`html = ${html}, excerpt = ${excerptOf(html)}`);
  }
  await tx.query(
    sql`UPDATE ${raw(table)} SET ${join(changes, ', ')} WHERE id = ${row.id} AND ${raw(columnName(first))} = ${row[first]}`,
  );
  return true;
}

async function step(site: Site, tx: Tx, move: Move, table: TableName, fromId: number): Promise<void> {
  const names = COLUMNS[table].map(columnName);
  const [beyond = 0] = await tx.values(
    sql`SELECT id FROM ${raw(table)} WHERE id <= ${fromId} ORDER BY id DESC LIMIT 1 OFFSET ${ROWS_READ}`,
  );
  const hasAddress = signsOf(move).map((sign) => sql`${raw(columnName(COLUMNS[table][0]))} ${contains(sign)}`);
  const rows = await tx.query<Row>(
    sql`SELECT id, ${raw(names.join(', '))} FROM ${raw(table)}
      WHERE id <= ${fromId} AND id > ${beyond} AND (${join(hasAddress, ' OR ')}) ORDER BY id DESC LIMIT ${ROWS_CHANGED}`,
  );
  const moved: number[] = [];
  for (const row of rows) if (await moveRow(tx, move, table, row)) moved.push(row.id);
  if (table === 'posts') {
    const searchable = sql`SELECT id FROM posts WHERE id ${isIn(moved)} AND type IN ('question', 'answer')`;
    announceChange(site, tx, await tx.values(searchable));
    // A link to a profile follows its member only while it has the site's address.
    await tx.query(sql`UPDATE posts SET rendered_with = NULL WHERE id ${isIn(moved)} AND mentions IS NOT NULL`);
  }

  const last = rows[ROWS_CHANGED - 1];
  const next = last ? last.id - 1 : beyond;
  if (next > 0) await site.jobs.enqueue(tx, WALK, { from: move.from, table, fromId: next });
  // Rendering for a new base path passes over a post whose text is rewritten meanwhile.
  else if (table === 'posts') tx.afterCommit(() => refreshIfStale(site));
}

async function moveFrom(site: Site, tx: Tx, from?: string): Promise<Move> {
  const to = (await site.settings.read(tx)).general.site_url;
  return { from: from ?? to, to };
}

/** For the transaction that changes the site's address. The newest texts follow in it, and the rest in the background. */
export async function followAddress(site: Site, tx: Tx, from?: string): Promise<void> {
  const move = await moveFrom(site, tx, from);
  await moveSettings(site, tx, move);
  for (const table of Object.keys(COLUMNS) as TableName[]) await step(site, tx, move, table, MAX_KEY);
}

export function setUpSiteAddress(site: Site): void {
  site.jobs.handleOnce(FOLLOW_ADDRESS, (tx, { from }) => followAddress(site, tx, from));
  site.jobs.handleOnce(WALK, async (tx, { from, table, fromId }) =>
    step(site, tx, await moveFrom(site, tx, from), table, fromId),
  );
}
