import { execFileSync } from 'node:child_process';
import { Client, eventually } from '@askloom/sdk/testing';
import { newRenderLog } from '#test/render-log';
import { advanceClock, answer, ask, DAY, fixture, newSite, runSql, switchPlugin, testOnSqlite } from '#test/sites';

let site;

beforeAll(async () => {
  site = await newSite({ plugins: [fixture('render-slow')] });
  await switchPlugin(site, 'render-slow', true);
});

const revisionsOf = (post, more = {}, client = site.visitor) =>
  client.call('GET revisions', { object_id: post.id, ...more });
const htmlsOf = async (post) => (await revisionsOf(post)).map(({ content }) => content.html);

/** An answer that has had these texts. Its present text is another, so no job renders them. */
async function answerThatWas(...texts) {
  const post = await answer(site.admin, await ask(site.admin), texts[0]);
  for (const content of [...texts.slice(1), 'The present text.'])
    await site.admin.call('PUT answer', { id: post.id, content });
  return post;
}

/** The names of the texts that were rendered meanwhile. */
async function renderedDuring(log, work) {
  const { length: before } = log.names();
  await work();
  return log.names().slice(before).sort();
}

test('each revision is rendered once, whoever asks, however many at once, and whatever happens in between', async () => {
  const log = newRenderLog(site);
  const posts = [await answerThatWas(log.text('a'), log.text('b')), await answerThatWas(log.text('c'))];
  const readAll = () =>
    Promise.all(
      [site.visitor, site.admin, site.visitor].flatMap((client) => posts.map((post) => revisionsOf(post, {}, client))),
    );

  let first;
  expect(await renderedDuring(log, async () => (first = await readAll()))).toEqual(['a', 'b', 'c']);
  expect(first[0].map(({ content }) => content.html.endsWith('<p>transformed</p>'))).toEqual([false, true, true]);
  await ask(site.admin);
  await site.restart();
  const contentsOf = (lists) => lists.flat().map(({ content }) => content);
  expect(await renderedDuring(log, async () => expect(contentsOf(await readAll())).toEqual(contentsOf(first)))).toEqual(
    [],
  );
});

testOnSqlite('a render that a plugin failed on is shown, but not kept', async () => {
  const log = newRenderLog(site);
  const post = await answerThatWas(log.text('a'));
  log.set('failing', true);
  expect((await htmlsOf(post))[1]).toMatch(/<\/code><\/p>\n$/);
  log.set('failing', false);
  expect((await htmlsOf(post))[1]).toContain('transformed');
});

testOnSqlite('other render plugins, or another base path, give new HTML', async () => {
  const post = await answerThatWas(`${newRenderLog(site).text('a')} for @admin`);
  expect((await htmlsOf(post))[1]).toMatch(/href="\/users\/admin".*transformed/s);
  await switchPlugin(site, 'render-slow', false);
  expect((await htmlsOf(post))[1]).not.toContain('transformed');
  await switchPlugin(site, 'render-slow', true);

  await site.admin.call('PUT admin/siteinfo/general', { site_url: `${site.url}/qa` });
  const moved = new Client(`${site.url}/qa`, site.admin.token);
  const [, { content }] = await revisionsOf(post, {}, moved);
  await moved.call('PUT admin/siteinfo/general', { site_url: site.url });
  expect(content.html).toContain('href="/qa/users/admin"');
});

testOnSqlite('the terms of service are rendered once too', async () => {
  const log = newRenderLog(site);
  await site.admin.call('PUT admin/siteinfo/legal', { terms_of_service_original_text: log.text('terms') });
  for (const client of [site.visitor, site.admin]) {
    const terms = await client.call('GET siteinfo/legal', { info_type: 'tos' });
    expect(terms.terms_of_service_parsed_text).toContain('transformed');
  }
  expect(log.names()).toEqual(['terms']);
});

test('a list can be read in pages', async () => {
  const post = await answerThatWas('The first.', 'The second.');
  const all = await revisionsOf(post);
  const page = await revisionsOf(post, { page_size: 2 });
  expect([page, await revisionsOf(post, { page_size: 2, before: page[1].id })]).toEqual([all.slice(0, 2), [all[2]]]);
  expect([await revisionsOf(post, { before: '9'.repeat(20) }), await revisionsOf(post, { before: '0' })]).toEqual([
    all,
    [],
  ]);
});

/** Adds a hundred more of the revision that has this text. */
async function answerWithManyRevisions(text) {
  const post = await answerThatWas(text);
  const [, { id }] = await revisionsOf(post);
  const columns = 'subject_type, subject_id, author_id, status, summary, created_at, title, slug, tags, markdown';
  await runSql(
    site,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
    INSERT INTO revisions (${columns}) SELECT ${columns} FROM revisions, n WHERE id = ${id}`,
  );
  return post;
}

testOnSqlite('a hundred revisions of the greatest length are listed, but fewer whose HTML multiplies', async () => {
  expect(await revisionsOf(await answerWithManyRevisions('Some **text**. '.repeat(4369)))).toHaveLength(100);

  const post = await answerWithManyRevisions(`[a]: /${'b'.repeat(900)}\n\n${'[a] '.repeat(1000)}`);
  const page = await revisionsOf(post);
  expect(page).toHaveLength(23);
  expect(await revisionsOf(post, { before: page[22].id, page_size: 1 })).toHaveLength(1);
});

testOnSqlite('on a full disk revisions can still be read', async () => {
  const post = await answerThatWas('There is *no* room.');
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${site.pid}`, `--fsize=${bytes}:`]);
  limitFiles(1000);
  const htmls = await htmlsOf(post).finally(() => limitFiles('unlimited'));
  expect(htmls[1]).toContain('<em>no</em>');
});

test('stored HTML is deleted after thirty days', async () => {
  const stored = () => runSql(site, 'SELECT digest FROM renderings');
  await revisionsOf(await answerThatWas('Soon forgotten.'));
  expect(await stored()).not.toEqual([]);
  advanceClock(site, 31 * DAY);
  await eventually(async () => expect(await stored()).toEqual([]));
});
