// The times that `created:` and `updated:` mean. Days are worked out as if in UTC, and moved to the site's zone last.
import { type DateRange, type QueryDate, wallClock } from '@askloom/sdk/contract';
import { dateIn, DAY } from '../../../kernel/clock';

/** From `start` up to, but without, `end`. */
export interface Period {
  start?: number;
  end?: number;
}

type Days = Required<Period>;

/** Times before the first or after the last are all the same to a site, and a zone's rules may not reach them. */
const [FIRST_DAY, LAST_DAY] = [Date.UTC(1970, 0, 2), Date.UTC(9999, 0)];

/** Months count from 0, and both they and days may overflow. Unlike `Date.UTC`, it takes the year 24 as it is. */
const dayAt = (year: number, month = 0, day = 1): number => new Date(0).setUTCFullYear(year, month, day);

const oneDay = (start: number): Days => ({ start, end: start + DAY });

function calendarDays(year: number, month?: number, day?: number): Days | undefined {
  if (month === undefined) return { start: dayAt(year), end: dayAt(year + 1) };
  const start = dayAt(year, month - 1, day);
  if (new Date(start).getUTCMonth() !== month - 1) return undefined;
  return day === undefined ? { start, end: dayAt(year, month) } : oneDay(start);
}

/** As on Stack Overflow, `1m` alone is the whole of last month, and in a range it is this day of last month. */
function daysOf(date: QueryDate, today: Date, isAlone: boolean): Days | undefined {
  if ('year' in date) return calendarDays(date.year, date.month, date.day);
  const { ago, unit } = date;
  if (unit === 'd') return oneDay(today.getTime() - ago * DAY);
  if (unit === 'w') {
    const day = today.getTime() - ago * 7 * DAY;
    const monday = day - ((today.getUTCDay() + 6) % 7) * DAY;
    return isAlone ? { start: monday, end: monday + 7 * DAY } : oneDay(day);
  }
  const year = today.getUTCFullYear();
  if (isAlone && unit === 'y') return calendarDays(year - ago);
  const month = today.getUTCMonth() - (unit === 'y' ? 12 * ago : ago);
  const end = dayAt(year, month + 1);
  return isAlone
    ? { start: dayAt(year, month), end }
    : oneDay(Math.min(dayAt(year, month, today.getUTCDate()), end - DAY));
}

/** Undefined if it names a month or a day that the calendar lacks. The ends of `A..B` may be in either order. */
export function periodOf(range: DateRange, now: number, timeZone: string): Period | undefined {
  const today = new Date(dateIn(timeZone)(now));
  const dates = [range.on, range.from, range.to, range.after, range.before];
  const days = dates.map((date) => date && daysOf(date, today, date === range.on));
  if (dates.some((date, at) => date && !days[at])) return undefined;

  const [on, from = on, to = on, after, before] = days;
  const [first, last] = from && to && from.start >= to.end ? [to, from] : [from, to];
  const momentOf = (day?: number): number | undefined =>
    day === undefined ? undefined : wallClock(timeZone)(Math.max(FIRST_DAY, Math.min(day, LAST_DAY)));
  return { start: momentOf(first?.start ?? after?.end), end: momentOf(last?.end ?? before?.start) };
}
