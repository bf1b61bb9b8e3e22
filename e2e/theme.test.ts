import { readFileSync } from 'node:fs';
import { violationsOn } from '#test/accessibility';
import { archive, remove } from '#test/archives';
import { openTab } from '#test/browser';
import { answer, ask, comment, fixture, newSite, OPEN_SITE, switchPlugin } from '#test/sites';

const MANUAL = readFileSync('docs/plugins/themes.md', 'utf8');

/** What the first column of the table under a heading names. */
function namesUnder(heading) {
  const rows = MANUAL.split('\n## ')
    .find((section) => section.startsWith(heading))
    .match(/^\| `.*?\|/gm);
  return rows.flatMap((cell) => cell.match(/[a-z-][a-z\d-]+/g));
}

let site, member, thread, article;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, plugins: [fixture('showcase')] });
  await switchPlugin(site, 'showcase', true);
  member = await site.addMember();
  await switchPlugin(site, 'content-health', true);
  article = await ask(site.admin, { is_article: true, content: '## One\n\n## Two' });
  await site.admin.attemptCommand('content-health', 'verify', 'question', article.id);
  // Enough for a second page.
  for (let count = 0; count < 20; count += 1) await ask(site.admin);
  const question = await ask(member, { content: 'It `crawls`.\n\n> Why?', fields: { edition: 'Home' } });
  const reply = await answer(site.admin, question);
  await member.call('POST answer/acceptance', { question_id: question.id, answer_id: reply.id });
  await comment(member, reply);
  thread = `/questions/${question.id}`;
});

test('every part and token in the manual exists, and a plain selector overrules the site on each', async () => {
  const [parts, tokens] = [namesUnder('Parts'), namesUnder('Tokens')];
  const RULES = {
    color: 'rgb(1, 2, 3)',
    'background-color': 'rgb(250, 251, 252)',
    'border-top-color': 'rgb(4, 5, 6)',
    'border-top-left-radius': '7px',
    'box-shadow': 'none',
    'font-size': '13px',
    'padding-left': '5px',
  };
  const tab = await (await openTab(site)).becomes(site.admin);
  const valuesOfTokens = () =>
    tab.page.evaluate((names) => names.map((name) => getComputedStyle(document.body).getPropertyValue(name)), tokens);
  expect(tokens.length).toBeGreaterThan(25);
  expect(await valuesOfTokens()).not.toContain('');

  const declarations = Object.entries(RULES)
    .map(([name, value]) => `${name}: ${value};`)
    .join('');
  const css = `${parts.map((part) => `[data-part='${part}']`).join()} { ${declarations} } :root { ${tokens.map((name) => `${name}: 3px;`).join('')} }`;
  await site.addPlugin(archive('blunt', { sdk: '^0.2.0', styles: true, files: { 'styles.css': css } }));
  const [seen, lost] = [new Set(), new Set()];
  const look = async (ready) => {
    await tab.has(ready);
    await tab.page.mouse.move(0, 0);
    await tab.idles();
    const found = await tab.page.$$eval(
      '[data-part]',
      (elements, rules) =>
        elements.map((element) => [
          element.dataset.part,
          Object.keys(rules).filter((name) => getComputedStyle(element).getPropertyValue(name) !== rules[name]),
        ]),
      RULES,
    );
    for (const [part, names] of found) {
      seen.add(part);
      for (const name of names) lost.add(`${part} ${name}`);
    }
    expect(new Set(await valuesOfTokens())).toEqual(new Set(['3px']));
  };

  await tab.open('/tags');
  await look('[data-part=tag]');
  await tab.follow('Questions', '[data-part=side-nav]');
  await look('[data-part=pager]');
  await tab.click('main h2 a');
  await tab.press('More actions on the question');
  await look('[data-part=menu]');
  await tab.choose('Create ticket', 'menuitem');
  await look('dialog input');
  await tab.open(`/questions/${article.id}`);
  await look('[data-part=field-badges]');
  await tab.open('/questions/ask');
  await look('[data-part=editor]');
  await tab.open('/board/broken');
  await look('[data-part=alert]');
  await tab.open('/admin/users');
  await look('table');
  await tab.follow('Dashboard');
  await look('[data-figure]');
  expect([...seen].sort()).toEqual(parts.sort());
  expect([...lost]).toEqual([]);
  await remove(site, 'blunt');
});

test('the example theme shows without any script, and is accessible in light and dark', async () => {
  await site.addPlugin(readFileSync('dist/examples/example-theme.tgz'));
  const plain = await openTab(site);
  plain.faults.set(/\.js$/, { status: 404 });
  await plain.page.goto(site.url + thread);
  const bar = (tab) => tab.page.$eval('[data-part=top-bar]', (element) => getComputedStyle(element).backgroundColor);
  expect(await bar(plain)).toBe('rgb(247, 240, 225)');

  const tab = await (await openTab(site, { width: 390 })).becomes(member);
  for (const path of ['/', thread, '/questions/ask']) {
    await tab.open(path);
    expect(await violationsOn(tab)).toEqual([]);
    expect(await bar(tab)).toBe('rgb(247, 240, 225)');
    expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});
