import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { WHEN, writeDump, xmlOf } from '#test/dumps';
import { idsOf, newSite, reread, searchIds, tagNamed, testOnSqlite } from '#test/sites';

const SOURCE = 'https://tea.example.org';
const LATER = '2018-03-01T10:00:00.000';
const row = (PostId, PostHistoryTypeId, Text, more = {}) => ({
  PostId,
  PostHistoryTypeId,
  Text,
  RevisionGUID: `first-${PostId}`,
  UserId: 5,
  ...more,
});
const MARKDOWN = `##Brewing\r\n\r\nSee [tag:green], [meta-tag:faq], ${SOURCE}/questions/3/which-kettle/4#4 and https://other.example.org/questions/3/else-entirely.`;

const DUMP = {
  Users: [
    {
      Id: 5,
      DisplayName: 'Ann Lee',
      Reputation: 1234,
      AboutMe: '<p>I like <b>tea</b></p>',
      WebsiteUrl: 'javascript:alert(1)',
    },
    { Id: -1, DisplayName: 'Community', Reputation: 1 },
    { Id: 6, DisplayName: 'Ann Lee', Reputation: 7 },
    { Id: 7, DisplayName: '茶', Reputation: 1 },
  ],
  Posts: [
    {
      Id: 4,
      PostTypeId: 2,
      ParentId: 3,
      Score: -2,
      OwnerDisplayName: 'A guest',
      ContentLicense: 'CC BY-SA 4.0',
      Body: '<p>Use &lt;b&gt; and *stars*{{#x1}}{{#xD83C}}{{#xDF75}}, <a href="/q/1">here</a>.</p>\n<pre class="lang-js"><code>a &lt; b\n</code></pre>',
    },
    {
      Id: 1,
      PostTypeId: 1,
      Score: 7,
      ViewCount: 99,
      OwnerUserId: 5,
      Title: 'How hot & how long?',
      Tags: '<green><c++>',
      ContentLicense: 'CC BY-SA 3.0',
      Body: `<a href="${SOURCE}/questions/3/which-kettle/4#4">x</a> <a href="https://other.example.org/questions/3/else-entirely">y</a>`,
    },
    {
      Id: 3,
      PostTypeId: 1,
      OwnerUserId: 404,
      AcceptedAnswerId: 4,
      Title: 'Which kettle?',
      Tags: '|green|kettles|',
      Body: '<p>Oolongish</p>',
      ClosedDate: LATER,
    },
    { Id: 8, PostTypeId: 4, Body: 'Unoxidised leaves.' },
    { Id: 9, PostTypeId: 6, Body: 'A nomination' },
    { Id: 10, PostTypeId: 2, ParentId: 999, Body: 'An orphan' },
  ],
  PostHistory: [
    row(1, 5, MARKDOWN, { RevisionGUID: 'edit', CreationDate: LATER, UserId: 6, Comment: 'More detail' }),
    row(1, 1, 'How hot?'),
    row(1, 2, 'The first text'),
    row(1, 3, '<green>'),
    row(3, 10, '{"OriginalQuestionIds":[1]}', { Comment: 101, UserId: -1, CreationDate: LATER }),
  ],
  Comments: [
    { PostId: 1, Score: 3, Text: 'Good *one*', UserId: 7 },
    { PostId: 4, Text: 'Nobody’s' },
    { PostId: 999, Text: 'Lost' },
  ],
  Votes: [
    { PostId: 1, VoteTypeId: 2 },
    { PostId: 1, VoteTypeId: 5, UserId: 6 },
    { PostId: 999, VoteTypeId: 2 },
  ],
  Tags: [{ TagName: 'green', ExcerptPostId: 8, IsRequired: 'True' }],
  PostLinks: [
    { PostId: 3, RelatedPostId: 1, LinkTypeId: 3 },
    { PostId: 1, RelatedPostId: 999, LinkTypeId: 1 },
  ],
};

let site, dir, printed, first, second, answered;
const importInto = (target, folder, ...options) => target.run('import', 'stack-exchange', folder, ...options);
const countOn = async (target) => (await target.visitor.call('GET question/page', {})).count;
const titled = async (title) =>
  reread(
    site.visitor,
    (await site.visitor.call('GET question/page', {})).list.find((item) => item.title === title),
  );

