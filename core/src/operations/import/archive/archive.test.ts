import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hashSync } from 'bcryptjs';
import sharp from 'sharp';
import { newFolder } from '#test/dumps';
import { visit, writeRecords } from '#test/neutral-archives';
import { newSite, reputationOf, reread, searchIds, tagNamed } from '#test/sites';

const OLD = 'https://old.example.org/forum';
const PASSWORD = 'an old password';
const LONG_TITLE = `Why ${'very '.repeat(40)}long?`;
const LONG_COMMENT = Array.from({ length: 60 }, (_, number) => `This is sentence ${number}.`).join(' ');
const day = (number) => `2020-01-${String(number).padStart(2, '0')}`;

const member = (id, more = {}) => ({
  type: 'member',
  id,
  name: id,
  email: `${id}@old.example.org`,
  password: hashSync(PASSWORD, 4),
  ...more,
});
const question = (id, more = {}) => ({
  type: 'question',
  id,
  title: id,
  body: 'Text',
  tags: ['tea'],
  author: 'ann',
  ...more,
});
const picture = async (id) => ({
  type: 'file',
  id,
  name: `${id}.png`,
  author: 'ann',
  base64: (
    await sharp({ create: { width: 4, height: 3, channels: 3, background: 'red' } })
      .png()
      .toBuffer()
  ).toString('base64'),
});

/** Each comes before what it names. */
const records = async () => [
  { type: 'vote', post: 'steep', member: 'bob', value: 1 },
  { type: 'vote', post: 1, member: 'ann', value: 1 },
  { type: 'vote', post: 1, member: 'ann', value: 1 },
  { type: 'comment', id: 'c', post: 1, body: LONG_COMMENT, author_name: 'A guest', created_at: day(5) },
  {
    type: 'answer',
    id: 1,
    question: 'steep',
    body: '<p>Ask <b>@Ann_B</b></p>',
    format: 'html',
    author: 'bob',
    created_at: day(3),
  },
  { type: 'answer', id: 2, question: 'steep', body: 'Buy pills', status: 'held', author: 'bob', created_at: day(4) },
  { type: 'revision', post: 'steep', title: 'At first', author: 'ann', created_at: day(1) },
  { type: 'revision', post: 'steep', title: 'steep', author: 'bob', summary: 'Shorter', created_at: day(2) },
  question('steep', { body: '![cup](/forum/files/cup.png)', accepted_answer: '1', score: 7, created_at: day(1) }),
  question('again', {
    duplicate_of: 'steep',
    tags: ['chai'],
    body: `See ${OLD}/t/steep/10/2, not \`${OLD}/t/10\` or [this](/forum/about).`,
  }),
  question('salaries', { space: 'hr', tags: ['layoffs'], body: 'Plan: ![plan](archive:file/plan)' }),
  question('long', { title: LONG_TITLE, body: '', tags: [], author: 'owner' }),
  {
    ...question('handbook', { editors: ['bob'], tags: [...'abcdefg'], format: 'text', body: '# 1 *x*\n<b>' }),
    type: 'article',
  },
  { type: 'tag', name: 'Chai', synonym_of: 'tea' },
  { type: 'bookmark', post: 1, member: 'bob' },
  { type: 'follow', tag: 'tea', member: 'bob' },
  { type: 'space', id: 'hr', name: 'People', grants: [{ group: 'hr', level: 'ask' }] },
  { type: 'membership', group: 'hr', member: 'ann' },
  { type: 'group', id: 'hr', name: 'HR' },
  member('ann', { username: 'Ann_B', reputation: 500, avatar: 'cup' }),
  member('bob'),
  member('owner', { email: 'ADMIN@example.org' }),
  member('twin', { email: 'bob@old.example.org' }),
  ...(await Promise.all(['cup', 'plan', 'unused'].map(picture))),
  ...Object.entries({ '/t/10': 'steep', '/t/10/2': 1, '/t/11': 'salaries' }).map(([at, post]) => ({
    type: 'address',
    path: at,
    post,
  })),
  { type: 'address', path: '/u/Ann_B', member: 'ann' },
  { type: 'address', path: '/files/cup.png', file: 'cup' },
  { type: 'address', path: '/uploads/original/1X/cup.png', file: 'cup' },
  { type: 'address_rule', from: '/t/*/{#topic}/{#post}', to: '/t/{topic}/{post}' },
  { type: 'address_rule', from: '/?topic={#topic}/**', to: '/t/{topic}' },
];

let site, file, report, ann, bob;

