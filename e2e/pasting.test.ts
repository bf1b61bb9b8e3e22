import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { MOD, openTab } from '#test/browser';
import { answer, ask, newSite } from '#test/sites';

let site;

beforeAll(async () => (site = await newSite()));

const CELLS = `<html><head><style>td { color: red }</style></head><body><table style="width:9pt"><col width=64>
  <tr><td style="font-weight:700">Name</td><td>Size | unit</td></tr>
  <tr><td rowspan=2>a_b</td><td>1<br>2</td></tr><tr><td></td></tr></table></body></html>`;
const TABLE = '| Name | Size \\| unit |\n| --- | --- |\n| a_b | 1<br>2 |\n|  |  |';

async function paste(tab, flavours) {
  await (
    await tab.field('Details')
  ).evaluate((editor, flavours) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(flavours)) clipboardData.setData(type, text);
    editor.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData }));
  }, flavours);
}

const openEditor = async () => (await openTab(site)).becomes(site.admin, '/questions/ask');

test('formatted text is pasted as Markdown, and code as it is', async () => {
  const tab = await openEditor();
  const cases = [
    ['spreadsheet cells', '', CELLS, TABLE],
    ['cells after words', 'See:', CELLS, `See:\n\n${TABLE}`],
    ['one cell', '', '<table><tr><td>a*b</td></tr></table>', 'PLAIN'],
    [
      'a web page',
      '',
      `<h2>Set up</h2><p>Run <code>make</code>, <a href="https://example.org/a">see</a> <a href="/b">this</a> &lt;b&gt;</p>
       <ol start="3"><li>One<ul><li><s>Two</s></li></ul></li></ol><pre><code class="language-sh">a_b *\n  c</code></pre>`,
      '## Set up\n\nRun `make`, [see](https://example.org/a) this \\<b>\n\n3. One\n   - ~~Two~~\n\n```sh\na_b *\n  c\n```',
    ],
    [
      'Google Docs',
      'So ',
      `<b style="font-weight:normal;" id="docs-internal-guid-1"><p><span style="font-weight:400;white-space:pre-wrap">very </span><span style="font-weight:700">bold</span></p></b>`,
      'So very **bold**',
    ],
    [
      'a list from Word',
      '',
      ['One', 'Two']
        .map(
          (text) => `<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>·&nbsp;</span>${text}<o:p></o:p></p>`,
        )
        .join('\n'),
      '- One\n- Two',
    ],
    [
      'an editor’s code',
      '',
      `<div style="font-family: Consolas, monospace; white-space: pre"><div><span style="font-weight: bold">if</span> a</div></div>`,
      'PLAIN',
    ],
    ['an IDE’s code', '', '<pre style="color:#080808"><b>if</b> a<br>b</pre>', 'PLAIN'],
    ['cells in a code block', '```\n', CELLS, '```\nPLAIN'],
  ];
  for (const [name, before, html, expected] of cases) {
    await tab.fill({ Details: before });
    await paste(tab, { 'text/html': html, 'text/plain': 'PLAIN' });
    expect([name, await tab.valueOf('Details')]).toEqual([name, expected]);
  }
});

const courier = (text) => `<p><span style="font-family:'Courier New';white-space:pre-wrap">${text}</span></p>`;
const wordItem = (level, marker, text) =>
  `<p style="mso-list:l0 level${level} lfo1"><span style="mso-list:Ignore">${marker}<span>&nbsp; </span></span>${text}</p>`;
const katex = (tex) =>
  `<span class="katex"><span><math><semantics><mi>y</mi><annotation>${tex}</annotation></semantics></math></span><span aria-hidden="true">y</span></span>`;

test('a paste keeps lines, indentation, nesting and words whole', async () => {
  const tab = await openEditor();
  const cases = [
    [
      `<b style="font-weight:normal"><p>Config:</p>${courier('a:')}${courier('    b: [1]')}<br>${courier('c')}<br><p>Done</p></b>`,
      'Config:\n\n```\na:\n    b: [1]\n\nc\n```\n\nDone',
    ],
    [
      '<p>Run:</p><p><span style="font-family:Consolas">if\na:</span></p>\n<p><span style="font-family:Consolas">&nbsp; b</span></p>',
      'Run:\n\n```\nif a:\n  b\n```',
    ],
    ['<p style="white-space:pre-wrap">Try <b>this</b>:\nif x:\n  y()</p>', 'Try **this**:  \nif x:  \n\u00a0\u00a0y()'],
    ['<ol><li><p>One</p></li><ol><li><p>Sub</p></li></ol><li><p>Two</p></li></ol>', '1. One\n   1. Sub\n2. Two'],
    [
      wordItem(1, '1.', 'One') + wordItem(2, 'a.', 'Sub') + wordItem(3, '·', 'Deep') + wordItem(1, '2.', 'Two'),
      '1. One\n   1. Sub\n      - Deep\n2. Two',
    ],
    [
      '<ul><li><input type=checkbox checked> done</li><li><input type=checkbox> open</li></ul>',
      '- [x] done\n- [ ] open',
    ],
    [
      '<table style="font-family:Roboto Mono"><tr><td>id</td><td>n</td></tr><tr><td>1</td><td>2</td></tr></table>',
      '| id | n |\n| --- | --- |\n| 1 | 2 |',
    ],
    ['<table style="font-family:monospace"><tr><td></td><td>a</td></tr><tr><td></td><td>b</td></tr></table>', 'PLAIN'],
    [
      '<p><span style="font-weight:700">Hel</span><span style="font-weight:700;color:red">l</span><b>o</b> <b>Note:</b>text</p>',
      '**Hello** <strong>Note:</strong>text',
    ],
    [`<p>So ${katex('y_1')} holds</p>`, 'So $y_1$ holds'],
  ];
  for (const [html, expected] of cases) {
    await tab.fill({ Details: '' });
    await paste(tab, { 'text/html': html, 'text/plain': 'PLAIN' });
    expect(await tab.valueOf('Details')).toBe(expected);
  }
});

