import { readdirSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Client, createTestDatabase, eventually, runAskloom, TestSite } from '@askloom/sdk/testing';
import { create, extract } from 'tar';
import { PIXEL } from '#test/answer-rows';
import { newFolder } from '#test/dumps';
import {
  advanceClock,
  answer,
  ask,
  comment,
  DAY,
  HOUR,
  newSite,
  OPEN_SITE,
  reread,
  searchIds,
  testWith,
  untilFound,
} from '#test/sites';

let site, member, question, image, folder, archive;

const GUESTBOOK = path.join(__dirname, '../../../../dist/examples/example-route.tgz');

async function repliesOf(target) {
  const reader = new Client(target.url, member.token);
  const thread = { ...(await reread(reader, question)), view_count: 0, unique_view_count: 0 };
  return [
    thread,
    await reader.call('GET answer/page', { question_id: question.id }),
    await reader.call('GET activity/timeline', { object_id: question.id }),
    await reader.call('GET tags/page', {}),
    await reader.call('GET personal/user/info', { username: member.username }),
    await reader.call('GET siteinfo'),
    await searchIds(reader, 'quokka'),
    await reader.attemptRoute('example-route', 'GET entries'),
    await (await fetch(image)).text(),
  ];
}

/** Restores into a new data folder, and serves the result where the site was. */
async function restoredOn(dialect, file, ...options) {
  const database = await createTestDatabase(dialect);
  const target = new TestSite(site.port, await newFolder(), database, {});
  expect(
    await runAskloom(['restore', file, '--data', target.dataDir, ...options], { DATABASE_URL: database.url }),
  ).toMatchObject({
    code: 0,
    stderr: '',
  });
  await target.start();
  return target;
}

beforeAll(async () => {
  [site, folder] = await Promise.all([newSite(OPEN_SITE), newFolder()]);
  member = await site.addMember();
  await site.addPlugin(GUESTBOOK);
  expect((await member.attemptRoute('example-route', 'PUT entry', { text: 'I was here' })).code).toBe(200);
  image = (await member.upload('POST file', PIXEL, { source: 'post' }, 'a.png')).data;
  question = await ask(member, {
    title: 'Quokka 🦘 "facts"',
    content: 'A line\u2028separator, a \\ and\r\nmore',
    tags: ['new', 'support'],
  });
  const answered = await answer(site.admin, question);
  await comment(member, answered);
  for (const is_cancel of [false, true, false])
    await member.call('POST vote/up', { object_id: answered.id, is_cancel });
  await untilFound(member, 'quokka', question);
  archive = path.join(folder, 'site.tar.gz');
  expect((await site.run('backup', archive)).code).toBe(0);
});

testWith(process.env.TEST_POSTGRES_URL)(
  'a trip through both databases gives the same replies, and members still log in',
  async () => {
    const expected = await repliesOf(site);
    await site.stop();
    let file = archive;
    for (const dialect of site.database.url ? ['sqlite', 'postgres'] : ['postgres', 'sqlite']) {
      const target = await restoredOn(dialect, file);
      try {
        expect(await repliesOf(target)).toEqual(expected);
        file = path.join(folder, `${dialect}.tar.gz`);
        await target.run('backup', file);
        await ask(await target.logIn(member.email));
        expect((await target.run('check')).code).toBe(0);
      } finally {
        await target.dispose();
      }
    }
    await site.start();
  },
);

test('another address takes images and links along, and leaves others alone', async () => {
  const content = (root) => `![](${image.replace(site.url, root)}) ${root}/questions/${question.id} ${site.url}/blog`;
  const [linking, file] = [await ask(member, { content: content(site.url) }), path.join(folder, 'moving.tar.gz')];
  await site.run('backup', file);
  await site.stop();
  const moved = `http://localhost:${site.port}`;
  const target = await restoredOn(site.database.url ? 'postgres' : 'sqlite', file, '--site-url', moved);
  try {
    expect(await reread(target.visitor, linking)).toMatchObject({
      content: content(moved),
      html: expect.stringContaining(`src="${moved}/uploads/`),
    });
  } finally {
    await target.dispose();
    await site.start();
  }
});

