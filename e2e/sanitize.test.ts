// The sanitiser's output is judged by the parser that counts: a browser's.
import fc from 'fast-check';
import { sanitize } from '../core/src/modules/3-content/posts/sanitize';
import { openTab } from '#test/browser';

const TAGS =
  'a img p div table td input details script style svg math iframe form noscript template textarea select xmp base'.split(
    ' ',
  );
const ATTRIBUTES = 'href src onerror onclick style id name class srcset formaction xlink:href data-x'.split(' ');
const VALUES = [
  'javascript:alert(1)',
  ' jAva\tscript:1',
  '&#106;avascript:1',
  '\u0001javascript:1',
  'data:text/html,x',
  'vbscript:x',
  '/page',
  '#note',
  'https://example.org',
  '"><script>',
  '</noscript><img src onerror=1>',
  'main',
];
const DEBRIS = ['<', '>', '"', "'", '/', '&', '&lt;', '<!--', '-->', '--!>', '<![CDATA[', ']]>', '<?', '\n', 'text'];

const attribute = fc
  .tuple(fc.constantFrom(...ATTRIBUTES), fc.constantFrom('"', "'", ''), fc.constantFrom(...VALUES))
  .map(([name, quote, value]) => ` ${name}=${quote}${value}${quote}`);
const opening = fc
  .tuple(fc.constantFrom(...TAGS, 'a', 'a', 'img'), fc.array(attribute, { maxLength: 3 }))
  .map(([tag, rest]) => `<${tag}${rest.join('')}>`);
const closing = fc.constantFrom(...TAGS).map((tag) => `</${tag}>`);
const markup = fc
  .array(fc.oneof(opening, opening, closing, fc.constantFrom(...DEBRIS)), { maxLength: 12 })
  .map((parts) => parts.join(''));

/** Runs in the browser. Gives those of the texts that hold something unsafe, or that reach out of their element. */
function unsafeAmong(texts) {
  const isUnsafe = ({ name, value }) =>
    /^(on|style$|name$|srcset$|formaction$|xlink|data-)/.test(name) ||
    (name === 'id' && value !== '' && !value.startsWith('user-content-')) ||
    (/^(href|src)$/.test(name) &&
      !/^(https?|mailto):$/.test(URL.parse(value, 'https://site.test')?.protocol ?? 'https:'));
  return texts.filter((html) => {
    const page = new DOMParser().parseFromString(`<article>${html}</article><footer></footer>`, 'text/html');
    return (
      !page.querySelector('body > footer') ||
      page.querySelector('script, style, svg, math, iframe, form, noscript, template, textarea, select, base') ||
      [...page.querySelectorAll('article *')].some(({ attributes }) => [...attributes].some(isUnsafe))
    );
  });
}

test('whatever markup goes in, a browser finds nothing unsafe in what comes out', async () => {
  const { page } = await openTab({ url: 'about:blank' });
  const texts = fc.sample(markup, { seed: 1, numRuns: 5000 });
  expect((await page.evaluate(unsafeAmong, texts)).length).toBeGreaterThan(2500);
  expect(
    await page.evaluate(
      unsafeAmong,
      texts.map((text) => sanitize(text, [])),
    ),
  ).toEqual([]);
});
