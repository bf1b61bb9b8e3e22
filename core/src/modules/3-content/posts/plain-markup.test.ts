import fc from 'fast-check';
import { asPlainMarkup } from './plain-markup';
import { sanitize } from './sanitize';

const { html } = fc.letrec((tie) => ({
  html: fc
    .array(fc.oneof({ maxDepth: 4 }, tie('text'), tie('element'), tie('element')), { maxLength: 3 })
    .map((parts) => parts.join('')),
  text: fc.oneof(
    {
      weight: 9,
      arbitrary: fc.constantFrom(
        'tea',
        '\n',
        '\r\n',
        '"',
        "'",
        '茶',
        '&amp;',
        '&amp;quot;',
        '&lt;',
        '&quot;',
        '&#x27;',
      ),
    },
    fc.constantFrom('<', '>', '&', '&copy;', '\0', '</p>', '<li>', '<!-- -->'),
  ),
  element: fc
    .tuple(
      fc.constantFrom(...'p p ul ol li li em strong code span pre blockquote h1 h2 script a'.split(' ')),
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom('', '', ' class="hljs-x"') },
        fc.constantFrom(' class="admin"', ' class="admin hljs-x hljs-y"', ' id="x"'),
      ),
      tie('html'),
    )
    .map(([tag, attributes, content]) => `<${tag}${attributes}>${content}</${tag}>`),
}));

test('whatever is taken for plain markup comes out as from the sanitiser', () => {
  let withTags = 0;
  fc.assert(
    fc.property(html, (given) => {
      const plain = asPlainMarkup(given, ['hljs-*']);
      if (plain?.includes('<')) withTags += 1;
      // The comment makes it take the long way.
      if (plain !== undefined) expect(plain).toBe(sanitize(`${given}<!-- -->`, ['hljs-*']));
    }),
    { numRuns: 20_000 },
  );
  expect(withTags).toBeGreaterThan(500);
});
