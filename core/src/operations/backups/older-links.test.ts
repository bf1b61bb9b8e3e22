// Mentions, tags and uploads as release 2f6278b stored them, in a changed copy of its backup.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { longId } from '@askloom/sdk/contract';
import { createTestDatabase, eventually, freePort, TestSite } from '@askloom/sdk/testing';
import { create, extract } from 'tar';
import { newFolder } from '#test/dumps';
import { ask, reread, tagNamed } from '#test/sites';

const IMAGE = '/uploads/post/ed4fab53f1e1e91846d04ce5.png';
const KILN = { id: longId('question', 6) };

const link = (name) => `<a class="mention" href="/users/${name}">@${name}</a>`;

/** Member 4 was mentioned as `carol` and has another name now. The site had yet another address once. */
const markdown = `@member2, @carol and @nobody ![a](http://first.example.org:81/qa${IMAGE}) **注意：**请`;
const html = `<p>${link('member2')}, ${link('carol')} and @nobody **注意：**请</p>`;

/** By table, and then by a row's place in it. */
const CHANGES = {
  posts: { 5: { markdown, html } },
  revisions: { 5: { slug: 'ceramics' }, 6: { markdown } },
  notifications: { 0: { kind: 'mention_you', user_id: 4, subject_id: 6, topic: 'post 6' } },
  audit_entries: { 0: { action: 'tags.merged', label: 'glazing' } },
  follows: { 1: { object_id: 4 } },
};

async function changedBackup() {
  const cwd = await newFolder();
  await extract({ file: 'e2e/releases/0.1.0-2f6278b/site.tar.gz', cwd });
  for (const [table, changes] of Object.entries(CHANGES)) {
    const file = path.join(cwd, 'tables', `${table}.jsonl`);
    const rows = (await readFile(file, 'utf8')).trimEnd().split('\n');
    await writeFile(
      file,
      rows.map((row, place) => `${JSON.stringify({ ...JSON.parse(row), ...changes[place] })}\n`),
    );
  }
  const names = (await readFile(path.join(cwd, 'SHA256SUMS'), 'utf8')).match(/(?<= {2}).+/g);
  const sumOf = async (name) =>
    createHash('sha256')
      .update(await readFile(path.join(cwd, name)))
      .digest('hex');
  const sums = await Promise.all(names.map(async (name) => `${await sumOf(name)}  ${name}\n`));
  await writeFile(path.join(cwd, 'SHA256SUMS'), sums);
  const file = path.join(await newFolder(), 'site.tar.gz');
  await create({ file, cwd, gzip: true }, ['SHA256SUMS', ...names]);
  return file;
}

let site;
let admin;

beforeAll(async () => {
  const database = await createTestDatabase();
  site = new TestSite(await freePort(), await newFolder(), database, { env: { DATABASE_URL: database.url } });
  expect(await site.run('restore', await changedBackup(), '--site-url', site.url)).toMatchObject({ code: 0 });
  await site.start();
  admin = await site.logIn('admin@example.org');
});

afterAll(() => site.dispose());

test('its mentions stay with their members, in the post and in its revision', async () => {
  const [member, newcomer] = [await site.logIn('member2@example.org'), await site.logIn('member1@example.org')];
  await member.call('PUT user/info', { username: 'potter' });
  await newcomer.call('PUT user/info', { username: 'member2' });
  await admin.call('PUT user/info', { username: 'nobody' });

  const mentions = `${link('potter')}, ${link('member3')} and @nobody`;
  await eventually(async () => expect((await reread(admin, KILN)).html).toContain(mentions));
  expect((await admin.call('GET revisions', { object_id: KILN.id }))[0].content.html).toContain(mentions);
});

test('its texts are rendered again, with their uploads at the present address', async () => {
  const question = await reread(admin, KILN);
  expect(question.content).toContain(`(${site.url}${IMAGE})`);
  expect(question.html).toContain(`src="${site.url}${IMAGE}"`);
  expect(question.html).toContain('<strong>注意：</strong>');
});

test('its tags keep their former slugs, their merges and their synonyms’ followers', async () => {
  expect(await tagNamed(admin, 'ceramics')).toMatchObject({ slug_name: 'pottery' });
  expect((await ask(admin, { tags: ['glazing'] })).tags).toMatchObject([{ slug_name: 'glaze' }]);
  const follower = await site.logIn('member1@example.org');
  expect(await tagNamed(follower, 'glaze')).toMatchObject({ is_follower: true, follow_count: 1 });
  expect(await site.run('check')).toMatchObject({ code: 0 });
});
