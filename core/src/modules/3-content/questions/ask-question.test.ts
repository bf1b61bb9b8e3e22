import { advanceClock, ask, fieldError, MINUTE, newSite, setThresholds } from '#test/sites';

let site;
let member;
beforeAll(async () => {
  site = await newSite();
  member = await site.addMember();
});

const refusal = (asking) =>
  asking.then(
    () => undefined,
    (error) => error.envelope,
  );
const countOf = async (slug) => (await site.visitor.call('GET tag', { name: slug })).question_count;
const setWrite = (settings) => site.admin.call('PUT admin/siteinfo/write', settings);

test('a question comes back rendered, with its author, tags and an excerpt of plain text', async () => {
  const question = await ask(member, {
    title: "  What's <b>this</b> & that? ",
    content: `**Bold** & plain. ${'word '.repeat(100)}`,
  });
  expect(question).toMatchObject({
    title: "What's <b>this</b> & that?",
    url_title: 'whats-b-this-b-that',
    user_info: { id: member.id },
    tags: [{ slug_name: 'support' }],
  });
  expect(question.html).toContain('<strong>Bold</strong> &amp; plain.');
  expect(question.description).toMatch(/^Bold & plain\. word .*…$/);
  expect(question.description).toHaveLength(240);
});

test.each([
  ['中文搜索', 'zhong-wen-sou-suo'],
  ['Привет, мир', 'privet-mir'],
  ['???', 'topic'],
])('the title %s has the slug %s', async (title, slug) => {
  expect((await ask(member, { title })).url_title).toBe(slug);
});

test.each(['چگونه یک پرسش خوب بپرسم ', '如何提出一个好问题', 'Как задать хороший вопрос '])(
  'a title of 150 characters like %s has a page, one redirect away at most',
  async (words) => {
    const title = `${words.repeat(20).slice(0, 149)}?`;
    const { id, url_title: slug } = await ask(member, { title });
    expect(slug).toMatch(/^[a-z0-9][a-z0-9-]{0,148}[a-z0-9]$/);
    const { headers } = await fetch(`${site.url}/questions/${id}`, { redirect: 'manual' });
    const page = await fetch(site.url + headers.get('location'), { redirect: 'manual' });
    expect([page.status, await page.text()]).toEqual([200, expect.stringContaining(title)]);
  },
);

test('an emoji in a title and a body comes back unchanged', async () => {
  const texts = { title: 'before 😕 after', content: 'before 😕 after' };
  expect(await member.call('GET question/info', { id: (await ask(member, texts)).id })).toMatchObject(texts);
});

test('tags that differ in a symbol are different tags, and ones that differ in case are not', async () => {
  await ask(site.admin, { tags: ['c', 'c++', 'C#', '.net', '中文'] });
  const { tags } = await ask(site.admin, { tags: ['C++', 'c++', 'Unit Tests'] });
  expect(tags.map((tag) => tag.slug_name).sort()).toEqual(['c++', 'unit-tests']);
  expect(await Promise.all(['c', 'c++', 'c#', '.net', '中文'].map(countOf))).toEqual([1, 2, 1, 1, 1]);
});

test.each([
  [['ci / cd'], '+ # - . _'],
  [[], 'empty'],
  [['a', 'b', 'c', 'd', 'e', 'f'], '5'],
])('the tags %j are refused', async (tags, message) => {
  expect(await refusal(ask(site.admin, { tags }))).toMatchObject(fieldError('tags', message));
});

test('a new tag needs reputation, and the refusal says how much', async () => {
  expect(await refusal(ask(member, { tags: ['support', 'unheard-of'] }))).toMatchObject({
    code: 403,
    msg: expect.stringMatching(/unheard-of.*750/),
  });
  expect((await site.visitor.attempt('GET tag', { name: 'unheard-of' })).code).toBe(404);
});

