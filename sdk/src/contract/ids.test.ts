import fc from 'fast-check';
import { keyOf, longId, MAX_KEY, parseId, shortId } from './ids';

const TYPES = ['question', 'answer', 'tag', 'comment'];

test('both forms of an id give back its key, and only for its own type', () => {
  fc.assert(
    fc.property(fc.constantFrom(...TYPES), fc.integer({ min: 1, max: MAX_KEY }), (type, id) => {
      for (const text of [longId(type, id), shortId(type, id)]) {
        expect(parseId(text)).toEqual({ type, id });
        expect(TYPES.filter((other) => keyOf(other, text) !== undefined)).toEqual([type]);
      }
    }),
    { numRuns: 2000 },
  );
});

test('any text names a key that a database can hold, or nothing', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string(), fc.stringMatching(/^(D1|E1)\w{0,16}$/), fc.stringMatching(/^100[1-9]\d{13}$/)),
      (text) => {
        const { id = 1 } = parseId(text) ?? {};
        expect(Number.isInteger(id) && id >= 1 && id <= MAX_KEY).toBe(true);
      },
    ),
    { numRuns: 2000 },
  );
});