beforeAll(async () => {
  [site, dir] = await Promise.all([newSite({ env: { TZ: 'Asia/Tokyo' } }), writeDump(DUMP)]);
  printed = await importInto(site, dir);
  [first, second] = [await titled('How hot & how long?'), await titled('Which kettle?')];
  [answered] = (await site.visitor.call('GET answer/page', { question_id: second.id })).list;
});

test('the report says what came in, and what was skipped and why', async () => {
  expect(printed).toMatchObject({ code: 0, stderr: '' });
  const lines = printed.stdout.split('\n').map((line) => line.trim());
  expect(lines).toEqual(
    expect.arrayContaining([
      '2 questions',
      '1 answers',
      '1 accepted answers',
      '2 comments',
      '3 tags',
      '1 bookmarks',
      '1 posts that are neither questions, answers nor tag descriptions',
      '1 answers to questions that are not in the dump',
      '1 comments on posts that are not in the dump',
      '1 votes on posts that are not in the dump',
      '1 links from or to questions that are not in the dump',
    ]),
  );
  expect((await site.run('check')).code).toBe(0);
  expect(await searchIds(site.visitor, 'oolongish')).toEqual([second.id]);
});

test('a post has its newest Markdown, its figures, its date in UTC and its revisions', async () => {
  expect(first).toMatchObject({
    vote_count: 7,
    collection_count: 1,
    create_time: Date.parse(`${WHEN.slice(0, 19)}Z`) / 1000,
    licence: 'CC BY-SA 3.0',
    version: 2,
  });
  expect(first.view_count).toBeGreaterThanOrEqual(99);
  expect(first.html).toMatch(/<h2>Brewing<\/h2>[^]*tag-name">green<[^]*tag-name">faq</);
  expect(first.top_comments.list).toMatchObject([
    { parsed_text: expect.stringContaining('<em>one</em>'), vote_count: 3, user_display_name: '茶' },
  ]);
  const { timeline } = await site.admin.call('GET activity/timeline', { object_id: first.id });
  expect(timeline.map((event) => event.activity_type)).toEqual(['edited', 'commented', 'asked']);
  expect(
    await site.admin.call('GET activity/timeline/detail', {
      new_revision_id: timeline[0].revision_id,
      old_revision_id: timeline[2].revision_id,
    }),
  ).toMatchObject({
    old_revision: { title: 'How hot?', original_text: 'The first text' },
    new_revision: { original_text: first.content },
  });
});

test('without a history, HTML becomes Markdown in which text stays text, and forbidden characters go', () => {
  expect(answered.content).toBe(
    `Use \\<b> and \\*stars\\*🍵, [here](${site.url}/questions/${first.id}).\n\n\`\`\`js\na < b\n\`\`\``,
  );
  expect(answered).toMatchObject({ vote_count: -2, accepted: 2 });
});

test('links lead to the imported posts, those to other sites stay, and a duplicate names its original', async () => {
  expect(first.content).toContain(
    `[x](${site.url}/questions/${second.id}/${answered.id}) and [y](https://other.example.org/questions/3/else-entirely).`,
  );
  expect(second).toMatchObject({ status: 2, operation: { duplicate_of: { id: first.id } } });
  expect(idsOf((await site.visitor.call('GET question/link', { question_id: second.id })).list)).toEqual([first.id]);
});

test('tags are read in both spellings, with their descriptions', async () => {
  expect([first, second].map(({ tags }) => tags.map((tag) => tag.slug_name).sort())).toEqual([
    ['c++', 'green'],
    ['green', 'kettles'],
  ]);
  expect(await tagNamed(site.visitor, 'green')).toMatchObject({
    original_text: 'Unoxidised leaves.',
    question_count: 2,
  });
  expect((await site.admin.call('GET admin/siteinfo/write')).recommend_tags).toMatchObject([{ slug_name: 'green' }]);
});

test('every author is credited, whether their name repeats or they have no row or no id', () => {
  expect(first.user_info).toMatchObject({ username: 'ann-lee', display_name: 'Ann Lee', rank: 1234, website: '' });
  expect(first.update_user_info).toMatchObject({
    username: expect.stringMatching(/^ann-lee-\d+$/),
    display_name: 'Ann Lee',
    rank: 7,
  });
  expect([
    second.user_info.display_name,
    answered.user_info.display_name,
    answered.top_comments.list[0].user_display_name,
  ]).toEqual(['user404', 'A guest', 'Anonymous']);
});