const importInto = (target, archive, ...flags) => target.run('import', 'archive', archive, ...flags);
const logIn = (target, name) => target.logIn(`${name}@old.example.org`, PASSWORD);
const threadsOf = async (client) =>
  Promise.all((await client.call('GET question/page', { order: 'newest' })).list.map((item) => reread(client, item)));
const titled = async (client, start) => (await threadsOf(client)).find(({ title }) => title.startsWith(start));
const answersTo = async (client, { id }) => (await client.call('GET answer/page', { question_id: id })).list;

beforeAll(async () => {
  site = await newSite();
  file = await writeRecords(await records(), { urls: [OLD] });
  const dry = await importInto(site, file, '--dry-run');
  report = await importInto(site, file);
  expect(report).toMatchObject({ code: 0 });
  expect(dry.stdout.match(/^ +\d+ .*/gm)).toEqual(report.stdout.match(/^ +\d+ .*/gm));
  [ann, bob] = [await logIn(site, 'ann'), await logIn(site, 'bob')];
});

test('a thread comes with its votes, history, image and mentions, whatever the order of its records', async () => {
  const steep = await titled(site.visitor, 'steep');
  const [answer, ...others] = await answersTo(site.visitor, steep);
  expect(steep).toMatchObject({
    vote_count: 7,
    accepted_answer_id: answer.id,
    collection_count: 1,
    update_user_info: { username: 'bob' },
  });
  expect([answer.vote_count, others]).toEqual([1, []]);
  expect(answer.html).toContain('<strong><a class="mention" href="/users/ann_b">');
  const [, image] = /src="([^"]+_4x3\.png)"/.exec(steep.html);
  expect((await fetch(image)).status).toBe(200);
  expect((await ann.call('GET user/info')).avatar.custom).toContain('/uploads/avatar/');
  expect(await searchIds(site.visitor, 'steep')).toContain(steep.id);
  expect(await tagNamed(bob, 'tea')).toMatchObject({ question_count: 2, is_follower: true });
  expect(report.stdout).toContain('1 files that no imported text uses');
  expect((await site.run('check')).code).toBe(0);
});

test('reputation is as given, or else as earned, and undoing an old vote takes back what it gave', async () => {
  expect([await reputationOf(ann), await reputationOf(bob)]).toEqual([500, 26]);
  const [answer] = await answersTo(ann, await titled(ann, 'steep'));
  await ann.call('POST vote/up', { object_id: answer.id, is_cancel: true });
  expect(await reputationOf(bob)).toBe(16);
});

test('what is beyond the limits is fitted, counted, and loses no text', async () => {
  const [long, handbook] = [await titled(site.visitor, 'Why'), await titled(site.visitor, 'handbook')];
  expect(long).toMatchObject({
    content: LONG_TITLE,
    tags: [{ slug_name: 'untagged' }],
    user_info: { id: site.admin.id },
  });
  expect(long.title).toMatch(/^Why (very ){20,}very…$/);
  expect([handbook.tags.length, handbook.html.replace(/\s+/g, ' ').trim()]).toEqual([
    5,
    '<p># 1 *x*<br /> &lt;b&gt;</p> <p>f, g</p>',
  ]);
  const [answer] = await answersTo(site.visitor, await titled(site.visitor, 'steep'));
  const { list } = await site.visitor.call('GET comment/page', { object_id: answer.id });
  expect(list.map(({ original_text: text }) => text).join(' ')).toBe(LONG_COMMENT);
  expect(list.map(({ user_display_name: name }) => name)).toEqual(['A guest', 'A guest', 'A guest']);
  for (const line of [
    '1 titles over 150',
    '1 comments over 600',
    '1 posts without a tag',
    '1 members whose address another account has',
  ])
    expect(report.stdout).toContain(line);
});

