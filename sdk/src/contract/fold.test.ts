import fc from 'fast-check';
import { foldText } from './fold';

test.each([
  ['Café', 'cafe'],
  ['Cafe\u0301', 'CAFÉ'],
  ['Straße', 'STRASSE'],
  ['İstanbul', 'ıstanbul'],
  ['Łódź', 'lodz'],
  ['Đà Nẵng', 'da nang'],
  ['ΟΔΟΣ', 'οδός'],
  ['Ёлка', 'елка'],
  ['إعدادات', 'اعدادات'],
  ['مَدْرَسَة', 'مدرسه'],
  ['كتـــاب', 'کتاب'],
  ['می\u200cروم', 'ميروم'],
  ['٢٠۲۴', '2024'],
  ['שָׁלוֹם', 'שלום'],
  ['Ｃ＋＋', 'c++'],
  ['ｶﾞｽ', 'ガス'],
])('%s and %s are one spelling', (one, other) => {
  expect(foldText(one)).toBe(foldText(other));
});

test.each([
  ['мой', 'мои'],
  ['ガス', 'カス'],
  ['कम', 'काम'],
  ['ไม่', 'ไม้'],
  ['c++', 'c#'],
])('%s and %s stay different words', (one, other) => {
  expect(foldText(one)).not.toBe(foldText(other));
});

test('ASCII folds to its lower case, which stored keys rely on', () => {
  fc.assert(fc.property(fc.string({ unit: 'binary-ascii' }), (text) => foldText(text) === text.toLowerCase()));
});
