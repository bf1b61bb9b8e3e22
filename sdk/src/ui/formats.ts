import { localeOf } from '../contract';
import type { Translate } from './environment';

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// Making a formatter costs far more than using one.
const countFormats: Record<string, Intl.NumberFormat> = {};
// A list shows the same few numbers in every row.
const counts: Record<string, Record<number, string>> = {};
const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** The locale for `Intl` in which the open page shows its numbers and dates. */
export function pageLocale(): string {
  return localeOf(document.documentElement.lang);
}

/** 9,999, then 10.0k, then 1.0m. */
export function formatCount(count: number, locale = 'en-US'): string {
  const size = Math.abs(count);
  if (size < 10_000) {
    const format = (countFormats[locale] ??= new Intl.NumberFormat(locale));
    return Number.isInteger(count) ? ((counts[locale] ??= {})[count] ??= format.format(count)) : format.format(count);
  }
  const [unit, suffix] = size < 1_000_000 ? [1000, 'k'] : [1_000_000, 'm'];
  // Rounded down, or 999,999 would read 1,000.0k.
  return (Math.trunc((10 * count) / unit) / 10).toLocaleString(locale, { minimumFractionDigits: 1 }) + suffix;
}

/** A length of time, roughly: under an hour, in hours up to a day, and in days beyond. */
export function formatElapsed(seconds: number, t: Translate): string {
  if (seconds < HOUR) return t('kit.time.under_an_hour');
  if (seconds <= DAY) return t('kit.time.hours', { count: Math.floor(seconds / HOUR) });
  return t('kit.time.days', { count: Math.floor(seconds / DAY) });
}

/** How long ago a moment was, or undefined once a date says it better. */
export function formatSince(seconds: number, t: Translate): string | undefined {
  if (seconds < MINUTE) return t('kit.time.just_now');
  if (seconds < HOUR) return t('kit.time.minutes_ago', { count: Math.floor(seconds / MINUTE) });
  if (seconds <= DAY) return t('kit.time.hours_ago', { count: Math.floor(seconds / HOUR) });
  return seconds < 7 * DAY ? t('kit.time.days_ago', { count: Math.floor(seconds / DAY) }) : undefined;
}

/** A time of the wire format as a date, with the time of day if asked. */
export function formatDate(unixSeconds: number, locale: string, timeZone: string, withTime = false): string {
  const key = `${locale} ${timeZone} ${withTime}`;
  const format =
    dateFormats.get(key) ??
    new Intl.DateTimeFormat(locale, { timeZone, dateStyle: 'medium', timeStyle: withTime ? 'long' : undefined });
  dateFormats.set(key, format);
  return format.format(unixSeconds * 1000);
}
