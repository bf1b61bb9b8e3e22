import { escapeText, toMarkdown } from './to-markdown';

test.each([
  ['<pre class="brush:java;">if (a &lt; b)<br>  brew();</pre>', '```java\nif (a < b)\n  brew();\n```'],
  ['<p>Tea<style>p {}</style><script>brew()</script></p>', 'Tea'],
  ['<p>~~not struck~~</p>', '\\~~not struck\\~~'],
  ['<p><iframe src="//video.example/1"></iframe></p>', '<https://video.example/1>'],
  ['<video><source src="https://video.example/1.mp4"></video>', '<https://video.example/1.mp4>'],
])('%s keeps what its readers saw', (html, markdown) => {
  expect(toMarkdown(html)).toBe(markdown);
});

test('plain text keeps its links whole, and gains no emphasis', () => {
  const links = 'www.example.org/a_b a_b@example.org https://example.org/web/*/tea';
  expect(escapeText(`${links} _a_ __b__`)).toBe(`${links} \\_a\\_ \\_\\_b\\_\\_`);
});