test('an account opens once an admin gives it an address, and new votes add to the old score', async () => {
  const { id, username, display_name } = first.user_info;
  await site.admin.call('PUT admin/user/profile', { user_id: id, username, display_name, email: 'ann@example.org' });
  await site.admin.call('PUT admin/user/password', { user_id: id, password: ADMIN.password });
  const ann = await site.logIn('ann@example.org');
  expect(await ann.call('GET user/info')).toMatchObject({ rank: 1234, bio: 'I like **tea**' });
  expect((await ann.call('GET notification/page', { type: 'inbox' })).count).toBe(0);
  expect((await site.admin.call('POST vote/up', { object_id: first.id })).votes).toBe(8);
  expect((await site.run('check')).code).toBe(0);
});

test('a repeated import adds nothing, though it takes a --source-url', async () => {
  expect(first.source_url).toBeUndefined();
  expect((await importInto(site, dir, '--source-url', 'tea.example.org/')).stdout).toContain('nothing was added');
  expect([await countOn(site), (await reread(site.visitor, first)).source_url]).toEqual([2, `${SOURCE}/q/1`]);
  for (const address of ['https://mistyped.example.org', SOURCE]) {
    expect((await importInto(site, dir, '--source-url', address)).stdout).toContain(`such as ${address}/q/1.`);
    expect((await reread(site.visitor, first)).source_url).toBe(`${address}/q/1`);
  }
  expect((await importInto(site, await writeDump({ Posts: DUMP.Posts }))).stderr).toContain('cannot be updated');
});

const OTHER = [{ Id: 50, PostTypeId: 1, Title: 'Другой', Body: 'Text' }];

testOnSqlite.each([
  [
    'a truncated file',
    { Posts: OTHER, Comments: xmlOf('Comments', DUMP.Comments).slice(0, -40) },
    /Comments\.xml, line 6: the file ends too early/,
  ],
  ['an empty file', { Posts: '' }, /Posts\.xml, line 1/],
  [
    'another file under its name',
    { Posts: xmlOf('Users', DUMP.Users) },
    /Posts\.xml, line 3: expected <posts> and found <users>/,
  ],
  [
    'a bad value',
    { Posts: [...OTHER, { PostTypeId: 1, CreationDate: 'yesterday' }] },
    /Posts\.xml, line 5: CreationDate="yesterday" is not a time/,
  ],
  ['a folder without posts', { Users: DUMP.Users }, /has no Posts\.xml/],
])('%s is refused, and nothing comes in', async (_, files, message) => {
  expect(await importInto(site, await writeDump(files))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
  expect(await countOn(site)).toBe(2);
});

test('a dry run reports and changes nothing, and Posts.xml alone will do, also in UTF-16', async () => {
  const folder = await writeDump({ Posts: Buffer.from(xmlOf('Posts', OTHER), 'utf16le') });
  expect((await importInto(site, folder, '--dry-run')).stdout).toMatch(/Would import:[^]* 1 questions/);
  expect(await countOn(site)).toBe(2);
  await importInto(site, folder);
  expect((await titled('Другой')).content).toBe('Text');
});

test('an import that is killed leaves the site sound, and resumes where it was', async () => {
  const many = Array.from({ length: 1000 }, (_, index) => ({
    PostTypeId: 1,
    Title: `Number ${index}`,
    Tags: '<many>',
    Body: '<p>Text</p>',
    Score: 1,
  }));
  const [target, folder] = await Promise.all([newSite(), writeDump({ Posts: many })]);
  const child = spawn(process.execPath, [
    process.env.ASKLOOM_BIN,
    'import',
    'stack-exchange',
    folder,
    '--data',
    target.dataDir,
  ]);
  await eventually(async () => expect(await countOn(target)).toBeGreaterThan(2), 60_000);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(await countOn(target)).toBeLessThan(1000);
  expect((await target.run('check')).code).toBe(0);

  expect((await importInto(target, folder)).stdout).toContain(' 1000 questions');
  expect([await countOn(target), (await target.run('check')).code]).toEqual([1000, 0]);
  expect(readdirSync(target.dataDir).filter((name) => name.startsWith('scratch'))).toEqual([]);
});
