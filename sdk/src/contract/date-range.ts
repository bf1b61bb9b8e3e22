/** A year, a month or a day of the calendar, which may not exist. Or else a time ago, in days, weeks, months or years. */
export type QueryDate = { year: number; month?: number; day?: number } | { ago: number; unit: 'd' | 'w' | 'm' | 'y' };

/** The value of `created:` or `updated:`. `on` is a date alone. `from` and `to` include theirs, and the others do not. */
export type DateRange = Partial<Record<'on' | 'from' | 'to' | 'after' | 'before', QueryDate>>;

const ENDS: Record<string, keyof DateRange> = { '>=': 'from', '<=': 'to', '>': 'after', '<': 'before' };

function dateOf(text: string): QueryDate | undefined {
  const [, ago, unit] = /^(\d{1,4})([dwmy])$/.exec(text.toLowerCase()) ?? [];
  if (ago) return { ago: Number(ago), unit: unit as 'd' | 'w' | 'm' | 'y' };
  const [year, month, day] = /^\d{4}([-/]\d\d?){0,2}$/.test(text) ? text.split(/[-/]/).map(Number) : [];
  return year === undefined ? undefined : { year, month, day };
}

const isOpen = (end: string): boolean => end === '' || end === '*';

/** Undefined for a text that is not written as a date or a range of dates. */
export function dateRangeOf(text: string): DateRange | undefined {
  const [, start, end] = /^(.*)\.\.(.*)$/.exec(text) ?? [];
  if (start === undefined || end === undefined) {
    const [sign = ''] = /^[<>]=?/.exec(text) ?? [];
    const date = dateOf(text.slice(sign.length));
    return date && { [ENDS[sign] ?? 'on']: date };
  }
  const [from, to] = [dateOf(start), dateOf(end)];
  return (from ?? to) && (from ?? isOpen(start)) && (to ?? isOpen(end)) ? { from, to } : undefined;
}
