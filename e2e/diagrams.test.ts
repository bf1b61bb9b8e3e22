import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import manifest from '../plugins/diagrams/plugin.json';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { answer, ask, newSite, switchPlugin } from '#test/sites';

const fenced = (source, language = 'mermaid') => `\`\`\`${language}\n${source}\n\`\`\``;
const chain = (...labels) => `flowchart LR\n${labels.join(' --> ')}`;
const steps = (count) => Array.from({ length: count }, (_, index) => `step${index}`);

let site;
beforeAll(async () => {
  site = await newSite();
  for (const slug of ['diagrams', 'editor-formula']) await switchPlugin(site, slug, true);
});

const post = (...blocks) => ask(site.admin, { content: blocks.join('\n\n') });

async function read(question, options?) {
  const tab = await openTab(site, options);
  await tab.open(`/questions/${question.id}`);
  return tab;
}

const all = (tab, selector, property) =>
  tab.page.$$eval(selector, (elements, name) => elements.map((element) => element[name]), property);
const gives = (find, expected) => eventually(async () => expect(await find()).toEqual(expected));
const pictures = (tab) => all(tab, '.diagram img', 'alt');
const problems = (tab) => all(tab, '.diagram-problem', 'textContent');
const svgOf = async (tab) => decodeURIComponent((await all(tab, '.diagram img', 'src'))[0]);
const fetched = (tab) => tab.requests.filter((url) => url.includes('/static/plugins/diagrams/'));

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));

test('a page without a diagram fetches nothing of the plugin', async () => {
  const tab = await read(await post('About `mermaid`.', fenced('let mermaid;', 'js')));
  await tab.idles();
  expect(fetched(tab)).toEqual([]);
});

test('diagrams stand beside code and formulas, with a text for each, and only their types are fetched', async () => {
  const tab = await read(
    await post(
      fenced(chain('A["$1 & $2"]', '中文')),
      fenced('pie\naccTitle: Pets\naccDescr: Most are cats\n"Cats": 3\n"Dogs": 1', 'Mermaid'),
      fenced('let a;', 'js'),
      'And $x^2$.',
    ),
  );
  await gives(() => pictures(tab), ['Diagram: $1 & $2, 中文', 'Diagram: Pets. Most are cats']);
  expect(await all(tab, '.diagram img', 'naturalWidth')).not.toContain(0);
  await tab.has('.katex');
  await tab.sees('let a;');
  expect(fetched(tab).flatMap((url) => /diagram-(\w+)\.mjs$/.exec(url)?.[1] ?? [])).toEqual(['flowchart', 'pie']);

  expect(await tab.text('[data-post-body]')).not.toContain('flowchart LR');
  await tab.click('.diagram > button[aria-expanded=false]');
  await tab.sees('flowchart LR');
  expect(await violationsOn(tab)).toEqual([]);
});

test("a diagram's markup, links and options do nothing to the page", async () => {
  const target = `${site.url}/from-a-diagram`;
  const source = [
    `---\nconfig:\n  securityLevel: loose\n  htmlLabels: true\n  imageLabels: true\n  theme: forest\n---`,
    `%%{init: { "themeCSS": "* { background: url(${target}) }", "themeVariables": { "mainBkg": "#123456" } }}%%`,
    chain(`A["<img src='${target}'>"]`, 'B["<script>document.title = 1</script>"]', 'C'),
    `C@{ img: "${target}" }\nclick A "${target}"\nclick B call print()`,
  ].join('\n');
  const question = await post(fenced(source));
  const tab = await read(question);
  await gives(() => pictures(tab), [expect.stringContaining('<script>document.title = 1</script>')]);
  await tab.click('.diagram img');
  await tab.idles();

  expect(await all(tab, '.diagram *', 'localName')).toEqual(['div', 'img', 'button']);
  expect(await svgOf(tab)).not.toContain('#123456');
  expect(tab.requests.filter((url) => url.startsWith(target))).toEqual([]);
  expect(tab.path).toContain(question.id);
});

test('a diagram follows the scheme of the system, and that of the page', async () => {
  const tab = await read(await post(fenced(chain('A', 'B'))));
  const prefers = (value) => tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
  await tab.has('.diagram img');
  const light = await svgOf(tab);

  await prefers('dark');
  await gives(() => svgOf(tab), expect.not.stringContaining(light));
  await tab.page.evaluate(() => (document.documentElement.dataset.scheme = 'light'));
  await gives(() => svgOf(tab), light);
  await prefers('light');
});

