import { setTimeout as delay } from 'node:timers/promises';
import { calendarOf, firstDayOf, MINUTE, type Preset } from './calendar';
import { rankMembers, type Tally } from './contributors';
import type { ReportsHost } from './host';

const PLACES = 50;
const RECOUNT_MS = 5 * MINUTE;
/** A view has 2 s in all. */
const WAIT_MS = 1200;

/** The site's cache of a view ends with every post and goes by the address, so alone it would not bound the counting. */
const counts = new Map<Preset, { key: string; at: number; tallies: Promise<Tally[]> }>();

/** The top contributors in open spaces. Undefined while a large site is still being counted. */
export async function leadersOf(host: ReportsHost, period: Preset): Promise<Tally[] | undefined> {
  const [{ timeZone }, spaces] = await Promise.all([host.site(), host.content.call('GET spaces')]);
  const calendar = calendarOf(timeZone);
  const from = firstDayOf(period, calendar.dayOf(host.now()));
  const posts = {
    spaceIds: spaces.filter((space) => !space.is_restricted).map(({ id }) => Number(id)),
    isListed: true,
    createdFrom: from ? calendar.startOf(from) : undefined,
  };

  const key = JSON.stringify(posts);
  let count = counts.get(period);
  if (count?.key !== key || host.now() - count.at >= RECOUNT_MS) {
    count = { key, at: host.now(), tallies: rankMembers(host, posts).then((ranked) => ranked.slice(0, PLACES)) };
    counts.set(period, count);
    count.tallies.catch(() => counts.delete(period));
  }
  return Promise.race([count.tallies, delay(WAIT_MS, undefined, { ref: false })]);
}