test('links lead to the imported posts, and old addresses redirect whoever may read them', async () => {
  const [steep, again, salaries] = await Promise.all(['steep', 'again', 'salaries'].map((title) => titled(ann, title)));
  const answerPath = `/questions/${steep.id}/${steep.accepted_answer_id}`;
  expect(again.content).toBe(`See ${site.url}${answerPath}, not \`${OLD}/t/10\` or [this](${OLD}/about).`);
  expect(again.operation.msg).toContain(`/questions/${steep.id}`);

  const target = async (client, address) => (await visit(site, client, address)).headers.get('location');
  expect(await target(null, '/forum/t/any-words/10/2/?u=bob')).toBe(answerPath);
  expect(await target(null, '/?topic=10/words')).toBe(`/questions/${steep.id}`);
  expect(await target(null, '/u/ann_b')).toBe('/users/ann_b');
  expect(await target(null, '/uploads/original/1X/cup.png')).toMatch(/^\/uploads\/post\//);
  expect(await target(ann, '/t/11')).toBe(`/questions/${salaries.id}`);
  for (const outsider of [null, bob]) expect((await visit(site, outsider, '/t/11')).status).toBe(404);
});

test("an address in one site's folder is not taken for another site's", async () => {
  const team = [
    { type: 'question', id: 'q', title: 'in a folder', body: 'Text', tags: ['team'], author_name: 'Guest' },
    { type: 'address', path: '/10/2', post: 'q' },
  ];
  await importInto(site, await writeRecords(team, { source: 'A team', urls: ['https://teams.example.org/t/ours'] }));
  const { id } = await titled(site.visitor, 'in a folder');
  expect((await visit(site, null, '/t/ours/10/2')).headers.get('location')).toBe(`/questions/${id}`);
});

async function expectRestricted(target, insider, outsider) {
  const salaries = await titled(insider, 'salaries');
  const [, image] = /src="([^"]+)"/.exec(salaries.html);
  expect(image).toContain(target.url);
  expect([(await visit(target, insider, image)).status, (await visit(target, outsider, image)).status]).toEqual([
    200, 404,
  ]);
  expect((await outsider.attempt('GET question/info', { id: salaries.id })).code).toBe(404);
  expect((await outsider.attempt('GET tag', { name: 'layoffs' })).code).toBe(404);
}

test("a restricted space's posts, files and tags are for its groups", () => expectRestricted(site, ann, bob));

test('a repeated import adds nothing, also from a file with other line ends and a byte-order mark', async () => {
  await writeFile(file, `\ufeff${(await readFile(file, 'utf8')).replaceAll('\n', '\r\n\r\n')}`);
  expect((await importInto(site, file)).stdout).toContain('imported already');
});

test('a bad record is named by its file and line, and nothing changes', async () => {
  const good = [member('eve'), question('fine', { author: 'eve' })];
  const faults = [
    ['{"type":"question","id":"x', 'the record is cut short'],
    [question('x', { author: 'eve', spcae: 'hr' }), '"spcae" is not a key of this question'],
    [question('x', { author: 'eve', space: 'hr' }), '"space" is "hr", but the archive has no space'],
    [question('x', { author: 'eve', created_at: '01/02/2024' }), '"created_at" must be a time such as'],
    [{ type: 'answer', id: 'fine', question: 'fine', body: 'Twice' }, 'an earlier post has the id "fine"'],
    [
      { type: 'file', id: 1, name: 'x', path: path.join('..', path.basename(path.dirname(file)), 'site.jsonl') },
      "the archive's folder has no file",
    ],
  ];
  for (const [record, problem] of faults) {
    const outcome = await importInto(site, await writeRecords([...good, record]), '--dry-run');
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining(`site.jsonl, line 4: ${problem}`) });
  }
  expect((await importInto(site, await writeRecords(good, { has_end: true }))).stderr).toContain(
    'the archive is cut short',
  );
  expect(await titled(site.admin, 'fine')).toBeUndefined();
});

test('odd records come in, a loss at the floor cannot be won back, and deleted posts publish no tag', async () => {
  const given = [
    member('low'),
    member('critic', { reputation: 500 }),
    member('wordy', { email: `${'x'.repeat(600)}@old.example.org` }),
    { type: 'group', id: 'constructor', name: 'Builders' },
    ...[1, 2].map((id) => ({ type: 'space', id, name: 'Deleted', grants: [] })),
    question('unloved', { author: 'low' }),
    { type: 'revision', post: 'unloved', tags: ['merged-since'] },
    { type: 'vote', post: 'unloved', member: 'critic', value: -1 },
    question('spam', { author: 'low', status: 'deleted', tags: ['pills'] }),
    { type: 'address', path: `/${'茶'.repeat(999)}`, post: 'unloved' },
    { type: 'skipped', what: 'constructor', count: 3 },
  ];
  const { stdout } = await importInto(site, await writeRecords(given));
  for (const line of ['1 addresses that are not valid', '1 old addresses that are too long', '3 constructor'])
    expect(stdout).toContain(line);
  const [low, critic] = [await logIn(site, 'low'), await logIn(site, 'critic')];
  const unloved = await titled(critic, 'unloved');
  expect(unloved).toMatchObject({ vote_count: -1, edit_time: 0 });
  await critic.call('POST vote/down', { object_id: unloved.id, is_cancel: true });
  expect(await reputationOf(low)).toBe(1);
  expect((await site.visitor.attempt('GET tag', { name: 'pills' })).code).toBe(404);
});

