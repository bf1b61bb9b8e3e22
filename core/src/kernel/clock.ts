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

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
