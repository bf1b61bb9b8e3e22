import { combine } from './combine';

const base = { text: 'One.\n\nTwo.\n\nThree.', tags: ['a', 'b'] };

test.each([
  ['different paragraphs', 'One!\n\nTwo.\n\nThree.', 'One.\n\nTwo!\n\nThree.', 'One!\n\nTwo!\n\nThree.'],
  ['the start and the end', `Zero.\n\n${base.text}`, `${base.text}\n\nFour.`, `Zero.\n\n${base.text}\n\nFour.`],
  ['the same change', 'One.', 'One.', 'One.'],
  ['only mine', 'Mine.', base.text, 'Mine.'],
  ['the same line', 'One!\n\nTwo.\n\nThree.', 'One?\n\nTwo.\n\nThree.', undefined],
])('edits of %s', (_name, mine, theirs, text) => {
  expect(combine(base, { ...base, text: mine }, { ...base, text: theirs })?.text).toBe(text);
});

test('a tag that either added stays, and one that either removed goes', () => {
  expect(combine(base, { ...base, tags: ['b', 'c'] }, { ...base, tags: ['a', 'b', 'd'] }).tags).toEqual([
    'b',
    'c',
    'd',
  ]);
});
