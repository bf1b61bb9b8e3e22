// SQLite only: renders wait in memory.
import { eventually } from '@askloom/sdk/testing';
import { inside, probe } from '#test/archives';
import { newRenderLog } from '#test/render-log';
import { ask, fixture, newSite, reread, switchPlugin } from '#test/sites';

const LONG = 65_000;
const FLOOD = 30;

let site, busy, other;

beforeAll(async () => {
  site = await newSite({ plugins: [fixture('render-slow')] });
  await switchPlugin(site, 'render-slow', true);
  [busy, other] = [await site.addMember(), await site.addMember()];
});

const preview = (member, content) => member.call('POST post/render', { content });

/** Sends thirty slow previews as one member, and resolves once the first is being rendered. */
async function flood(log) {
  log.set('slow', true);
  const controller = new AbortController();
  const replies = Array.from({ length: FLOOD }, () =>
    fetch(`${site.url}/answer/api/v1/post/render`, {
      method: 'POST',
      headers: { Authorization: busy.token, 'Content-Type': 'application/json' },
      body: JSON.stringify({ content: log.text('flood', LONG) }),
      signal: controller.signal,
    }).then((response) => response.text()),
  );
  const ended = Promise.allSettled(replies);
  await eventually(() => expect(log.names()).toContain('flood'));
  return { hangUp: () => (controller.abort(), ended) };
}

const floodedSoFar = (log) => log.names().filter((name) => name === 'flood').length;

test('long previews and saves that are sent at once reach a plugin one at a time, and all come out whole', async () => {
  const log = newRenderLog(site);
  const htmls = await Promise.all(
    [busy, other, site.admin].flatMap((member) =>
      [1, 2].flatMap(() => [
        preview(member, log.text('preview', LONG)),
        ask(member, { content: log.text('save', LONG) }).then(({ html }) => html),
      ]),
    ),
  );
  expect(htmls.filter((html) => html.endsWith('<p>transformed</p>'))).toHaveLength(12);
  expect(log.mostAtOnce()).toBe(1);
});

test("one member's thirty previews hold up neither a save nor another member's preview", async () => {
  const log = newRenderLog(site);
  const { hangUp } = await flood(log);
  const [saved, previewed] = await Promise.all([
    ask(other, { content: log.text('save', LONG) }),
    preview(other, log.text('preview', LONG)),
  ]);
  expect(floodedSoFar(log)).toBeLessThan(FLOOD);
  for (const html of [saved.html, previewed]) expect(html).toContain('transformed');
  await hangUp();
});

test('previews that nobody waits for are not rendered', async () => {
  const log = newRenderLog(site);
  await (await flood(log)).hangUp();
  // A member's previews go in order, so this one comes after whatever is left of the others.
  await eventually(() => preview(busy, 'The last'));
  expect(floodedSoFar(log)).toBeLessThan(FLOOD);
});

test('a save that a slow render plugin keeps waiting is stored as plain text, and rendered later', async () => {
  const transform = '(html) => new Promise((resolve) => setTimeout(resolve, globalThis.isQuick ? 0 : 2000, html))';
  await site.addPlugin(probe('tardy', { type: ['route', 'render'], server: `render: { transform: ${transform} }` }));
  const saved = await Promise.all(Array.from({ length: 7 }, () => ask(other, { content: 'Some *stress*.' })));
  const plain = saved.find(({ html }) => html === '<p>Some *stress*.</p>');
  await inside(site.visitor, 'tardy', '(globalThis.isQuick = true)');
  await eventually(async () => expect((await reread(other, plain)).html).toContain('<em>stress</em>'));
});
