import { answer, ask, comment, fieldError, newSite, runSql, untilFound } from '#test/sites';

const ITEMS = 32;

let site, question;

beforeAll(async () => {
  site = await newSite();
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  question = await ask(site.admin);
});

const times = async (count, act) => {
  for (let index = 0; index < count; index += 1) await act(index);
};

/** Gives every text of a type 270 KB of HTML, which takes far longer through the API. */
const enlarge = (type) => runSql(site, `UPDATE posts SET html = '${'a'.repeat(270_000)}' WHERE type = '${type}'`);

const addComment = (index) => comment(site.admin, question, `Comment ${index}.`);
const addTag = (index) =>
  site.admin.call('POST tag', { slug_name: `tag${index}`, display_name: `tag${index}`, original_text: 'A tag.' });

async function expectOnlyShortPages(name, input) {
  expect(await site.visitor.attempt(name, { ...input, page_size: 1000 })).toMatchObject(fieldError('page_size', '30'));
  expect((await site.visitor.call(name, { ...input, page_size: 30 })).list).toHaveLength(30);
}

test('a long page of answers is served until they are too large, and a short one always', async () => {
  await times(ITEMS, () => answer(site.admin, question));
  const input = { question_id: question.id };
  expect((await site.visitor.call('GET answer/page', { ...input, page_size: 1000 })).list).toHaveLength(ITEMS);
  await enlarge('answer');
  await expectOnlyShortPages('GET answer/page', { ...input, order: 'created' });
});

test('so it is with comments, also those that come with answers, and with tags', async () => {
  const other = await ask(site.admin);
  await times(ITEMS, async (index) => {
    await comment(site.admin, await answer(site.admin, other));
    await addComment(index);
    await addTag(index);
  });
  await enlarge('comment');
  await enlarge('tag');
  await expectOnlyShortPages('GET answer/page', { question_id: other.id });
  await expectOnlyShortPages('GET comment/page', { object_id: question.id });
  await expectOnlyShortPages('GET personal/comment/page', { username: site.admin.username });
  await expectOnlyShortPages('GET tags/page', {});
});

test('a search looks for its excerpt only in the start of a vast post, and shows no markup from the cut', async () => {
  const vast = await ask(site.admin, { content: `[a]: /${'b'.repeat(60_000)}\n\nStart [a] [a] [a] wombat` });
  await untilFound(site.visitor, 'wombat', vast);
  expect((await site.visitor.call('GET search', { q: 'wombat' })).list[0].object.excerpt).toBe('Start a a');
});

test('a timeline has its latest thousand events, and its revisions besides', async () => {
  const busy = await ask(site.admin);
  await comment(site.admin, busy);
  const columns = 'subject_type, subject_id, kind, actor_id, comment_id, note, created_at';
  await runSql(
    site,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1100)
    INSERT INTO activities (${columns}) SELECT ${columns} FROM activities, n WHERE id = (SELECT max(id) FROM activities)`,
  );
  const { timeline } = await site.admin.call('GET activity/timeline', { object_id: busy.id });
  expect([timeline.length, timeline.at(-1).activity_type]).toEqual([1001, 'asked']);
});
