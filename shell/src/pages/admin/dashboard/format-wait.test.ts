import { formatWait } from './format-wait';

test.each([
  [0, '1 minutes'],
  [59.4, '59 minutes'],
  [59.6, '1 hours'],
  [2 * 60 + 57, '3 hours'],
  [36 * 60, '36 hours'],
  [70 * 60, '3 days'],
])('a wait of %d minutes is rounded to %s', (minutes, shown) => {
  expect(formatWait(minutes * 60, (key, { count }) => `${count} ${key.split('.').at(-1)}`)).toBe(shown);
});
