import { eventually } from '@askloom/sdk/testing';
import { answer, ask, fieldError, newSite, OPEN_SITE, runSql } from '#test/sites';

const HOSTILE = '"></script><img src=x> & 😕';

let site, question, accepted;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa' });
  question = await ask(site.admin, { title: `Kilns ${HOSTILE}`, content: 'Which **kiln**?' });
  await answer(site.admin, question, 'A gas one.');
  accepted = await answer(await site.addMember(), question, 'An electric one.');
  await site.admin.call('POST answer/acceptance', { question_id: question.id, answer_id: accepted.id });
});

const get = (path) => fetch(site.url + path, { redirect: 'manual' });
const textOf = async (path) => (await get(path)).text();
const pathOf = ({ id, url_title: slug }) => `/questions/${id}/${slug}`;
const locations = async (path) =>
  Array.from((await textOf(path)).matchAll(/<loc>(.*?)<\/loc>/g), ([, address]) => address);
const save = (group, input) => site.admin.attempt(`PUT admin/siteinfo/${group}`, input);

test('a question page describes itself as a QAPage, in which text stays text', async () => {
  const html = await textOf(pathOf(question));
  expect(html).not.toContain('<img');
  expect(JSON.parse(/<script type="application\/ld\+json">(.*?)<\/script>/s.exec(html)[1])).toMatchObject({
    '@type': 'QAPage',
    mainEntity: {
      name: question.title,
      answerCount: 2,
      author: { url: `${site.url}/users/admin` },
      acceptedAnswer: {
        text: expect.stringContaining('electric'),
        url: `${site.url}${pathOf(question)}/${accepted.id}`,
      },
      suggestedAnswer: [{ text: expect.stringContaining('gas') }],
    },
  });
});

test('questions, lists, tags and profiles each have a title, a description, a canonical address and Open Graph', async () => {
  await save('general', { description: 'All about clay.' });
  const pages = [
    [pathOf(question), 'Kilns', 'Which kiln?'],
    ['/questions', 'Questions', 'All about clay.'],
    ['/tags/support', 'Questions tagged support', ''],
    ['/users/admin', 'admin', 'admin. Reputation: 3'],
  ];
  for (const [path, title, description] of pages) {
    const html = await textOf(`${path}?utm_source=x`);
    for (const part of [
      `<title>${title}`,
      `property="og:title" content="${title}`,
      `name="description" content="${description}`,
      `rel="canonical" href="${site.url}${path}"`,
      `property="og:url" content="${site.url}${path}"`,
    ])
      expect(html).toContain(part);
    expect(html).not.toContain('noindex');
  }
});

test('a list has one canonical address however it is spelt, and a description before the site has one', async () => {
  const fresh = await newSite();
  for (const path of ['/questions/', '/Questions']) {
    const html = await (await fetch(fresh.url + path)).text();
    expect(html).toContain(`rel="canonical" href="${fresh.url}/questions"`);
    expect(html).toContain('name="description" content="Questions and answers on Test site."');
  }
});

test.each([
  '/users/nobody',
  '/users/admin/nothing',
  '/users/admin/answers?page=9',
  '/tags?page=9',
  '/tags/support?page=9',
  '/badges/nothing',
  '/tos',
  '/sitemap/question-2.xml',
  '/sitemap/question-0.xml',
])('%s is a 404', async (path) => {
  expect((await get(path)).status).toBe(404);
});

test('a page of answers past the end is a 404, and an unlisted question is not to be indexed', async () => {
  expect((await get(`${pathOf(question)}?page=2`)).status).toBe(404);
  const unlisted = await ask(site.admin);
  expect(await locations('/sitemap.xml')).toContain(site.url + pathOf(unlisted));
  await site.admin.call('PUT question/operation', { id: unlisted.id, operation: 'hide' });
  expect(await textOf(pathOf(unlisted))).toContain('<meta name="robots" content="noindex"/>');
  expect(await locations('/sitemap.xml')).toHaveLength(3);
});

