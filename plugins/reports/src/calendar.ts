/** A date in the site's time zone, such as `2026-03-29`. Two compare as their texts do. */
export type Day = string;

export type Unit = 'day' | 'month' | 'year';

/** Spans that end today. */
export type Preset = 'week' | 'month' | 'quarter' | 'year' | 'all';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** These bound the bars of a chart. */
export const [FIRST_DAY, LAST_DAY] = ['1970-01-01', '2099-12-31'];
const MOST_DAYS = 92;
const MOST_MONTHS = 120;

const dayInUtc = (time: number): Day => new Date(time).toISOString().slice(0, 10);

export function isDay(text: string): boolean {
  const time = Date.parse(text);
  return text >= FIRST_DAY && text <= LAST_DAY && !Number.isNaN(time) && dayInUtc(time) === text;
}

export const addDays = (day: Day, count: number): Day => dayInUtc(Date.parse(day) + count * DAY);

/** The first day of the month that is this many after the day's. */
function monthAfter(day: Day, count: number): Day {
  const date = new Date(day);
  return dayInUtc(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + count));
}

/** Undefined for all time. */
export function firstDayOf(preset: Preset, today: Day): Day | undefined {
  if (preset === 'all') return undefined;
  return preset === 'year' ? monthAfter(today, -11) : addDays(today, 1 - { week: 7, month: 30, quarter: 90 }[preset]);
}

const NEXT_PERIOD: Record<Unit, (day: Day) => Day> = {
  day: (day) => addDays(day, 1),
  month: (day) => monthAfter(day, 1),
  year: (day) => `${Number(day.slice(0, 4)) + 1}-01-01`,
};

/** Divides a span into days, months or years, whichever makes a readable chart. The first and last may be partial. */
export function periodsOf(from: Day, to: Day): { unit: Unit; starts: Day[] } {
  const unit = to < addDays(from, MOST_DAYS) ? 'day' : to < monthAfter(from, MOST_MONTHS) ? 'month' : 'year';
  const starts = [];
  for (let day = from; day <= to; day = NEXT_PERIOD[unit](day)) starts.push(day);
  return { unit, starts };
}

export interface Calendar {
  dayOf: (time: number) => Day;
  startOf: (day: Day) => number;
}

export function calendarOf(timeZone: string): Calendar {
  // Swedish dates are written as ISO's are.
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  const dayOf = (time: number): Day => format.format(time);
  return {
    dayOf,
    // It searches for the day's first minute, since summer time skips midnight in some zones and repeats it in others.
    startOf(day) {
      let [before, within] = [Date.parse(day) - DAY, Date.parse(day) + DAY];
      while (within - before > MINUTE) {
        const middle = before + Math.floor((within - before) / MINUTE / 2) * MINUTE;
        if (dayOf(middle) < day) before = middle;
        else within = middle;
      }
      return within;
    },
  };
}
