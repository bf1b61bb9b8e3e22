// SQLite only: no site is started.
import fc from 'fast-check';
import { MAX_KEY } from '@askloom/sdk/contract';
import { periodOf } from './dates';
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
      const { words, phrases, excluded, tags, operators } = parseQuery(text);
      for (const part of [...words, ...phrases, ...excluded, ...tags])
        expect([part.trim() !== '', text.includes(part)]).toEqual([true, true]);
      expect(tags.length).toBeLessThanOrEqual(5);
      for (const { value } of operators)
        if (typeof value === 'number') expect(Math.abs(value)).toBeLessThanOrEqual(MAX_KEY);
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
      const { operators, ...parsed } = parseQuery(order.flatMap((place) => written[place]).join(' '));
      expect(parsed).toMatchObject({ words, phrases, tags, excluded: [] });
      expect(Object.fromEntries(operators.map(({ kind, value }) => [kind, value]))).toEqual({ score, user: username });
    }),
  );
});

test('a minus excludes a word or a phrase, and the text keeps the rest in order', () => {
  const raw = 'rm -rf “two words” [tag] -"not this" last -ошибка';
  expect(parseQuery(raw)).toMatchObject({ raw, text: 'rm two words last', excluded: ['rf', 'not this', 'ошибка'] });
});

test.each(['--force', '-1', '-', '->', 'x-y', '-"open', 'created:true', 'created:1699999999', 'updated:..'])(
  '%s is an ordinary word',
  (word) => {
    expect(parseQuery(word)).toMatchObject({ words: [word], excluded: [], operators: [] });
  },
);

test('a field keeps a name that an operator has too', () => {
  const { operators } = parseQuery('-created:"by me" updated:2024', (text) =>
    text.startsWith('created') ? {} : undefined,
  );
  expect(operators).toMatchObject([{ kind: 'field', isNegated: true }, { kind: 'updated' }]);
});

describe('early on Sunday 31 March 2024 in Berlin, while it is Saturday in UTC,', () => {
  const periodIn = (value) =>
    periodOf(parseQuery(`created:${value}`).operators[0].value, Date.parse('2024-03-30T23:30Z'), 'Europe/Berlin');
  const shown = (time) => time && new Date(time).toLocaleString('sv-SE', { timeZone: 'Europe/Berlin' });

  test.each([
    ['2023', '2023-01-01', '2024-01-01'],
    ['2023-12', '2023-12-01', '2024-01-01'],
    ['2024/3/31', '2024-03-31', '2024-04-01'],
    ['2022..2023-06', '2022-01-01', '2023-07-01'],
    ['2023-06..2022', '2022-01-01', '2023-07-01'],
    ['2023-06..2023', '2023-06-01', '2024-01-01'],
    ['2023..*', '2023-01-01', undefined],
    ['..2023', undefined, '2024-01-01'],
    ['>2023', '2024-01-01', undefined],
    ['>=2023', '2023-01-01', undefined],
    ['<2023', undefined, '2023-01-01'],
    ['<=2023', undefined, '2024-01-01'],
    ['7d..', '2024-03-24', undefined],
    ['2w..', '2024-03-17', undefined],
    ['1m..', '2024-02-29', undefined],
    ['1y..3m', '2023-03-31', '2024-01-01'],
    ['1d', '2024-03-30', '2024-03-31'],
    ['1w', '2024-03-18', '2024-03-25'],
    ['1m', '2024-02-01', '2024-03-01'],
    ['1y', '2023-01-01', '2024-01-01'],
    ['9999y..9999', '1970-01-02', '9999-01-01'],
  ])('%s runs from the start of %s to that of %s', (value, ...days) => {
    const { start, end } = periodIn(value);
    expect([shown(start), shown(end)]).toEqual(days.map((day) => day && `${day} 00:00:00`));
  });

  test.each(['2023-02-29', '2024-13', '2024-00', '2024-01-00', '2020..2024-04-31'])('%s does not exist', (value) => {
    expect(periodIn(value)).toBeUndefined();
  });
});
