import { version } from '../../package.json';
import { longId, parseId, SDK_VERSION, shortId } from '.';

test.each([
  ['question', 1, '10010000000000001', 'D1D1'],
  ['answer', 3744, '10020000000003744', 'E1001'],
])('%s %i is %s, or %s for short', (type, id, long, short) => {
  expect([longId(type, id), shortId(type, id)]).toEqual([long, short]);
  expect([parseId(long), parseId(short)]).toEqual([
    { type, id },
    { type, id },
  ]);
});

test.each(['', '0', 'ask', '10010000000000000', '10019999999999999', '10990000000000001', 'D1zzzzzzzzzz', 'D1 D1'])(
  '%j names nothing',
  (text) => {
    expect(parseId(text)).toBeUndefined();
  },
);

test('SDK_VERSION is the version of the package', () => {
  expect(SDK_VERSION).toBe(version);
});
