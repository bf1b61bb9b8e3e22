import {
  adviceForError,
  adviceForHttp,
  adviceForSmtp,
  MAX_TRIES,
  retryDelaySeconds,
  sendWithRetries,
  ServiceError,
} from './retries';

const reply = (status, retryAfter?) => ({ status, headers: retryAfter ? { 'retry-after': retryAfter } : {} });

test('only timeouts, rate limits and the server’s own faults are worth another try', () => {
  const statuses = [200, 301, 400, 401, 403, 404, 408, 410, 413, 429, 500, 502, 503];
  expect(statuses.filter((status) => adviceForHttp(reply(status)).retry)).toEqual([408, 429, 500, 502, 503]);
  expect([421, 450, 452, 535, 550, 554].filter((code) => adviceForSmtp(code).retry)).toEqual([421, 450, 452]);
  expect(adviceForError(new Error('connect ECONNREFUSED')).retry).toBe(true);
  expect(adviceForError(new ServiceError('No', { retry: false })).retry).toBe(false);
});

test.each([
  ['120', 120],
  ['1.5', 1.5],
  ['99999999999', 86_400],
  ['Fri, 31 Dec 2999 23:59:59 GMT', 86_400],
  ['Sun, 06 Nov 1994 08:49:37 GMT', undefined],
  ['-5', undefined],
  ['soon', undefined],
])('Retry-After: %s is a wait of %s seconds', (header, seconds) => {
  expect(adviceForHttp(reply(429, header)).afterSeconds).toBe(seconds);
});

test('the wait doubles up to an hour, advice only lengthens it, and the tries end', () => {
  const delays = [1, 2, 3, 13, MAX_TRIES].map((failures) => retryDelaySeconds(failures, { retry: true }));
  expect(delays).toEqual([1, 2, 4, 3600, undefined]);
  const advised = [1, 60, Infinity, NaN].map((afterSeconds) => retryDelaySeconds(3, { retry: true, afterSeconds }));
  expect(advised).toEqual([4, 60, 86_400, 4]);
  expect(retryDelaySeconds(1, { retry: false })).toBeUndefined();
});

test.each([
  ['a fault and a 500 are repeated', [new Error('reset'), reply(500), reply(200)], 200, 0],
  ['the third failure is the result', [reply(500), reply(502), reply(503), reply(200)], 503, 1],
  ['a refusal is not repeated', [reply(403), reply(200)], 403, 1],
  ['a wait that is longer than the patience is not begun', [reply(429, '3600'), reply(200)], 429, 1],
])('while someone waits, %s', async (_, outcomes, status, unused) => {
  const send = async () => {
    const next = outcomes.shift();
    if (next instanceof Error) throw next;
    return next;
  };
  expect([(await sendWithRetries(send, 60_000)).status, outcomes.length]).toEqual([status, unused]);
});
