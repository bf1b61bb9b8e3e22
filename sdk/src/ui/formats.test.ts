import { formatCount, formatDate, formatElapsed, formatSince } from './formats';

const t = (key, values = {}) => [key.replace('kit.time.', ''), ...Object.values(values)].join(' ');

test.each([
  [9999, '9,999'],
  [10_000, '10.0k'],
  [12_345, '12.3k'],
  [999_999, '999.9k'],
  [2_500_000, '2.5m'],
  [-3, '-3'],
])('%i is counted as %s', (count, text) => {
  expect(formatCount(count)).toBe(text);
});

test.each([
  [3599, 'under_an_hour'],
  [3600, 'hours 1'],
  [86_400, 'hours 24'],
  [86_401, 'days 1'],
])('%i seconds elapse as %s', (seconds, text) => {
  expect(formatElapsed(seconds, t)).toBe(text);
});

test.each([
  [-5, 'just_now'],
  [120, 'minutes_ago 2'],
  [7200, 'hours_ago 2'],
  [172_800, 'days_ago 2'],
  [604_800, undefined],
])('%i seconds ago is %s', (seconds, text) => {
  expect(formatSince(seconds, t)).toBe(text);
});

test("a date is the site's, whatever the machine's zone", () => {
  expect(formatDate(Date.UTC(2026, 0, 1, 22) / 1000, 'en-US', 'Europe/Moscow')).toBe('Jan 2, 2026');
});
