import { calendarOf, firstDayOf, periodsOf } from './calendar';

test.each([
  ['Europe/Berlin', '2026-03-30', '2026-03-29T22:00Z', 'follows a day of 23 hours'],
  ['Asia/Kathmandu', '2026-01-01', '2025-12-31T18:15Z', 'is not on a whole hour'],
  ['America/Sao_Paulo', '2018-11-04', '2018-11-04T03:00Z', 'has no midnight'],
  ['America/Havana', '2025-11-02', '2025-11-02T04:00Z', 'has two midnights'],
  ['Pacific/Kiritimati', '2026-01-01', '2025-12-31T10:00Z', 'is 14 hours ahead'],
])('in %s, %s starts at %s, though it %s', (zone, day, start) => {
  expect(calendarOf(zone).startOf(day)).toBe(Date.parse(start));
});

test('a span is divided into at most 130 periods, of which the first may be partial', () => {
  expect(periodsOf('2024-02-28', '2024-03-01').starts).toEqual(['2024-02-28', '2024-02-29', '2024-03-01']);
  expect(periodsOf('2023-10-31', '2024-02-01')).toEqual({
    unit: 'month',
    starts: ['2023-10-31', '2023-11-01', '2023-12-01', '2024-01-01', '2024-02-01'],
  });
  expect(periodsOf('1970-01-01', '2099-12-31')).toMatchObject({ unit: 'year', starts: { length: 130 } });
});

test('a preset includes today', () => {
  const firstDays = ['week', 'month', 'year', 'all'].map((preset) => firstDayOf(preset, '2024-03-05'));
  expect(firstDays).toEqual(['2024-02-28', '2024-02-05', '2023-04-01', undefined]);
});
