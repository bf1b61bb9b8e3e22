import { highlightBlocks } from './code-blocks';
import { ALIASES, GRAMMARS } from './languages';

const block = (label, code) => `<pre><code class="language-${label}">${code}</code></pre>\n`;
const CODE = 'const a = 1;\n';

test.each(['js', 'JavaScript', 'lang-js', 'language-js', 'node', 'js:app.js', 'js{1,3}', 'rust,ignore', 'c++', 'c#'])(
  'a block of %s is coloured',
  (label) => {
    expect(highlightBlocks(block(label, CODE))).toContain('<span class="hljs-number">1</span>');
  },
);

test("Stack Exchange's comment names the language of the block under it, and of no other", () => {
  const plain = `<pre><code>${CODE}</code></pre>`;
  expect(highlightBlocks(`<!-- language: lang-js -->${plain}${plain}`)).toMatch(/hljs-keyword.*<code>const a = 1;/s);
});

test.each([
  ['no language', `<pre><code>${CODE}</code></pre>`],
  ...['klingon', 'lang-none', 'text', 'math', 'constructor'].map((label) => [label, block(label, CODE)]),
  ['too many lines', block('js', CODE.repeat(2500))],
  ['a minified line', block('js', CODE.trim().repeat(200))],
  ['tags of its own', block('js', 'const <b>a</b>')],
  ['entities of its own', block('js', 'const a = &copy;')],
])('a block with %s stays as it is', (_name, html) => {
  expect(highlightBlocks(html)).toBe(html);
});

test.each([...Object.keys(GRAMMARS), ...Object.values(ALIASES).flat()])('%s keeps the text of the code', (label) => {
  const code = '&lt;a b=&quot;c&quot;&gt; &amp;amp; $&amp; $1 \\n\n\n\tif (x) { return 1; } # 中文 😕 /* open\n';
  expect(highlightBlocks(block(label, code)).replace(/<\/?span[^>]*>/g, '')).toBe(block(label, code));
});

test('code that a grammar is slow on stays plain within the deadline, and the next post is coloured', () => {
  const slow = block('csharp', `${'a '.repeat(900)}\n`.repeat(16)).repeat(2);
  const start = performance.now();
  expect(highlightBlocks(slow)).toBe(slow);
  expect(performance.now() - start).toBeLessThan(3000);
  expect(highlightBlocks(block('csharp', CODE))).toContain('hljs-keyword');
});
