import { eventually } from '@askloom/sdk/testing';
import { MOD, openTab } from '#test/browser';
import { ask, HOUR, newSite } from '#test/sites';

const PREVIEW = 'section[aria-label=Preview]';
const OPTIONS = '.cm-editor [role=option]';

let site, member, tab;

beforeAll(async () => {
  site = await newSite();
  member = await site.addMember();
  await site.addMember();
  await site.addMember();
});

beforeEach(async () => {
  tab = await (await openTab(site)).becomes(member, '/questions/ask');
});

const holds = (text, label = 'Details') => eventually(async () => expect(await tab.valueOf(label)).toBe(text));
const focused = () => tab.page.evaluate(() => document.activeElement.ariaLabel);
const type = (text) => tab.page.keyboard.type(text);

async function selectAllOf(text) {
  await tab.fill({ Details: text });
  await holds(text);
  await tab.hit(`${MOD}+a`);
}

test('each tool marks the selection, and takes its mark off again', async () => {
  for (const [tool, plain, marked] of [
    ['Heading', 'kiln', '## kiln'],
    ['Bold', 'hot kiln ', '**hot kiln** '],
    ['Bold', '- one\n- two', '- **one**\n- **two**'],
    ['Italic', 'kiln', '*kiln*'],
    ['Inline code', 'a`b', '``a`b``'],
    ['Link', 'kiln', '[kiln](https://)'],
    ['Quote', 'one\n\ntwo', '> one\n> \n> two'],
    ['Bullet list', 'one\ntwo', '- one\n- two'],
    ['Numbered list', 'one\ntwo', '1. one\n2. two'],
  ]) {
    await selectAllOf(plain);
    await tab.press(tool);
    await holds(marked);
    await tab.press(tool);
    await holds(plain);
  }
});

test('blocks are set apart from the text, and a fence is longer than any inside it', async () => {
  await selectAllOf('a\n```\nb');
  await tab.press('Code block');
  await holds('````\na\n```\nb\n````\n\n');
  await tab.press('Code block');
  await holds('a\n```\nb\n\n');

  await tab.fill({ Details: 'Above' });
  await tab.press('Horizontal rule');
  await tab.press('Table');
  await type('Cone');
  await tab.sees('Cone', `${PREVIEW} p + hr + table th`);
});

test('a post can be written and sent by keyboard, and the form is empty afterwards', async () => {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  await tab.open(`/questions/${(await ask(site.admin)).id}`);
  await tab.fill({ 'Your answer': 'Go ' });
  await tab.hit(`${MOD}+b`);
  await type('slowly');
  await tab.hit(`${MOD}+b`);
  await type('\n1. dry\nfire\n\n');
  await tab.hit(`${MOD}+Shift+Digit8`);
  await holds('Go **slowly**\n1. dry\n2. fire\n\n- ', 'Your answer');
  await tab.hit(`${MOD}+z`);
  await holds('Go **slowly**\n1. dry\n2. fire\n\n', 'Your answer');

  await tab.hit(`${MOD}+Enter`);
  await holds('', 'Your answer');
  await tab.sees('slowly', '[data-post-body] strong');
  await tab.press('Post your answer');
  await eventually(async () => expect(await focused()).toBe('Your answer'));
});

test.each([
  ['a closing fence goes back to its block’s margin', '```py\nif x:\n    y\n```\nz', '```py\nif x:\n    y\n```\nz'],
  ['a shorter fence inside a block keeps its indent', '````\n  a\n```', '````\n  a\n  ```'],
  ['a list ends with a blank line', '- a\nb\n\nc', '- a\n- b\n\nc'],
])('%s', async (_name, keys, text) => {
  await (await tab.field('Details')).focus();
  await type(keys);
  await holds(text);
});

test('the limit on links is told once there is a third', async () => {
  await tab.sees('to create a tag');
  await tab.fill({ Details: 'https://a.example https://b.example `https://c.example`' });
  await tab.sees('c.example', PREVIEW);
  expect(await tab.text()).not.toContain('two links');
  await tab.fill({ Details: 'https://a.example https://b.example https://c.example' });
  await tab.sees('You need 10 reputation to post more than two links at once.');
});

