import { pageLocale } from '@askloom/sdk/ui';
import { useMemo } from 'react';
import { DAY, type Day, MINUTE, type Unit } from '../calendar';

export const HOUR = 60 * MINUTE;

const NONE = '–';

const PERIOD_PARTS: Record<Unit, Intl.DateTimeFormatOptions> = {
  day: { month: 'short', day: 'numeric' },
  month: { year: 'numeric', month: 'short' },
  year: { year: 'numeric' },
};

export interface Formats {
  number: (value: number) => string;
  share: (part: number, whole: number) => string;
  /** In the unit that suits `like`, which is itself by default. */
  duration: (ms: number | null, like?: number) => string;
  day: (day: Day) => string;
  period: (start: Day, unit: Unit) => string;
}

/** The unit in which a length of time reads best, and its size. */
export function unitFor(ms: number): [name: string, ms: number] {
  return ms < HOUR ? ['minute', MINUTE] : ms < 2 * DAY ? ['hour', HOUR] : ['day', DAY];
}

function formatsFor(locale: string): Formats {
  // A day is already the site's, and is parsed as midnight in UTC.
  const date = (day: Day, parts: Intl.DateTimeFormatOptions): string =>
    new Date(day).toLocaleDateString(locale, { ...parts, timeZone: 'UTC' });
  return {
    number: (value) => value.toLocaleString(locale),
    share: (part, whole) => (whole === 0 ? NONE : (part / whole).toLocaleString(locale, { style: 'percent' })),
    duration(ms, like) {
      if (ms === null) return NONE;
      const [unit, size] = unitFor(like ?? ms);
      return (ms / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 });
    },
    day: (day) => date(day, { dateStyle: 'medium' }),
    period: (start, unit) => date(start, PERIOD_PARTS[unit]),
  };
}

export function useFormats(): Formats {
  const locale = pageLocale();
  return useMemo(() => formatsFor(locale), [locale]);
}