test('tab-separated text is a table, and tab-indented code is not', async () => {
  const tab = await openEditor();
  const cases = [
    ['Name\tSize\r\na*\t\r\n', '| Name | Size |\n| --- | --- |\n| a\\* |  |'],
    ['if a:\n\tb()'],
    ['\tone()\n\ttwo()'],
    ['one\tline'],
  ];
  for (const [text, expected = text] of cases) {
    await tab.fill({ Details: '' });
    await paste(tab, { 'text/plain': text });
    expect(await tab.valueOf('Details')).toBe(expected);
  }
});

test('in a list, code in an Arabic excerpt and the count under an Arabic title keep their direction', async () => {
  const question = await ask(site.admin, { title: 'كيف أستخدمه؟', content: 'جرب `--hard` هنا', tags: ['arabic'] });
  await answer(site.admin, question);
  const tab = await openTab(site);
  await tab.open('/tags/arabic');
  const runsRightwards = (words) =>
    tab.page.evaluate((words) => {
      const path = `//body//*[self::p or self::bdi]/text()[contains(., '${words}')]`;
      const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: found.snapshotLength }, (_, place) => {
        const text = found.snapshotItem(place);
        const [first, last] = [0, words.length - 1].map((offset) => {
          const range = new Range();
          range.setStart(text, text.data.indexOf(words) + offset);
          range.setEnd(text, text.data.indexOf(words) + offset + 1);
          return range.getBoundingClientRect().left;
        });
        return first < last;
      });
    }, words);
  expect(await runsRightwards('--hard')).toEqual([true]);
  expect(new Set(await runsRightwards('1 answer'))).toEqual(new Set([true]));
});

test('with Shift, a paste is plain', async () => {
  const tab = await openEditor();
  await tab.fill({ Details: '' });
  for (const key of [MOD, 'Shift']) await tab.page.keyboard.down(key);
  await paste(tab, { 'text/html': CELLS, 'text/plain': 'a\tb' });
  for (const key of [MOD, 'Shift']) await tab.page.keyboard.up(key);
  expect(await tab.valueOf('Details')).toBe('a\tb');
});

test('inline code keeps its direction in the editor', async () => {
  const tab = await openEditor();
  await tab.fill({ Details: 'استخدم الخيار `--force` هنا' });
  expect(await tab.text('[role=textbox] [dir=ltr]')).toBe('`--force`');
});

test('a link to a heading leads to the one in its own answer, and code keeps its direction', async () => {
  const question = await ask(site.admin, { content: 'استخدم الخيار `--force` هنا' });
  const text = `[Jump](#setup)\n\n${'Words.\n\n'.repeat(40)}## Setup\n\n${'More.\n\n'.repeat(40)}`;
  await answer(site.admin, question, text);
  await answer(await site.addMember(), question, text.replace('Jump', 'Second jump'));
  const tab = await openTab(site);
  await tab.open(`/questions/${question.id}`);

  const [hyphen, letter] = await tab.page.$eval('[data-post-body] code', ({ firstChild }) =>
    [0, 6].map((at) => {
      const range = new Range();
      range.setStart(firstChild, at);
      range.setEnd(firstChild, at + 1);
      return range.getBoundingClientRect().left;
    }),
  );
  expect(hyphen).toBeLessThan(letter);

  await tab.follow('Second jump');
  await tab.idles();
  const inView = await tab.page.$$eval('[data-post-body] h2', (headings) =>
    headings.map((heading) => {
      const { left, top } = heading.getBoundingClientRect();
      return document.elementFromPoint(left + 5, top + 5) === heading;
    }),
  );
  expect(inView).toEqual([false, true]);
});

test('a link to a renamed tag arrives at its present address', async () => {
  const { tags } = await ask(site.admin, { tags: ['postgres'] });
  const tab = await openTab(site);
  await tab.open('/tags');
  await site.admin.call('PUT tag', { tag_id: tags[0].tag_id, slug_name: 'postgresql' });
  await tab.follow('postgres', 'main');
  await tab.arrivesAt('/tags/postgresql');
});

test('a site that runs under another address than its own still shows its images', async () => {
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const upload = async (source) => (await site.admin.upload('POST file', png, { source }, 'a.png')).data;
  const question = await ask(site.admin, { content: `![a](${await upload('post')})`, tags: ['pictures'] });
  await site.admin.call('PUT user/info', { avatar: { type: 'custom', custom: await upload('avatar') } });
  // As after a restore on another port.
  await site.admin.call('PUT admin/siteinfo/general', { site_url: 'https://old.example.org' });

  const tab = await openTab(site);
  await tab.open('/tags');
  await tab.follow('pictures', 'main');
  await tab.follow(question.title, 'main');
  await eventually(async () =>
    expect(
      await tab.page.$$eval('main img', (images) => images.map(({ src }) => src.replace(/\/\w+\.png.*/, '')).sort()),
    ).toEqual(['avatar', 'post'].map((folder) => `${site.url}/uploads/${folder}`)),
  );
});
