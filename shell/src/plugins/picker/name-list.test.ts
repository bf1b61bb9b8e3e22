import { namesIn, withoutNames } from './name-list';

test.each(['Ada King, 王明; bo', 'Ada King\r\n王明\r\nbo\r\n', 'Ada King\t王明\tbo', 'Ada King、王明；bo'])(
  '%j has three names',
  (text) => expect(namesIn(text)).toEqual(['Ada King', '王明', 'bo']),
);

test('a space parts mentions', () => expect(namesIn('@ada @bo')).toEqual(['@ada', '@bo']));

test.each([
  ['ada,', ''],
  ['ada, Grace ', 'Grace '],
  ['nobody,ada,', 'nobody,'],
  ['adam', 'adam'],
  [',', ''],
])('once ada is picked, %j leaves %j', (text, rest) => expect(withoutNames(text, ['ada'])).toBe(rest));
