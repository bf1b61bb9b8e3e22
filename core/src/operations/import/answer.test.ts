import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { keyOf } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { IDS, OLD_PASSWORD, PIXEL } from '#test/answer-rows';
import { writeAnswerSite } from '#test/answer-site';
import { newFolder } from '#test/dumps';
import { ask, idsOf, newSite, reputationOf, reread, runSql, searchIds, tagNamed, testWith } from '#test/sites';
import { timeReader } from './answer/times';

const SOURCES = [
  ['sqlite3', 24, true],
  ['sqlite3', 35, true],
  ['postgres', 35, process.env.TEST_POSTGRES_URL],
  ['mysql', 24, process.env.TEST_MYSQL_URL],
];

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .sort()
    .map((name) => [name, statSync(path.join(dir, name)).mtimeMs]);

// Every source is first read into the same staging tables, so one of them is enough to test the way into PostgreSQL.
const sources =
  process.env.TEST_DATABASE === 'postgres' ? SOURCES.filter(([driver]) => driver === 'postgres') : SOURCES;

for (const [driver, version, server] of sources) {
  testWith(server)(`a site on ${driver}, schema ${version}, comes over whole and keeps its ids`, async () => {
    const [site, dir] = await Promise.all([newSite(), writeAnswerSite(driver, version)]);
    const before = filesIn(dir);
    const run = () => site.run('import', 'answer', dir, '--time-zone', 'Asia/Shanghai');
    const { stdout, stderr } = await run();
    expect(stderr).toBe('');
    expect(stdout).toMatch(/ 4 questions\n[^]* 1 answers to questions that no longer exist\n/);
    expect(stdout.match(/setting ".*/g)).toEqual(['setting "min_tags", which this site does not have']);
    expect(filesIn(dir)).toEqual(before);
    expect((await site.run('check')).code).toBe(0);

    const [boss, max, ann] = await Promise.all(
      ['boss', 'maxpower', 'ann'].map((name) => site.logIn(`${name}@old.example.org`, OLD_PASSWORD)),
    );
    await expectContent(site, max, boss);
    await expectMembers(site, max, ann, boss);
    await expectSettings(site, boss, version);

    // An old vote is taken back with just what it gave, and new ids go on from Answer's sequence.
    await boss.call('POST vote/up', { object_id: IDS.answer, is_cancel: true });
    expect(await reputationOf(max)).toBe(130);
    expect(keyOf('question', (await ask(boss, { tags: ['go'] })).id)).toBeGreaterThan(IDS.last);
    expect((await run()).stdout).toContain('nothing was added');
    expect((await site.run('check')).code).toBe(0);
  });
}

async function expectContent(site, max, boss) {
  const question = await reread(max, { id: IDS.question });
  expect(question).toMatchObject({
    id: IDS.question,
    title: '怎么 use channels?',
    create_time: Date.UTC(2024, 2, 1, 4) / 1000,
    pin: 2,
    accepted_answer_id: IDS.answer,
    collected: true,
    is_followed: true,
    user_info: { id: '3' },
    update_user_info: { username: 'boss' },
    version: 2,
  });
  expect(question.view_count).toBeGreaterThanOrEqual(42);
  expect(question.html).toContain(`href="/questions/${IDS.closed}"`);
  const [, image, attachment] = /src="(.*?)".*?href="(.*?)"/.exec(question.html);
  expect(image).toBe(`${site.url}/uploads/post/Shot.png`);
  expect(Buffer.from(await (await fetch(image)).arrayBuffer())).toEqual(PIXEL);
  const download = await fetch(attachment);
  expect([download.headers.get('content-disposition'), await download.text()]).toEqual([
    'attachment; filename="my notes.pdf"',
    'The notes',
  ]);

  expect((await boss.call('GET answer/page', { question_id: IDS.question })).list).toMatchObject([
    {
      id: IDS.answer,
      vote_count: 1,
      vote_status: 'vote_up',
      reaction_summary: [{ emoji: 'heart', count: 1 }],
      top_comments: { list: [{ comment_id: IDS.comment }, { reply_comment_id: IDS.comment }] },
    },
  ]);
  expect(await reread(max, { id: IDS.closed })).toMatchObject({
    vote_count: -1,
    version: 1,
    user_info: { status: 'deleted' },
    operation: { duplicate_of: { id: IDS.question } },
  });
  expect(await reread(boss, { id: IDS.deleted })).toMatchObject({ status: 10, tags: [{ slug_name: 'go' }] });
  expect(idsOf((await site.visitor.call('GET question/page', {})).list)).toEqual([IDS.question, IDS.closed]);
  expect(await tagNamed(max, 'go')).toMatchObject({
    tag_id: IDS.tag,
    question_count: 2,
    follow_count: 1,
  });
  expect((await boss.call('GET admin/siteinfo/write')).recommend_tags).toMatchObject([{ slug_name: 'go' }]);
  expect(await searchIds(site.visitor, 'zebrafish')).toEqual([IDS.question]);
  expect(await searchIds(site.visitor, 'reputation')).toEqual([]);

  const { timeline } = await max.call('GET activity/timeline', { object_id: IDS.question });
  expect(timeline.map((event) => event.activity_type).sort()).toEqual(['accept', 'answered', 'asked', 'edited', 'pin']);
  const queues = await boss.call('GET reviewing/type', {});
  expect(queues.map((queue) => queue.todo_amount)).toEqual([1, 1, 1]);
}

async function expectMembers(site, max, ann, boss) {
  expect(await max.call('GET user/info')).toMatchObject({
    id: '2',
    rank: 140,
    bio_html: expect.stringContaining('<em>fix</em> things 🔧'),
  });
  expect((await site.visitor.call('GET personal/user/info', { username: 'MaxPower' })).avatar).toBe(
    `${site.url}/uploads/avatar/Max.png`,
  );
  expect((await fetch(`${site.url}/users/Ann%20Lee`)).status).toBe(200);
  expect([(await ann.call('GET user/info')).role_id, (await boss.call('GET user/info')).role_id]).toEqual([3, 2]);
  expect(
    (await site.visitor.attempt('POST user/login/email', { e_mail: 'banned@old.example.org', pass: OLD_PASSWORD }))
      .reason,
  ).toBe('error.user.suspended');
  expect((await site.visitor.call('GET badge/user/awards', { username: 'maxpower' })).list).toMatchObject([
    { name: 'Solved' },
  ]);
  expect((await max.call('GET notification/page', { type: 'inbox' })).count).toBe(0);
  await max.call('PUT user/info', { username: 'MaxPower', bio: 'Only this' });

  // The first login replaces the old hash, and the owner's own account is still there.
  await site.logIn('maxpower@old.example.org', OLD_PASSWORD);
  expect(await runSql(site, "SELECT id FROM users WHERE password_hash LIKE '$2%' AND id <= 3")).toEqual([]);
  expect((await (await site.logIn(ADMIN.email)).call('GET user/info')).is_admin).toBe(true);
}

async function expectSettings(site, boss, version) {
  await eventually(async () =>
    expect(await site.visitor.call('GET siteinfo')).toMatchObject({
      general: { name: 'Tom & Jerry', short_description: "It's <ours>", site_url: site.url },
      interface: { time_zone: 'Europe/Oslo' },
      branding: { logo: `${site.url}/uploads/branding/Logo.png` },
      login: {
        allow_new_registrations: false,
        allow_password_login: true,
        allow_email_domains: version === 24 ? ['old.example.org', '*.edu'] : [],
      },
      site_write: { restrict_answer: false, authorized_attachment_extensions: ['pdf'] },
    }),
  );
  expect(await boss.call('GET admin/setting/smtp')).toMatchObject({
    from_name: 'Old sender',
    smtp_port: 2525,
    encryption: 'TLS',
  });
  const { selected_level: level, options } = await boss.call('GET admin/setting/privileges');
  expect([level, options.at(-1).privileges.find(({ key }) => key === 'rank.tag.add').value]).toEqual([99, 77]);
}

test('an owner who installed with their old address gets their old account', async () => {
  const site = await newSite({ install: false });
  await site.visitor.call('POST installation/init', site.database.input);
  const details = { lang: 'en_US', site_name: 'New', site_url: site.url, contact_email: ADMIN.email };
  await site.visitor.call('POST installation/base-info', { ...details, ...ADMIN, email: 'maxpower@old.example.org' });
  expect((await site.run('import', 'answer', await writeAnswerSite('sqlite3'))).code).toBe(0);
  const owner = await site.logIn('maxpower@old.example.org', OLD_PASSWORD);
  expect(await owner.call('GET user/info')).toMatchObject({ id: '2', is_admin: true });
});

test('a wrong folder, an old schema and a site that is in use are refused, and a dry run changes nothing', async () => {
  const [site, dir] = await Promise.all([newSite(), writeAnswerSite('sqlite3')]);
  const refusal = async (folder) => (await site.run('import', 'answer', folder)).stderr;
  expect(await refusal(await newFolder())).toContain('conf/config.yaml');
  expect(await refusal(await writeAnswerSite('sqlite3', 23))).toContain('Upgrade Answer first');
  expect((await site.run('import', 'answer', dir, '--connection', dir)).stderr).toContain('Name the file with');
  expect((await site.run('import', 'answer', dir, '--dry-run')).stdout).toMatch(
    /Would import:[^]* 4 questions[^]*Links and images move from https:..old/,
  );
  await ask(site.admin);
  expect(await refusal(dir)).toContain('needs a new site');
  expect((await site.admin.call('GET question/page', {})).count).toBe(3);
});

test('times are read by the zone’s offset on their own day, and unset ones as never', () => {
  const read = timeReader('America/New_York');
  expect(
    ['2024-03-10 01:59:00', '2024-03-10 03:00:00', '2024-03-10T03:00:00+08:00', '0001-01-01 00:00:00', ''].map(read),
  ).toEqual([Date.UTC(2024, 2, 10, 6, 59), Date.UTC(2024, 2, 10, 7), Date.UTC(2024, 2, 9, 19), 0, 0]);
});