test('typing over formatted text breaks no rule of the security policy', async () => {
  for (const chord of [`${MOD}+a`, 'Shift+Home', 'Shift+ArrowUp']) {
    await tab.fill({ Details: '## One\n**two** `three`' });
    await tab.hit(chord);
    await type('x');
    await eventually(async () => expect(await tab.valueOf('Details')).toMatch(/^[^`]*x$/));
  }
});

test('the editor is labelled, takes the focus on an error, and lets Tab through', async () => {
  await tab.fill({ Title: 'A title that will do', Details: '', Tags: 'support,' });
  await tab.press('Post your question');
  await tab.sees('Cannot be empty.');
  await eventually(async () => expect(await focused()).toBe('Details'));
  expect(await tab.count('[role=textbox][aria-invalid=true]')).toBe(1);
  // React Hook Form gives the focus a second time, from a timer without a delay, which a test's keys can overtake.
  await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));

  for (const [chord, label] of [
    ['Shift+Tab', 'Heading'],
    ['ArrowRight', 'Bold'],
    ['End', 'Help'],
    ['ArrowRight', 'Heading'],
    ['Tab', 'Details'],
    ['Tab', null],
  ]) {
    await tab.hit(chord);
    expect(await focused()).toBe(label);
  }
  await tab.page.locator('label::-p-text(Details)').click();
  expect(await focused()).toBe('Details');
});

test('the preview is the HTML of the saved post', async () => {
  const html = (within) => tab.page.$eval(`${within} [data-post-body]`, (body) => body.innerHTML);
  expect(await tab.count(PREVIEW)).toBe(0);
  await tab.fill({
    Title: 'Alike before and after',
    Details: '##Hi\nList<String> [tag:support] ~~no~~',
    Tags: 'support,',
  });
  await tab.sees('no', `${PREVIEW} :is(s, del)`);
  const previewed = await html(PREVIEW);
  await tab.press('Post your question');
  await tab.sees('Alike before and after', 'h1');
  expect(await html('main')).toBe(previewed);
});

test('the preview outlasts a slow reply and a failed one, and stays off once it is switched off', async () => {
  await tab.fill({ Details: 'first' });
  await tab.sees('first', PREVIEW);
  const held = [];
  tab.holds.set(/post\/render/, held);
  await tab.fill({ Details: 'second' });
  await eventually(() => expect(held).not.toEqual([]));
  expect(await tab.text(PREVIEW)).toBe('first');
  tab.holds.clear();
  await tab.fill({ Details: 'third' });
  await tab.sees('third', PREVIEW);
  await Promise.all([
    tab.page.waitForResponse((reply) => reply.request().postData()?.includes('second')),
    held[0].continue(),
  ]);

  tab.faults.set(/post\/render/, null);
  await tab.fill({ Details: 'fourth' });
  await tab.sees('could not be updated', PREVIEW);
  expect([await tab.text(`${PREVIEW} [data-post-body]`), await tab.valueOf('Details')]).toEqual(['third', 'fourth']);

  await tab.press('Hide preview');
  await tab.open('/questions/ask');
  await holds('fourth');
  expect(await tab.count(PREVIEW)).toBe(0);
});

test.each([
  [429, 'base.too_many_requests'],
  [503, 'base.busy'],
])('after a %i the preview stays, waits as long as it was told to, and catches up by itself', async (code, reason) => {
  const previewsSent = () => tab.requests.filter((url) => url.endsWith('post/render')).length;
  await tab.fill({ Details: 'first' });
  await tab.sees('first', PREVIEW);
  await tab.stopsPolling();
  const body = JSON.stringify({ code, reason, msg: 'Not now', data: { retry_after: HOUR / 1000 } });
  tab.faults.set(/post\/render/, { status: code, contentType: 'application/json', body });
  await tab.fill({ Details: 'second' });
  await tab.sees('could not be updated', PREVIEW);

  const sent = previewsSent();
  await tab.fill({ Details: 'third' });
  await holds('third');
  await tab.idles();
  expect([previewsSent(), await tab.text(`${PREVIEW} [data-post-body]`)]).toEqual([sent, 'first']);
  expect(await tab.text()).not.toContain('Not now');

  tab.faults.clear();
  await tab.skips(HOUR);
  await eventually(async () => expect(await tab.text(PREVIEW)).toBe('third'));
});

test('@ offers members, except in code and in an address', async () => {
  await tab.fill({ Details: 'Ask ' });
  await type('@mem');
  await eventually(async () => {
    await tab.hit('ArrowDown');
    expect(await tab.text(`${OPTIONS}[aria-selected]`)).toContain('@member3');
  });
  await tab.hit('Enter');
  await holds('Ask @member3 ');

  tab.requests.length = 0;
  for (const start of ['me', '`a ', '```\n']) {
    await tab.fill({ Details: start });
    await type('@admi');
    await tab.sees('@admi', PREVIEW);
    expect(await tab.count(OPTIONS)).toBe(0);
    await tab.fill({ Details: '' });
  }
  expect(tab.requests.filter((url) => url.includes('info/search'))).toEqual([]);
});

test('the editor and its help fit a narrow phone', async () => {
  const overflowOf = (selector) => tab.page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);
  tab = await (await openTab(site, { width: 360, height: 700 })).becomes(member, '/questions/ask');
  await tab.fill({ Details: 'long'.repeat(60) });
  await tab.sees('long', PREVIEW);
  expect([await overflowOf('html'), await overflowOf('.cm-scroller')]).toEqual([0, 0]);

  await tab.press('Help');
  await tab.sees('@name', 'dialog');
  expect(await overflowOf('dialog')).toBe(0);
  await tab.hit('Escape');
  await eventually(async () => expect(await focused()).toBe('Details'));
});

test("a member can still post when the editor's script does not arrive", async () => {
  // The first tab may have the script in its cache.
  tab = await openTab(site);
  tab.faults.set(/shell\/editor\./, null);
  await tab.becomes(member, '/questions/ask');
  await tab.has('main textarea');
  await tab.fill({ Title: 'Written plainly', Details: 'No tools needed.', Tags: 'support,' });
  await tab.press('Post your question');
  await tab.sees('Written plainly', 'h1');
});
