import pLimit from 'p-limit';
import { DAY } from '../../kernel/clock';
import type { Site } from '../../modules/1-base/site';
import { candidates } from './candidates';
import { findUnused } from './find-unused';
import { moveToTrash, REVIEW_TRASH, reviewTrash, TRASH_DAYS } from './trash';

/** One search of the database looks for this many names. */
const NAMES_PER_SEARCH = 50_000;
const MAX_PER_DAY = 1000;

/** A file that is in the trash already is named by its job, and so is not found again. */
async function trashUnusedUploads(site: Site, signal: AbortSignal): Promise<void> {
  let unused: string[] = [];
  for await (const paths of candidates(site, NAMES_PER_SEARCH, signal)) {
    unused = unused.concat(await findUnused(site.db.backgroundReader, paths, signal));
    if (unused.length >= MAX_PER_DAY) break;
  }
  if (unused.length > 0) await moveToTrash(site, unused.slice(0, MAX_PER_DAY));
}

export async function setUpUnusedUploads(site: Site): Promise<void> {
  // A shutdown waits for running jobs, and a search of a large site takes minutes.
  const shutdown = new AbortController();
  site.stopping.tap('unused uploads', () => shutdown.abort());

  // Both are due at midnight, and each reads the whole database.
  const inTurn = pLimit(1);
  site.jobs.handleBatches(REVIEW_TRASH, TRASH_DAYS + 1, (batch) => inTurn(reviewTrash, site, batch, shutdown.signal));
  await site.jobs.repeat('unused-uploads', DAY, () => inTurn(trashUnusedUploads, site, shutdown.signal));
}