test('a new tag keeps its name and description, and is suggested by either', async () => {
  await site.admin.call('POST question', {
    title: 'Pods',
    content: 'Pods?',
    tags: [{ slug_name: 'k8s', display_name: 'Kubernetes', original_text: 'Runs *containers*.' }],
  });
  expect(await site.visitor.call('GET tag', { name: 'K8S' })).toMatchObject({ description: 'Runs containers.' });
  for (const tag of ['Kube', 'k8'])
    expect(await member.call('GET question/tags', { tag })).toMatchObject([{ slug_name: 'k8s' }]);
  expect((await site.visitor.call('GET tags/page', { slug_name: 'ERNET' })).list).toMatchObject([{ slug_name: 'k8s' }]);
  expect((await site.visitor.call('GET tags/page', { slug_name: '%' })).count).toBe(0);
});

test('more than two links need reputation, and links in code do not count', async () => {
  const links = 'https://a.example https://b.example';
  expect(await refusal(ask(member, { content: `${links} https://c.example` }))).toMatchObject({
    code: 403,
    msg: expect.stringContaining('two links'),
  });
  expect(
    await refusal(ask(member, { content: `${links} \`https://c.example\` note[^1]\n\n[^1]: Here.` })),
  ).toBeUndefined();
});

test('reserved tags are for staff, and a required tag is required of everyone', async () => {
  await setWrite({
    required_tag: true,
    recommend_tags: [{ slug_name: 'c' }, { slug_name: 'k8s' }],
    reserved_tags: [{ slug_name: 'k8s' }],
  });
  expect(await site.admin.call('GET admin/siteinfo/write')).toMatchObject({
    recommend_tags: [{ slug_name: 'c' }],
    reserved_tags: [{ slug_name: 'k8s' }],
  });
  expect(await refusal(ask(member, { tags: ['c', 'k8s'] }))).toMatchObject(fieldError('tags', 'moderators'));
  expect(await refusal(ask(site.admin, { tags: ['k8s', 'left-behind'] }))).toMatchObject(
    fieldError('tags', 'at least one'),
  );
  expect((await site.visitor.attempt('GET tag', { name: 'left-behind' })).code).toBe(404);
  expect((await ask(site.admin, { tags: ['c++', 'k8s', 'c'] })).tags.map((tag) => tag.slug_name)).toEqual([
    'c',
    'k8s',
    'c++',
  ]);
  await setWrite({ required_tag: false, recommend_tags: [], reserved_tags: [] });
});

test('many questions at once, all with one new tag, are all posted and counted', async () => {
  await Promise.all(Array.from({ length: 30 }, () => ask(site.admin, { tags: ['stampede'] })));
  expect(await countOf('stampede')).toBe(30);
});

test('asking follows the privilege settings', async () => {
  await setThresholds(site, { 'question.add': 5 });
  expect(await refusal(ask(member))).toMatchObject({ code: 403, reason: 'error.rank.fail_to_meet_the_condition' });
  expect(await member.call('GET permission', { action: 'question.add,tag.add,question.close' })).toMatchObject({
    'question.add': { has_permission: false, no_permission_tip: expect.stringContaining('5 reputation') },
    'tag.add': { has_permission: true },
    'question.close': { has_permission: false },
  });
  await setThresholds(site);
});

// Not through the harness, since an outside contract knows only the real names.
test('an action that does not exist is denied, to an admin too', async () => {
  const response = await fetch(`${site.url}/answer/api/v1/permission?action=made.up`, {
    headers: { Authorization: site.admin.token },
  });
  expect((await response.json()).data['made.up'].has_permission).toBe(false);
});

test('the same question is posted once in five minutes, even when sent twice at once', async () => {
  const same = { title: 'Twice', content: 'Twice' };
  const outcomes = await Promise.all([refusal(ask(member, same)), refusal(ask(member, same))]);
  expect(outcomes.filter(Boolean)).toMatchObject([{ reason: 'base.duplicate_request_error' }]);
  advanceClock(site, 6 * MINUTE);
  expect(await refusal(ask(member, same))).toBeUndefined();
});
