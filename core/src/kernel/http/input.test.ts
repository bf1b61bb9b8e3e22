import { CALLS, routeOf } from '@askloom/sdk/contract';
import { ask, fieldError, newSite } from '#test/sites';

const VALID = { title: 'A title', content: 'A body', tags: [{ slug_name: 'brand-new' }] };

let site;
beforeAll(async () => (site = await newSite()));

const counts = async () => [
  (await site.visitor.call('GET question/page', {})).count,
  (await site.visitor.call('GET tags/page', {})).count,
];

test.each([
  ['broken JSON', { body: '{"title": ' }, { code: 400, msg: expect.stringContaining('not valid JSON'), data: null }],
  [
    'a form',
    { body: 'title=x', headers: { 'Content-Type': 'application/x-www-form-urlencoded' } },
    { code: 400, msg: expect.stringContaining('application/json') },
  ],
  ['a list', { body: '[]' }, { code: 400, msg: expect.stringContaining('object') }],
  [
    'a wrong type',
    { body: JSON.stringify({ ...VALID, title: 5 }) },
    { code: 400, msg: '“title” must be of the type string.', data: null },
  ],
  ['a missing field', { body: JSON.stringify({ ...VALID, content: undefined }) }, fieldError('content', 'empty')],
  ['a long title', { body: JSON.stringify({ ...VALID, title: 'x'.repeat(151) }) }, fieldError('title', '150')],
  [
    'deep nesting',
    { body: `{"title":${'['.repeat(5000)}${']'.repeat(5000)}}` },
    { code: 400, msg: expect.stringContaining('nested') },
  ],
  [
    'an oversized body',
    { body: JSON.stringify({ ...VALID, content: 'x'.repeat(2 ** 21) }) },
    { code: 413, msg: expect.stringContaining('1 MB') },
  ],
])('%s is refused with the reason, and writes nothing', async (_, request, refusal) => {
  const before = await counts();
  expect(await site.admin.attempt('POST question', undefined, request)).toMatchObject(refusal);
  expect(await counts()).toEqual(before);
});

test('lengths count code points, and emoji survive', async () => {
  const title = '😕'.repeat(150);
  expect(await ask(site.admin, { title, content: 'before 😕 after' })).toMatchObject({
    title,
    content: 'before 😕 after',
    url_title: 'topic',
  });
});

test('text that no database can store is replaced rather than cut', async () => {
  const { id } = await ask(site.admin, { content: "a\0b \ud800 $1 'c' $name" });
  expect((await site.visitor.call('GET question/info', { id })).content).toBe("a\uFFFDb \uFFFD $1 'c' $name");
});

test('empty and unknown query keys are ignored, and bad ones are named', async () => {
  expect((await site.visitor.attempt('GET question/page', { order: '', page: '', extra: 1 })).code).toBe(200);
  expect(await site.visitor.attempt('GET question/page', { page: -1 })).toMatchObject(fieldError('page'));
  expect(await site.visitor.attempt('GET question/page', { order: 'id; DROP' })).toMatchObject(
    fieldError('order', 'newest'),
  );
});

test('an unknown call gets a 404 in the envelope', async () => {
  const response = await fetch(`${site.url}/answer/api/v1/nothing`);
  expect([response.status, (await response.json()).reason]).toEqual([404, 'base.not_found']);
});

test('/openapi.json lists every call by its full path', async () => {
  const { paths } = await (await fetch(`${site.url}/openapi.json`)).json();
  for (const [name, { access }] of Object.entries(CALLS)) {
    const { method, path } = routeOf(name);
    expect(paths[path][method.toLowerCase()]['x-access']).toBe(access);
  }
  expect(paths['/answer/api/v1/search'].get.parameters).toContainEqual(
    expect.objectContaining({ name: 'q', required: true }),
  );
});
