// When digests go out.
import { type MailFrequency, wallClock } from '@askloom/sdk/contract';
import { DAY, HOUR } from '../../../kernel/clock';

export type DigestFrequency = Exclude<MailFrequency, 'each'>;

export const PERIOD_MS: Record<DigestFrequency, number> = { daily: DAY, weekly: 7 * DAY };

const MORNING_MS = 8 * HOUR;
const MONDAY = 1;

/** The first 8:00 in the zone after `now`, which for a weekly digest is a Monday's. */
export function nextDueAt(frequency: DigestFrequency, now: number, timeZone: string): number {
  const momentOf = wallClock(timeZone);
  // A zone's date may be a day behind that of UTC.
  for (let day = now - (now % DAY) - DAY; ; day += DAY) {
    const moment = momentOf(day + MORNING_MS);
    if (moment > now && (frequency === 'daily' || new Date(day).getUTCDay() === MONDAY)) return moment;
  }
}
