// SQLite only: it needs no site
import { withContents } from './contents';

const linesOf = (html) =>
  withContents(html, 7).contents.map(({ anchor, text, is_nested: isNested }) => [anchor, text, isNested]);

test('the two highest levels that an article uses are listed, whichever they are', () => {
  expect(linesOf('<h2>Set <code>a &lt; b</code></h2><h4>步骤</h4><h5>Deep</h5><h2><img src="x"></h2>')).toEqual([
    ['user-content-7-set-a--b', 'Set a < b', false],
    ['user-content-7-步骤', '步骤', true],
  ]);
});

test('every anchor is in the text once, and a heading keeps the one that links already lead to', () => {
  const { html, contents } = withContents('<h1>root</h1><h1 id="user-content-7-root">Root</h1><h1>Root</h1>', 7);
  const anchors = contents.map(({ anchor }) => anchor);
  expect(anchors).toEqual(['user-content-7-root-1', 'user-content-7-root', 'user-content-7-root-2']);
  expect(Array.from(html.matchAll(/ id="(.*?)"/g), ([, id]) => id)).toEqual(anchors);
});

test('a text of nothing but headings has a list of bounded length', () => {
  expect(linesOf('<h1>A</h1>'.repeat(16_000))).toHaveLength(200);
});
