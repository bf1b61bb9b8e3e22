import { findListed } from './words';

test.each([
  ['casino', 'Best CASINO here', 'casino'],
  ['ass', 'a class of assets', undefined],
  [' pills ,\r\n\r\nfree  money; x', 'FREE\nmoney', 'free money'],
  ['spam.example', 'see http://spam.example/a', 'spam.example'],
  ['spam.example', 'spam-example', undefined],
  ['c++', 'about c++17', 'c++'],
  ['gambl*', 'Gambling!', 'gambl*'],
  ['*,**', 'anything', undefined],
  ['casino', 'ｃａｓ\u200bｉｎｏ', 'casino'],
  ['赌场，代开', '这里有赌场吗', '赌场'],
  ['casino', '去casino玩', 'casino'],
  ['', 'anything', undefined],
])('the list %j finds in %j: %j', (list, text, expected) => expect(findListed(list, text)).toBe(expected));
