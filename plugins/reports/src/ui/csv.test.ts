import { csvOf } from './csv';

test('a file has a byte order mark, numbers as they are, and any text in one cell', () => {
  expect(csvOf([['茶, "green"\nor not', -2, 0.5, null], ['a-b = c']])).toBe(
    '\uFEFF"茶, ""green""\nor not",-2,0.5,\r\n"a-b = c"\r\n',
  );
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1+1', "'-1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['＝1+1', "'＝1+1"],
  [' =1+1', "' =1+1"],
  ['\t=1+1', "'\t'=1+1"],
  ['a;=1+1', "a;'=1+1"],
  ['a\r\n=1+1', "a\r'\n'=1+1"],
  ['a;"=1+1', `a;'""=1+1`],
])('%j cannot become a formula', (text, written) => {
  expect(csvOf([[text]])).toBe(`\uFEFF"${written}"\r\n`);
});
