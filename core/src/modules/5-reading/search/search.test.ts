import { eventually } from '@askloom/sdk/testing';
import { answer, ask, newSite, runSql, OPEN_SITE, searchIds, switchPlugin, untilFound } from '#test/sites';

const posts = {};
let site, member;

const found = async (q, more?, client = site.visitor) =>
  (await searchIds(client, q, more)).map((id) => Object.keys(posts).find((name) => posts[name].id === id));

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  posts.title = await ask(member, {
    title: 'Glazing porcelain',
    content: 'Which brush is best for the café bowls?',
    tags: ['clay'],
  });
  posts.body = await ask(site.admin, {
    title: 'Kiln trouble',
    content: `${'Filler words here. '.repeat(30)}My porcelain cracked while cooling.`,
    tags: ['clay', 'kiln'],
  });
  posts.cpp = await ask(site.admin, {
    title: 'Templates in C++',
    content: 'It says std::vector<int> is undefined.',
    tags: ['c++'],
  });
  posts.c = await ask(site.admin, { title: 'Pointers in C', content: '这里支持中文搜索吗 日本語のテキスト' });
  posts.answer = await answer(member, posts.body, 'Cool it slowly, and porcelain will survive.');
  await site.admin.call('POST answer/acceptance', { question_id: posts.body.id, answer_id: posts.answer.id });
  await site.admin.call('POST vote/up', { object_id: posts.answer.id });
  await untilFound(site.visitor, 'survive', posts.answer);
});

test.each([
  ['GLAZED', ['title']],
  ['cafe', ['title']],
  ['cracks', ['body']],
  ['porcelain cracks', ['body', 'title']],
  ['"porcelain cracked"', ['body']],
  ['“porcelain cracked”', ['body']],
  ['"cracked porcelain"', []],
  ['c++', ['cpp']],
  ['c', ['c']],
  ['std::vector<int>', ['cpp']],
  ['中文', ['c']],
  ['吗', ['c']],
  ['テキスト', ['c']],
  ['[c++]', ['cpp']],
  ['[clay] [KILN] is:question', ['body']],
  ['porcelain [unknown]', []],
  ['TypeError: [object Object] brush', ['title']],
  ['porcelain is:answer', ['answer']],
  ['is:answer is:question [clay]', ['answer']],
  ['user:member1 is:question', ['title']],
  ['porcelain score:1', ['answer']],
  ['porcelain answers:0', ['title']],
  ['porcelain hasaccepted:no', ['title']],
  ['isaccepted:yes', ['answer']],
  ['porcelain hasaccepted:yes', ['body']],
  ['isaccepted:no [clay]', []],
  ['user:@member1 is:question', ['title']],
  ['templ', ['cpp']],
  ['porcelain surv', ['answer', 'title']],
  ['porcelain views:50', []],
  ['" * ( \\ \' :* !', []],
])('%s finds %j', async (q, expected) => {
  expect(await found(q)).toEqual(expected);
});

test('user:me and inquestion name the caller and a question', async () => {
  expect(await found('user:me', { order: 'newest' }, member)).toEqual(['answer', 'title']);
  expect(await found(`inquestion:${posts.body.id}`)).toEqual(['answer']);
});

test('a match in a title ranks first, unless another order is asked for', async () => {
  expect((await found('porcelain'))[0]).toBe('title');
  expect(await found('porcelain', { order: 'newest' })).toEqual(['answer', 'title']);
  expect(await found('porcelain', { order: 'score' })).toEqual(['answer', 'title']);
  expect(await found('porcelain', { order: 'active' })).toEqual(['answer', 'title']);
});

test('when no post has all the words any will do, and the reply says so', async () => {
  expect(await site.visitor.call('GET search', { q: 'brush zebra' })).toMatchObject({ matched: 'any', count: 1 });
  expect(await site.visitor.call('GET search', { q: 'brush bowls' })).toMatchObject({ matched: 'all', count: 1 });
});

test('a misspelt word finds the near one, which the reply names and marks', async () => {
  expect(await site.visitor.call('GET search', { q: 'porcelian glazing', size: 1 })).toMatchObject({
    corrections: [{ typed: 'porcelian', word: 'porcelain' }],
    terms: ['porcelian', 'glazing', 'porcelain'],
    list: [{ object: { id: posts.title.id } }],
  });
});

test('the excerpt is the text around the match', async () => {
  expect((await site.visitor.call('GET search', { q: 'cracked' })).list[0].object.excerpt).toMatch(
    /^….* My porcelain cracked while cooling\.$/,
  );
});

test('an answer that is not accepted is found as that', async () => {
  const other = await answer(member, posts.cpp, 'Include the header.');
  expect(await searchIds(site.visitor, `isaccepted:no inquestion:${posts.cpp.id}`)).toEqual([other.id]);
});

test('the excerpt and the terms to mark follow a word’s other forms', async () => {
  const content = `A vintage tagine. ${'Filler words here. '.repeat(30)}One tag, tagged and noted, or not.`;
  const question = await ask(site.admin, { content });
  await untilFound(site.visitor, 'tagine', question);
  const reply = await site.visitor.call('GET search', { q: 'tags notes tagging' });
  expect(reply.terms).toEqual(['tags', 'notes', 'tagging', 'tag', 'tagged', 'noted']);
  const { excerpt, excerpt_marks: marks } = reply.list.find(({ object }) => object.id === question.id).object;
  expect(marks.map(([start, end]) => excerpt.slice(start, end))).toEqual(['tag', 'tagged', 'noted']);
});

test('the second page holds the rest', async () => {
  await Promise.all(Array.from({ length: 25 }, () => ask(site.admin, { content: 'A marmoset.' })));
  await eventually(async () => expect((await site.visitor.call('GET search', { q: 'marmoset' })).count).toBe(25));
  const pages = await Promise.all([1, 2].map((page) => searchIds(site.visitor, 'marmoset', { page, size: 20 })));
  expect([pages[1].length, new Set(pages.flat()).size]).toEqual([5, 25]);
});

test('the bundled search stays fed and answers while it is disabled', async () => {
  await switchPlugin(site, 'search-database', false);
  const inactive = await site.admin.call('GET admin/plugins', { status: 'inactive' });
  expect(inactive.filter(({ enabled, status }) => enabled || status !== 'inactive')).toMatchObject([
    { slug_name: 'search-database', status: 'standby' },
  ]);
  await untilFound(site.visitor, 'narwhal', await ask(site.admin, { content: 'A narwhal.' }));
});

test('an index that has been lost is built again', async () => {
  await site.stop();
  await runSql(site, `DROP TABLE plugin_search_database_entries`);
  await site.start();
  await untilFound(site.visitor, 'survive', posts.answer);
});
