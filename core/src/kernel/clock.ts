/** Milliseconds since 1970. */
export type Clock = () => number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A time as the wire format has it: whole seconds, and 0 for never. */
export function unixSeconds(time: number | null): number {
  return Math.floor((time ?? 0) / SECOND);
}

/** Returns how to find the date in a zone at any moment, as `2026-12-31`, which is how Swedish writes it. */
export function dateIn(timeZone: string): (time: number) => string {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  return (time) => format.format(time);
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
