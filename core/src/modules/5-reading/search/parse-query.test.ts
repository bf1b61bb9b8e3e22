// SQLite only: no site is started.
import fc from 'fast-check';
import { MAX_KEY } from '@askloom/sdk/contract';
import { parseQuery } from './parse-query';

const PIECES = [
  '"',
  '“',
  '”',
  '[',
  ']',
  ':',
  ' ',
  '\n',
  '-',
  '9'.repeat(30),
  'is:',
  'answer',
  'score:',
  'user:',
  'inquestion:',
];
const anyQuery = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 4 })))
  .map((parts) => parts.join(''));
const word = fc.stringMatching(/^[a-z0-9+#é字]{1,8}$/);

test('any text parses into parts of itself, and into numbers that a database can hold', () => {
  fc.assert(
    fc.property(anyQuery, (text) => {
      const { words, phrases, tags, score = 0, questionId = 0 } = parseQuery(text);
      for (const part of [...words, ...phrases, ...tags])
        expect([part.trim() !== '', text.includes(part)]).toEqual([true, true]);
      expect(tags.length).toBeLessThanOrEqual(5);
      expect(Math.max(Math.abs(score), questionId)).toBeLessThanOrEqual(MAX_KEY);
    }),
    { numRuns: 2000 },
  );
});

test('words, phrases, tags and operators come back as they were written, in any order', () => {
  const parts = fc.record({
    words: fc.array(word),
    phrases: fc.array(fc.tuple(word, word).map((pair) => pair.join(' '))),
    tags: fc.array(word, { maxLength: 5 }),
    score: fc.integer({ min: -MAX_KEY, max: MAX_KEY }),
    username: word,
  });
  fc.assert(
    fc.property(parts, fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }), (query, order) => {
      const { words, phrases, tags, score, username } = query;
      const written = [
        words,
        phrases.map((one) => `"${one}"`),
        tags.map((one) => `[${one}]`),
        `score:${score}`,
        `user:${username}`,
      ];
      expect(parseQuery(order.flatMap((place) => written[place]).join(' '))).toMatchObject({ ...query, excluded: [] });
    }),
  );
});
