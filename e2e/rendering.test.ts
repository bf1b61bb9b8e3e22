import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import formulaManifest from '../plugins/editor-formula/plugin.json';
import highlightManifest from '../plugins/render-highlight/plugin.json';
import { stateOf } from '#test/archives';
import { openTab } from '#test/browser';
import { answer, ask, newSite, switchPlugin } from '#test/sites';

const tex = String.raw;
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;

let site;
beforeAll(async () => (site = await newSite()));

const render = (content) => site.admin.call('POST post/render', { content });

async function read(content, options?) {
  const question = await ask(site.admin, { content });
  const tab = await openTab(site, options);
  await tab.open(`/questions/${question.id}`);
  return tab;
}

/** Code is saved plain if colouring it takes too long, as it can on a busy machine. Then it is posted again. */
async function readColoured(...blocks) {
  const { id } = await eventually(async () => {
    const question = await ask(site.admin, { content: blocks.join('\n\n') });
    expect(question.html.split('</pre>').filter((block) => block.includes('hljs-'))).toHaveLength(blocks.length);
    return question;
  });
  const tab = await openTab(site);
  await tab.open(`/questions/${id}`);
  return tab;
}

const shows = (tab, selector, count) => eventually(async () => expect(await tab.count(selector)).toBe(count));

