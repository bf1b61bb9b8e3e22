// SQLite only: no database takes part.
import fc from 'fast-check';
import { excerptOf } from './excerpt';

const FILLER = 'Filler words here. '.repeat(20);

function excerpt(text, ...terms) {
  const marks = [...text.matchAll(new RegExp(terms.join('|') || '$^', 'g'))].map(({ 0: word, index: start }) => ({
    start,
    end: start + word.length,
    term: terms.indexOf(word),
  }));
  const shown = excerptOf(text, marks);
  return { text: shown.text, marked: shown.marks.map(({ start, end }) => shown.text.slice(start, end)) };
}

test('it is the part with the most different terms, rather than the first or the most matches', () => {
  const { text, marked } = excerpt(`kiln kiln kiln ${FILLER}The kiln cracked the glaze. ${FILLER}`, 'kiln', 'glaze');
  expect(marked).toEqual(['kiln', 'glaze']);
  expect(text).toMatch(/^…(Filler|words|here\.) .* The kiln cracked the glaze\. .* (Filler|words|here\.)…$/);
});

test('it is the start if the terms are there, or nowhere', () => {
  expect(excerpt(`${FILLER.slice(0, 152)}kiln ${FILLER}`, 'kiln').text).toMatch(/^Filler .* kiln .*…$/);
  expect(excerpt(FILLER).text).toMatch(/^Filler .*…$/);
  expect(excerpt('Short.')).toEqual({ text: 'Short.', marked: [] });
});

test('a marked phrase that is longer than an excerpt is marked as far as it is shown', () => {
  const { text, marked } = excerpt(`${'x '.repeat(200)}${FILLER}`, FILLER);
  expect(text).toContain('x Filler');
  expect(marked).toEqual([text.slice(text.indexOf('Filler'), -1)]);
});

test('it holds the match, and never cuts through what a reader sees as one character', () => {
  const characters = ['字', '😕', '👩‍👩‍👧', 'e\u0301', 'a'];
  const side = fc.array(fc.constantFrom(...characters), { maxLength: 200, size: 'max' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(side, side, (before, after) => {
      const { text, marked } = excerpt(`${before}kiln${after}`, 'kiln');
      expect(marked).toEqual(['kiln']);
      expect(text).toMatch(new RegExp(`^…?(${characters.join('|')}|kiln)+…?$`, 'u'));
    }),
  );
});
