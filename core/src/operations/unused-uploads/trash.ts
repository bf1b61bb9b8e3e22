// An unused upload first loses only its row, which waits in a job. The file stays for a month. So a backup that has
// listed the file can still read it, and an upload comes back if a text that the search had passed now names it.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { DAY } from '../../kernel/clock';
import { insertAll, isIn, sql } from '../../kernel/database';
import { defineQueue } from '../../kernel/jobs';
import type { Site } from '../../modules/1-base/site';
import { removeThumbnails, type Upload, uploads, uploadsDir } from '../../modules/2-members/uploads';
import { withoutRow } from './candidates';
import { findUnused } from './find-unused';

export const TRASH_DAYS = 30;

/** What one day's search found. */
interface Trash {
  paths: string[];
  /** Of those that had one. */
  rows: Upload[];
  deleteAt: number;
}

export const REVIEW_TRASH = defineQueue<Trash>('upload-trash');

const NOT_THE_TRASH = new Map([['jobs', sql`queue <> ${REVIEW_TRASH.name}`]]);

const fileOf = (site: Site, uploadPath: string): string => path.join(uploadsDir(site), uploadPath);

/** The first review is due at once, for whatever was saved during the search. */
export async function moveToTrash(site: Site, paths: string[]): Promise<void> {
  await site.db.write(async (tx) => {
    const areThese = sql`path ${isIn(paths)} AND storage IS NULL`;
    const rows = await tx.select(uploads, sql`WHERE ${areThese}`);
    await tx.query(sql`DELETE FROM uploads WHERE ${areThese}`);
    await site.jobs.enqueue(tx, REVIEW_TRASH, { paths, rows, deleteAt: site.clock() + TRASH_DAYS * DAY });
  });
  site.log.info({ count: paths.length }, 'Unused uploads were moved to the trash');
  for (const one of paths) await removeThumbnails(site, one);
}

async function review(site: Site, trash: Trash, unused: Set<string>): Promise<void> {
  const { db, jobs, clock } = site;
  // A site that was restored from a backup has this job, but not its files.
  const needed = trash.rows.filter((row) => !unused.has(row.path) && existsSync(fileOf(site, row.path)));
  if (needed.length > 0) await db.write((tx) => insertAll(tx, uploads, needed, { skipDuplicates: true }));

  const paths = await withoutRow(db.backgroundReader, trash.paths);
  if (clock() >= trash.deleteAt) {
    const gone = paths.filter((one) => unused.has(one));
    for (const one of gone) await rm(fileOf(site, one), { force: true });
    await db.write((tx) => tx.query(sql`DELETE FROM upload_uses WHERE path ${isIn(gone)}`));
  } else if (paths.length > 0) {
    const rows = trash.rows.filter((row) => paths.includes(row.path));
    // All are due at the same moment, so that they come as one batch and share a search.
    const tomorrow = (Math.floor(clock() / DAY) + 1) * DAY;
    await db.write((tx) => jobs.enqueue(tx, REVIEW_TRASH, { ...trash, paths, rows }, tomorrow));
  }
}

/** Brings back the uploads that are in use after all, and deletes the files whose month is over. */
export async function reviewTrash(site: Site, batch: Trash[], signal: AbortSignal): Promise<void> {
  const paths = batch.flatMap((trash) => trash.paths);
  const unused = new Set(await findUnused(site.db.backgroundReader, paths, signal, NOT_THE_TRASH));
  for (const trash of batch) await review(site, trash, unused);
}