test('on a phone a wide diagram scrolls, and the page does not', async () => {
  const tab = await read(await post(fenced(chain(...steps(12))), fenced(chain('A', 'B'))), { width: 360 });
  await gives(() => tab.count('.diagram img'), 2);
  const overflows = await tab.page.$$eval('html, .diagram-frame', (elements) =>
    elements.map((element) => element.scrollWidth > element.clientWidth),
  );
  expect(overflows).toEqual([false, true, false]);
});

test('a wrong or huge diagram keeps its source and says why, and the others are drawn', async () => {
  const question = await post(
    fenced('flowchart LR\nfirst -->'),
    fenced('<b>nonsense</b>'),
    fenced(chain(...steps(600))),
    fenced('block\ncolumns 9999\na space:9000 b'),
    fenced(chain('A', 'B')),
  );
  await answer(site.admin, question, Array(25).fill(fenced('pie\n"All": 1')).join('\n\n'));
  const tab = await read(question);
  await gives(
    () => problems(tab),
    [
      expect.stringMatching(/^This diagram has a mistake in line 2: Expected a node id/),
      expect.stringContaining('must start with its type'),
      'This diagram is too large to draw.',
      'This diagram is too large to draw.',
      'This post has more diagrams than can be drawn.',
    ],
  );
  await gives(() => tab.count('.diagram img'), 21);
  await tab.sees('first -->');
  await tab.sees('<b>nonsense</b>');
});

test('a diagram that takes too long is given up, with the rest of its post', async () => {
  const question = await post(fenced('endless'), fenced('second'));
  await answer(site.admin, question, fenced('third'));
  const tab = await openTab(site);
  // Mermaid's own limits stop every slow diagram that is known, so this stands in for it.
  const body = `export const initialize = () => {}, prepare = () => {};
    export function renderSync(source) {
      while (source === 'endless');
      return { svg: '<svg xmlns="http://www.w3.org/2000/svg"><text>' + source + '</text></svg>', width: 9, height: 9 };
    }`;
  tab.faults.set(/mermaid\.esm/, { status: 200, contentType: 'text/javascript', body });
  await tab.open(`/questions/${question.id}`);
  await gives(() => problems(tab), [expect.stringContaining('too long'), expect.stringContaining('more diagrams')]);
  await gives(() => pictures(tab), ['Diagram: third']);
});

test('the source stays when Mermaid cannot be fetched, and the next visit tries again', async () => {
  const question = await post(fenced(chain('A', 'B')));
  const tab = await openTab(site);
  tab.faults.set(/diagram-flowchart/, { status: 404 });
  await tab.open(`/questions/${question.id}`);
  await gives(() => problems(tab), [expect.stringContaining('could not be loaded')]);
  await tab.sees('A --> B');

  tab.faults.clear();
  await tab.follow('Tags');
  await tab.arrivesAt('/tags');
  await tab.page.goBack();
  await gives(() => pictures(tab), ['Diagram: A, B']);
});

test('the tool inserts a diagram, and the preview shows one in every frame while it is edited', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/questions/ask');
  await tab.press('Diagram');
  await gives(() => pictures(tab), [expect.stringContaining('Answered?')]);
  await tab.page.evaluate(() => {
    window.gaps = 0;
    const look = () => {
      if (!document.querySelector('.diagram:has(+ pre[hidden]) img')?.complete) window.gaps += 1;
      requestAnimationFrame(look);
    };
    look();
  });

  await tab.page.keyboard.type('D --> Later');
  await gives(() => pictures(tab), [expect.stringContaining('Later')]);
  await tab.page.keyboard.type(' -->');
  await gives(() => all(tab, '[data-post-body] code', 'textContent'), [expect.stringContaining('Later -->')]);
  await tab.page.keyboard.sendCharacter(' Last');
  await gives(() => pictures(tab), [expect.stringContaining('Last')]);
  expect(await tab.page.evaluate(() => window.gaps)).toBe(0);

  await tab.page.keyboard.type(' -->');
  await gives(() => problems(tab), [expect.stringContaining('line 5')]);
});
