import { rm, writeFile } from 'node:fs/promises';
import { eventually } from '@askloom/sdk/testing';
import { ask, fixture, newSite, switchPlugin } from '#test/sites';

let site;
beforeAll(async () => (site = await newSite({ plugins: [fixture('render-faulty')] })));

const render = (content) => site.admin.call('POST post/render', { content });
const htmlOf = async ({ id }) => (await site.visitor.call('GET question/info', { id })).html;

test.each([
  ['<script>alert(1)</script>', /<script/],
  ['<img src="x" onerror="alert(1)">', /onerror/],
  ['<a href="javascript:alert(1)">x</a>', /javascript/],
  ['<a href=" jav&#x09;ascript:alert(1)">x</a>', /ascript/],
  ['<img src="data:image/svg+xml,x">', /data:/],
  ['<div style="position:fixed" class="admin">x</div>', /style|class/],
  ['<a id="boot">x</a>', /id="boot"/],
  ['</div></main><p>x', /<\/(div|main)>/],
])('%s is made harmless', async (markdown, danger) => {
  expect(await render(markdown)).not.toMatch(danger);
});

test('links to other sites pass on no rank, and footnotes still find their notes', async () => {
  const html = await render('[a](https://example.org) b[^1]\n\n[^1]: Note');
  expect(html).toContain('<a href="https://example.org" rel="nofollow ugc noopener">');
  const targets = [...html.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);
  expect(targets).toHaveLength(2);
  for (const id of targets) expect(html).toContain(`id="${id}"`);
});

test('an excerpt isolates code only beside right-to-left words, and closes what it cuts', async () => {
  const excerptOf = async (content) => (await ask(site.admin, { content })).description;
  expect(await excerptOf('Use `--force` here')).toBe('Use --force here');
  expect(await excerptOf('جرب `--force` هنا')).toBe('جرب \u2066--force\u2069 هنا');
  expect(await excerptOf(`جرب \`${'x'.repeat(300)}\``)).toBe(`جرب \u2066${'x'.repeat(233)}\u2069…`);
});

test('without a parser posts are escaped text, old ones too, until it is enabled again', async () => {
  const old = await ask(site.admin, { content: '**old** <b>\nline' });
  await switchPlugin(site, 'render-markdown', false);
  const recent = await ask(site.admin, { content: '**new**' });
  expect(recent.html).toBe('<p>**new**</p>');
  await eventually(async () => expect(await htmlOf(old)).toBe('<p>**old** &lt;b&gt;<br />line</p>'));

  await switchPlugin(site, 'render-markdown', true);
  await eventually(async () =>
    expect([await htmlOf(recent), await htmlOf(old)].join()).toMatch(/<strong>new.*<strong>old/s),
  );
});

describe('with a transform', () => {
  beforeAll(() => switchPlugin(site, 'render-faulty', true));

  const stateOf = async () =>
    (await site.admin.call('GET admin/plugins', {})).find((plugin) => plugin.slug_name === 'render-faulty');
  const untilItWorks = () =>
    eventually(async () => expect(await render('*a*')).toBe('<p><em>a</em></p>\n<p>transformed</p>'));

  test('it runs after the parser, and the sanitiser after it', async () => {
    await untilItWorks();
    expect(await render('SCRIPT')).toBe('<p>SCRIPT</p>\n<img src="x" loading="lazy" />');
  });

  test("it sees none of the site's environment", async () => {
    expect(await render('ENV')).toBe('<p>0 variables</p>');
  });

  test.each([
    ['EXIT', 'ended with code 1'],
    ['SPIN', 'no answer within 3 s'],
    ['SQL', 'needs the permission "sql"'],
  ])('when it fails (%s), rendering goes on without it, the admin is told, and it recovers', async (word, error) => {
    expect(await render(`*${word}*`)).toBe(`<p><em>${word}</em></p>\n`);
    expect((await stateOf()).last_error).toContain(error);
    await untilItWorks();
  });

  test('a post that it failed on is rendered again later', async () => {
    const blocker = `${site.dataDir}/blocker`;
    await writeFile(blocker, '');
    const question = await ask(site.admin, { content: `THROW-WHILE ${blocker}` });
    expect(question.html).not.toContain('transformed');
    await rm(blocker);
    await eventually(async () => expect(await htmlOf(question)).toContain('transformed'));
  });

  test('switching it drops no request, and the choice survives a restart', async () => {
    let switching = true;
    const renders = (async () => {
      const seen = new Set();
      while (switching) seen.add(await render('*a*'));
      return seen;
    })();
    for (const enabled of [false, true, false, true]) await switchPlugin(site, 'render-faulty', enabled);
    switching = false;
    for (const html of await renders) expect(html).toContain('<em>a</em>');

    await site.restart();
    expect(await stateOf()).toMatchObject({ enabled: true, status: 'active' });
  });
});
