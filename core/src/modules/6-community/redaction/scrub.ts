import { wallClock } from '@askloom/sdk/contract';
import { dateIn, DAY } from '../../../kernel/clock';
import { sql } from '../../../kernel/database';
import { SCRUB } from '../../../kernel/scrub';
import type { Site } from '../../1-base/site';

/** Writes wait while the file is rewritten, so a larger one is left for the night. */
const MOST_BYTES_BY_DAY = 100 * 2 ** 20;

function nextNight({ settings, clock }: Site): number {
  const { time_zone: timeZone } = settings.current.interface;
  const today = Date.parse(`${dateIn(timeZone)(clock())}T03:00Z`);
  const inZone = wallClock(timeZone);
  return inZone(today) > clock() ? inZone(today) : inZone(today + DAY);
}

async function scrub(site: Site, isNight: boolean): Promise<void> {
  const { db, jobs } = site;
  // Someone may have been reading a revision just as it was redacted.
  await db.write((tx) => tx.query(sql`DELETE FROM renderings`));
  if (!db.driver.scrub) return;
  const [bytes = 0] = await db.values(sql`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`);
  if (isNight || bytes <= MOST_BYTES_BY_DAY) return db.driver.scrub();
  await db.write((tx) => jobs.enqueue(tx, SCRUB, { isNight: true }, nextNight(site)));
}

export function handleScrubs(site: Site): void {
  site.jobs.handleBatches(SCRUB, 1000, (batch) =>
    scrub(
      site,
      batch.some(({ isNight }) => isNight),
    ),
  );
}
