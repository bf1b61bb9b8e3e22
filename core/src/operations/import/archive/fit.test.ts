import fc from 'fast-check';
import { abridged, piecesOf } from './fit';

const withoutSpaces = (text) => text.replace(/\s/g, '');

test('pieces fit, and together are the whole text', () => {
  const word = fc.constantFrom('tea', ' ', ' ', '. ', '\n', '\n\n', '😀', '[a b](c)', 'x'.repeat(150));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 300, size: 'max' }), (words) => {
      const pieces = [...piecesOf(words.join(''), 100)];
      expect(pieces.filter((piece) => Array.from(piece).length > 100 || !piece.isWellFormed())).toEqual([]);
      expect(withoutSpaces(pieces.join(''))).toBe(withoutSpaces(words.join('')));
    }),
  );
});

test('a code block that is cut goes on in the next piece', () => {
  const pieces = [...piecesOf(`Try:\n\`\`\`js\n${'brew(tea);\n'.repeat(12)}\`\`\`\nDone.`, 100)];
  expect(pieces.map((piece) => piece.match(/^```.*/gm))).toEqual([
    ['```js', '```'],
    ['```js', '```'],
  ]);
});

test('only a text that is too long is abridged', () => {
  expect(abridged('😀'.repeat(2000), 2000, 'link')).toBeUndefined();
  expect(abridged('Tea. '.repeat(500), 2000, 'link')).toMatch(
    /^(Tea\. ){150,200}Tea\.\n\n\[… full-text\.md\]\(link\)$/,
  );
});