testWith(process.env.TEST_POSTGRES_URL)('a restore says when config.json names another database', async () => {
  const [database, dir] = await Promise.all([createTestDatabase('postgres'), newFolder()]);
  await runAskloom(['restore', archive, '--data', dir]);
  const { stderr } = await runAskloom(['restore', archive, '--data', dir], { DATABASE_URL: database.url });
  await database.drop();
  expect(stderr).toContain('config.json names another database');
});

test('a backup that is made under a stream of writes is consistent', async () => {
  let isDone = false;
  const file = path.join(folder, 'busy.tar.gz');
  const backup = site.run('backup', file).finally(() => (isDone = true));
  while (!isDone) await site.admin.call('POST vote/up', { object_id: (await ask(member)).id });
  expect((await backup).code).toBe(0);
  const data = ['--data', await newFolder()];
  expect((await runAskloom(['restore', file, '--site-url', 'https://moved.example.org', ...data])).stdout).toContain(
    'https://moved.example.org',
  );
  expect((await runAskloom(['check', ...data])).code).toBe(0);
});

async function altered(name, change) {
  const cwd = await newFolder();
  await extract({ file: archive, cwd });
  await change(cwd);
  const file = path.join(folder, name);
  await create({ file, cwd, gzip: true }, readdirSync(cwd));
  return file;
}

test('a damaged archive, a running site and a lack of --force are each refused before anything changes', async () => {
  const { count } = await site.visitor.call('GET question/page', {});
  const refusal = async (...args) => (await site.run('restore', ...args)).stderr;
  expect(await refusal(archive)).toContain('--force');
  expect(await refusal(archive, '--force')).toContain('The site is running');
  expect((await site.run('backup', archive)).stderr).toContain('exists');
  await site.stop();

  const cut = path.join(folder, 'cut.tar.gz');
  await writeFile(cut, (await readFile(archive)).subarray(0, 5000));
  expect(await refusal(cut, '--force')).toContain('is damaged');
  expect(await refusal(__filename, '--force')).toContain('is damaged, or is not a backup');
  expect(
    await refusal(await altered('edited', (dir) => writeFile(`${dir}/tables/votes.jsonl`, '')), '--force'),
  ).toContain('tables/votes.jsonl does not match its checksum');
  expect(
    await refusal(await altered('thinned', (dir) => rm(`${dir}/uploads`, { recursive: true })), '--force'),
  ).toContain('is missing');
  await site.start();
  expect((await site.visitor.call('GET question/page', {})).count).toBe(count);

  await site.stop();
  expect((await site.run('restore', archive, '--force')).code).toBe(0);
  await site.start();
  expect((await site.visitor.call('GET question/page', {})).count).toBe(3);
});

const shelf = () =>
  eventually(async () => {
    const { list, running, error } = await site.admin.call('GET admin/backups');
    expect([running, error]).toEqual([false, '']);
    return list;
  });

test('an admin makes a backup, and downloads it from an address that works once', async () => {
  await site.admin.call('POST admin/backup');
  const [{ name, bytes }] = await shelf();
  const { url } = await site.admin.call('POST admin/backup/link', { name });
  expect((await (await fetch(url)).arrayBuffer()).byteLength).toBe(bytes);
  expect((await fetch(url)).status).toBe(404);
  expect((await site.admin.attempt('POST admin/backup/link', { name: '../config.json' })).code).toBe(404);
});

test('a site that is restored from one of those does not make it over again', async () => {
  const [[{ name }], dir] = await Promise.all([shelf(), newFolder()]);
  expect((await runAskloom(['restore', path.join(site.dataDir, 'backups', name), '--data', dir])).code).toBe(0);
  expect(readdirSync(dir)).not.toContain('backups');
});

test('a schedule keeps its number of backups, and leaves those that were asked for', async () => {
  await site.admin.call('PUT admin/setting/backups', { every: 'day', keep: 1 });
  const [first] = await shelf();
  expect(first.scheduled).toBe(true);
  advanceClock(site, DAY + HOUR);
  await eventually(async () => expect((await shelf()).map(({ name }) => name)).not.toContain(first.name));
  expect((await shelf()).map(({ scheduled }) => scheduled)).toEqual([true, false]);
});
