import { renderMarkdown } from './markdown';

test.each([
  ['| a |\n|--:|\n| 1 |', '<td align="right">1</td>'],
  ['- [x] done\n- [ ] open', '<li class="task-list-item"><input type="checkbox" checked=""> done</li>'],
  ['~~gone~~', '<s>gone</s>'],
  ['a[^1]\n\n[^1]: Note', 'class="footnote-item"'],
  ['See https://example.org/a.', '<a href="https://example.org/a">https://example.org/a</a>.'],
  ['See www.example.org/a.', '<a href="https://www.example.org/a">www.example.org/a</a>.'],
  ['**注意：**请先备份。', '<strong>注意：</strong>请先备份。'],
  ['これは*「重要」*です', 'これは<em>「重要」</em>です'],
  ['**스크립트(script)**를', '<strong>스크립트(script)</strong>를'],
  ['~~旧的。~~新的', '<s>旧的。</s>新的'],
  ['见https://example.org/a，然后', '>https://example.org/a</a>，然后'],
  [
    '（www.example.org/a）和，www.example.org/b?c=1。好',
    '>www.example.org/a</a>）和，<a href="https://www.example.org/b?c=1">',
  ],
  ['请看www.example.org，然后', '请看<a href="https://www.example.org">www.example.org</a>，然后'],
  ['詳しくはwww.example.org/a。', 'は<a href="https://www.example.org/a">'],
  ['awww.example.org', '<p>awww.example.org</p>'],
  ['main.rs and README.md', '<p>main.rs and README.md</p>'],
  ['A List<String> and <kbd>Esc</kbd>', 'A List&lt;String> and <kbd>Esc</kbd>'],
  ['<?php echo 1;\n?>', '<p>&lt;?php echo 1;<br>\n?></p>'],
  ['[a][1]\r\n\r\n  [1]: https://example.org', '<a href="https://example.org">a</a>'],
  ['Text\n##Notes:\nMore', '<p>Text</p>\n<h2>Notes:</h2>\n<p>More</p>'],
  ['#Tenses', '<h1>Tenses</h1>'],
  ['#include me\n\n#42 is next\n\n#D1D1', '<p>#include me</p>\n<p>#42 is next</p>\n<p>#D1D1</p>'],
  ['    ##code', '<code>##code'],
  ['Use [tag:c++] here', 'Use <span class="tag-name">c++</span> here'],
  ['[see [tag:x]](https://example.org)', '<a href="https://example.org">see <span class="tag-name">x</span></a>'],
  ['<hr>\n*after*', '<hr><p><em>after</em></p>'],
  ['<!-- note -->*after*', '<p><em>after</em></p>'],
])('%j renders with %j', (markdown, html) => {
  expect(renderMarkdown(markdown)).toContain(html);
});

test('two posts never share a footnote id', () => {
  const idOf = (text) => /<li id="([^"]+)"/.exec(renderMarkdown(`${text}[^1]\n\n[^1]: Note`))[1];
  expect(idOf('One')).not.toBe(idOf('Two'));
});