/** The WCAG ratio of two colours of the form `rgb(1, 2, 3)`. */
function contrast(...colours) {
  const [darker, lighter] = colours
    .map((colour) => {
      const [r, g, b] = colour
        .match(/\d+/g)
        .map((part) => (part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    })
    .sort((a, b) => a - b);
  return lighter / darker;
}

describe('highlighting', () => {
  for (const check of conformanceSuite(highlightManifest)) test(check.name, () => check.run(site));

  test('a new site stores code coloured, with its text unchanged', async () => {
    const code = `if (a < b && c) say("it's &amp;");`;
    const tab = await readColoured(fenced('lang-js', code));
    expect(await tab.text('pre .hljs-keyword')).toBe('if');
    expect(await tab.page.$eval('pre > code', (element) => element.textContent)).toBe(`${code}\n`);
    expect((await site.visitor.call('GET question/page', { order: 'newest' })).list[0].description).toBe(code);
  });

  test('code that is slow to colour is saved plain, and is no failure of the plugin', async () => {
    expect(await render(fenced('csharp', `${'a '.repeat(900)}\n`.repeat(16)))).not.toContain('hljs');
    expect(await stateOf(site, 'render-highlight')).toMatchObject({ status: 'active' });
  });

  test.each(['light', 'dark'])('every colour can be read in the %s scheme', async (scheme) => {
    const script = fenced('ts', '// Note\nfunction f(a: string) { return `a${a}` + 1; }');
    const tab = await readColoured(script, fenced('diff', '-old\n+new'));
    await tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);

    await eventually(async () => {
      const pairs = await tab.page.$$eval('pre span', (spans) =>
        spans.map((span) => [getComputedStyle(span).color, getComputedStyle(span.closest('code')).backgroundColor]),
      );
      expect(new Set(pairs.map(([colour]) => colour)).size).toBe(8);
      expect(pairs.filter((pair) => contrast(...pair) < 4.5)).toEqual([]);
    });
  });
});

test('formulas are off on a new site, and switching them on reaches old posts', async () => {
  const { id, html } = await ask(site.admin, { content: 'Take $x^2$.' });
  expect(html).toBe('<p>Take $x^2$.</p>\n');
  await switchPlugin(site, 'editor-formula', true);
  await eventually(async () =>
    expect(await site.visitor.call('GET question/info', { id })).toMatchObject({
      content: 'Take $x^2$.',
      html: '<p>Take <code class="formula">x^2</code>.</p>\n',
    }),
  );
});

describe('formulas', () => {
  beforeAll(() => switchPlugin(site, 'editor-formula', true));

  for (const check of conformanceSuite(formulaManifest)) test(check.name, () => check.run(site));

  const inline = (source) => `<code class="formula">${source}</code>`;
  const display = (source) => `<code class="formula formula-display">${source}</code>`;

  test.each([
    ['$a_1*b$ and $c*d_2$', `<p>${inline('a_1*b')} and ${inline('c*d_2')}</p>`],
    [tex`**$\{a<b\} \\ &amp;$**`, `<strong>${inline(tex`\{a&lt;b\} \\ &amp;amp;`)}</strong>`],
    ['| $|a|$ | b |\n|---|---|\n| $\\|x\\|$ | $5 |', `<td>${inline('\\|x\\|')}</td>\n<td>$5</td>`],
    ['> $$\n> a \\\\\n> - b\n> $$\n> So.', `<blockquote>\n<p>${display('a \\\\\n- b')}\nSo.</p>\n</blockquote>`],
    ['1. $$\n   a\n   $$\n2. b', `<li>${display('a')}</li>\n<li>b</li>`],
    [fenced('math', 'a_1 < $b$'), '<pre><code class="language-math">a_1 &lt; $b$\n</code></pre>'],
    ['$5 and $10, \\$x\\$, `$y$`', '<p>$5 and $10, $x$, <code>$y$</code></p>'],
  ])('%j is stored with %j', async (markdown, html) => {
    expect(await render(markdown)).toContain(html);
  });

  test("they are typeset within the page's policy, in the plugin's own fonts", async () => {
    const styled = tex`\vec{v} \pmb{a} \fcolorbox{red}{blue}{b} \oiint \errmessage{Boo}`;
    const tab = await read(`Take $${styled}$.\n\n$$\\frac{a}{b}$$\n\n${fenced('math', 'x^2')}`);
    await shows(tab, '.katex', 3);
    expect(await tab.count('.katex-display')).toBe(2);
    expect(await tab.count('.katex math')).toBe(3);
    expect(await tab.text('[data-post-body]')).not.toMatch(/\\|Copy/);
    await tab.page.waitForFunction(() =>
      [...document.fonts].some(({ family, status }) => family === 'KaTeX_Math' && status === 'loaded'),
    );
  });

  test('KaTeX is fetched only for a post that has a formula', async () => {
    const tab = await read('It costs $5 or $10.');
    await tab.idles();
    const fetched = tab.requests.filter((url) => url.includes('/editor-formula/'));
    expect(fetched).toContainEqual(expect.stringContaining('remote-entry.js'));
    expect(fetched).not.toContainEqual(expect.stringMatching(/\.(css|woff2)$/));
  });

  test('bad TeX shows its source and the reason, and the rest of the post is typeset', async () => {
    const tab = await read(tex`$\nope<b>$ and $\def\a#1{\a{#1#1}}\a x$ but $y$`);
    await shows(tab, '.katex', 1);
    await tab.sees(tex`\nope<b>Formula error: Undefined control sequence: \nope`);
    await tab.sees('This formula is too large to show.');
  });

  test('the TeX stays readable when KaTeX cannot be fetched', async () => {
    const question = await ask(site.admin);
    await answer(site.admin, question, 'Take $x^2$.');
    const tab = await openTab(site);
    tab.faults.set(/editor-formula.*\.css$/, { status: 404 });
    await tab.open(`/questions/${question.id}`);
    await eventually(() => expect(tab.requests).toContainEqual(expect.stringMatching(/editor-formula.*\.css$/)));
    await tab.idles();
    await tab.sees('Take x^2.');
  });

  test('on a phone a wide formula scrolls, and the page does not', async () => {
    const wide = tex`\frac{${'a + '.repeat(40)}b}{2}`;
    const tab = await read(`$$${wide}$$\n\nAnd $${wide}$.\n\n- $${wide}$`, { width: 360 });
    await shows(tab, '.katex', 3);
    const overflows = (selector) => tab.page.$eval(selector, (element) => element.scrollWidth > element.clientWidth);
    expect([await overflows('.formula-block'), await overflows('html')]).toEqual([true, false]);
  });

  test('a member writes formulas with the tools', async () => {
    const tab = await (await openTab(site)).becomes(site.admin, '/questions/ask');
    await tab.press('Inline formula');
    await tab.has('[role=toolbar] [data-symbol="∑"]');
    await tab.page.keyboard.type('x');
    await eventually(async () => expect(await tab.valueOf('Details')).toBe('$x$'));

    await tab.fill({ Details: 'We have ' });
    await tab.press('Formula');
    await tab.press('Insert', 'dialog');
    await tab.sees('Type a formula first.', 'dialog[open]');
    await tab.fill({ TeX: tex`\nope` });
    await tab.sees('Undefined control sequence', 'dialog[open]');
    await tab.fill({ TeX: 'y = ' });
    await tab.press('Fraction');
    await shows(tab, 'dialog .katex mfrac', 1);
    await tab.press('Insert', 'dialog');
    await eventually(async () => expect(await tab.valueOf('Details')).toBe('We have $$y = \\frac{a}{b}$$'));
  });
});