test('a private source on a public site is for its own members, and its orphans are skipped', async () => {
  const given = [
    member('cat'),
    question('internal', { author: 'gone', author_name: 'Former', tags: ['intranet'] }),
    question('lost', { space: 'nowhere' }),
    { type: 'answer', id: 1, question: 'lost', body: 'Lost too' },
  ];
  const { stdout } = await importInto(site, await writeRecords(given, { private: true, skip_orphans: true }));
  expect(stdout).toContain('1 answers that belong to something which is not imported');
  const cat = await logIn(site, 'cat');
  expect(await titled(cat, 'internal')).toMatchObject({
    user_info: { display_name: 'Former' },
    space: { name: 'Imported' },
  });
  expect([await titled(bob, 'internal'), await titled(site.admin, 'lost')]).toEqual([undefined, undefined]);
  expect((await bob.attempt('GET tag', { name: 'intranet' })).code).toBe(404);
});

test("the manual's script turns a CSV into an archive", async () => {
  const [, script] = /```js\n(.*?)```/s.exec(await readFile('docs/archive.md', 'utf8'));
  const dir = await newFolder();
  const rows = [
    'title,question,answer,tags,email',
    'From a sheet,"Line 1\nLine 2",Like so,"csv,sheets",dee@old.example.org',
    'Open one,Text,,,',
  ];
  await writeFile(path.join(dir, 'questions.csv'), rows.join('\r\n'));
  const archive = execFileSync(process.execPath, ['--input-type=module', '-', path.join(dir, 'questions.csv')], {
    input: script,
  });
  await writeFile(path.join(dir, 'questions.jsonl'), archive);
  expect((await importInto(site, path.join(dir, 'questions.jsonl'))).stdout).toContain('2 questions');
  expect(await titled(site.visitor, 'From a sheet')).toMatchObject({ answer_count: 1, user_info: { username: 'dee' } });
});

test('an export gives a new site the same threads, scores and access, and a private one stays private', async () => {
  await site.admin.call('PUT admin/siteinfo/login', {
    ...(await site.admin.call('GET admin/siteinfo/login')),
    login_required: true,
  });
  const archive = path.join(await newFolder(), 'site.jsonl.gz');
  expect((await site.run('export', archive)).code).toBe(0);
  expect(gunzipSync(await readFile(archive)).toString()).toMatch(/^\{"type":"archive".*\{"type":"end"\}\n$/s);
  const copy = await newSite();
  expect(await importInto(copy, archive)).toMatchObject({ code: 0 });

  const anonymous = (text) => text.replace(/https?:\/\/[\d.:]+\/\S+?(?=[\s,)]|$)/g, 'LINK');
  const seenBy = async (client) => ({
    reputation: await reputationOf(client),
    threads: await Promise.all(
      (await threadsOf(client)).map(async (thread) => ({
        ...Object.fromEntries(
          ['title', 'vote_count', 'vote_status', 'status', 'create_time', 'edit_time', 'is_article', 'space'].map(
            (key) => [key, thread[key]],
          ),
        ),
        by: thread.user_info.username,
        text: anonymous(thread.content),
        tags: thread.tags.map((tag) => tag.slug_name),
        answers: (await answersTo(client, thread)).map((one) => [
          one.content,
          one.vote_count,
          one.accepted,
          one.top_comments.count,
        ]),
      })),
    ),
  });
  for (const name of ['ann', 'bob', 'cat'])
    expect(await seenBy(await logIn(copy, name))).toEqual(await seenBy(await logIn(site, name)));
  await expectRestricted(copy, await logIn(copy, 'ann'), await logIn(copy, 'bob'));

  const steep = await titled(copy.admin, 'steep');
  expect((await titled(copy.admin, 'again')).content).toContain(
    `See ${copy.url}/questions/${steep.id}/${steep.accepted_answer_id},`,
  );
  expect((await copy.visitor.attempt('GET question/page', {})).code).toBe(401);
  expect((await visit(copy, null, '/t/10')).headers.get('location')).toBe(`/questions/${steep.id}`);
  expect((await visit(copy, null, '/u/ann_b')).headers.get('location')).toBeNull();
  expect((await copy.run('check')).code).toBe(0);
});