test('robots.txt, OpenSearch and the manifests follow the settings, under the base path', async () => {
  await save('general', { name: 'Q & <A>' });
  expect(await textOf('/robots.txt')).toContain(`Sitemap: ${site.url}/sitemap.xml`);
  expect(await textOf('/opensearch.xml')).toMatch(
    new RegExp(`<ShortName>Q &amp; &lt;A&gt;</ShortName>.*template="${site.url}/search\\?q={searchTerms}"`, 's'),
  );

  const icon = `${site.url}/uploads/branding/icon.png`;
  expect(await save('branding', { favicon: 'javascript:alert(1)' })).toMatchObject(fieldError('favicon'));
  await save('branding', { square_icon: icon });
  await save('theme', { theme: 'default', theme_config: { default: { primary_color: ' #F60 ' } } });
  expect(await (await get('/manifest.json')).json()).toMatchObject({
    name: 'Q & <A>',
    start_url: `${site.url}/`,
    theme_color: '#ff6600',
    icons: { 128: icon },
  });
  expect([
    (await (await get('/site.webmanifest')).json()).icons[0].src,
    (await get('/favicon.ico')).headers.get('location'),
  ]).toEqual([icon, icon]);
});

test('a zone, a language or a colour that does not exist is refused by name', async () => {
  expect(await save('interface', { time_zone: 'Mars/Olympus' })).toMatchObject(fieldError('time_zone'));
  expect(await save('interface', { language: 'xx_XX' })).toMatchObject(fieldError('language'));
  expect(await save('theme', { theme_config: { default: { primary_color: 'red;}body{display:none' } } })).toMatchObject(
    fieldError('primary_color'),
  );
});

test('only the admin’s own code widens the policy, and only where it runs', async () => {
  await save('custom-css-html', {
    custom_head: '<script src="https://stats.example/a.js"></script>',
    custom_css: 'body{margin:1px}',
  });
  const policyOf = async (path) => (await get(path)).headers.get('content-security-policy');
  expect([await policyOf('/'), await textOf('/custom.css')]).toEqual([
    expect.stringMatching(/script-src 'self' https:\/\/stats\.example 'nonce/),
    'body{margin:1px}',
  ]);
  for (const path of ['/admin/css-html', '/users/login', '/?safe-mode']) {
    expect(await policyOf(path)).not.toContain('stats.example');
    expect(await textOf(path)).not.toMatch(/<script nonce="[^"]*" src|custom\.css/);
  }
});

test('from 50,000 questions the sitemap is an index of files', async () => {
  await runSql(
    site,
    `WITH RECURSIVE n(i) AS (SELECT 1001 UNION ALL SELECT i + 1 FROM n WHERE i < 51000)
    INSERT INTO posts (id, type, rendered_with, excerpt, html, markdown) SELECT i, 'question', (SELECT max(rendered_with) FROM posts), '', '', '' FROM n`,
  );
  await runSql(
    site,
    "INSERT INTO questions (id, author_id, title, slug, status, created_at, active_at) SELECT id, 1, 'T', 't', 'normal', 0, 0 FROM posts WHERE id > 1000",
  );
  await runSql(site, 'UPDATE question_totals SET listed = listed + 50000');
  await eventually(async () => expect(await locations('/sitemap.xml')).toHaveLength(2));
  expect(await locations('/sitemap.xml')).toEqual([1, 2].map((number) => `${site.url}/sitemap/question-${number}.xml`));
  const files = [await locations('/sitemap/question-1.xml'), await locations('/sitemap/question-2.xml')];
  expect([files[0].length, files[1].length, new Set(files.flat()).size]).toEqual([50_000, 3, 50_003]);
});

test('a private site has no sitemap and no OpenSearch, and still shows its terms', async () => {
  await save('legal', {
    terms_of_service_original_text: '## Be kind',
    terms_of_service_parsed_text: '<script>1</script>',
  });
  await save('login', { login_required: true });
  for (const path of ['/sitemap.xml', '/sitemap/question-1.xml', '/opensearch.xml'])
    expect((await get(path)).status).toBe(404);
  expect(await textOf('/tos')).toContain('Be kind</h2>');
  expect(await site.visitor.call('GET siteinfo/legal', { info_type: 'privacy' })).toEqual({});
});
