import { splitQuery } from '@askloom/sdk/contract';
import { fitted, replaced, withExact } from './rewrite';

test('removing parts leaves the rest as it was typed', () => {
  const q = '“Two  words” [a] x[0] -[b] space:hr';
  const operators = splitQuery(q).filter(({ kind }) => kind === 'tag' || kind === 'space');
  expect(replaced(q, operators)).toBe('“Two  words” x[0]');
});

test.each([
  ['rm -rf build', '-rf', 'rm "-rf" build'],
  ['Recieve mail "recieve it"', 'recieve', '"Recieve" mail "recieve it"'],
  ['mail.recieve()', 'recieve', 'mail.recieve() "recieve"'],
])('%s with exactly %s is %s', (q, word, expected) => {
  expect(withExact(q, word)).toBe(expected);
});

test('a query that is too long loses its last words, and never a filter, an exclusion or a phrase', () => {
  expect(fitted(`${'word '.repeat(40)}-not [tag]`)).toBe(`${'word '.repeat(38)}-not [tag]`);
  expect(fitted(`${'𠮷'.repeat(200)} [tag]`)).toBe(`${'𠮷'.repeat(194)} [tag]`);
  expect(fitted(`"${'a'.repeat(198)}" [tag]`)).toBeUndefined();
});
