// SQLite only: it needs no database.
import { nextDueAt } from './schedule';

test.each([
  ['daily', '2026-03-28T07:00Z', 'Europe/Berlin', '2026-03-29T06:00Z'],
  ['daily', '2026-03-29T01:00Z', 'Pacific/Honolulu', '2026-03-29T18:00Z'],
  ['weekly', '2026-03-29T18:59Z', 'Pacific/Auckland', '2026-03-29T19:00Z'],
  ['weekly', '2026-03-29T19:00Z', 'Pacific/Auckland', '2026-04-05T20:00Z'],
] as const)('a %s digest after %s is due at 8:00 in %s', (frequency, now, zone, due) => {
  expect(nextDueAt(frequency, Date.parse(now), zone)).toBe(Date.parse(due));
});
