import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { runImporter } from '@askloom/sdk/testing';
import { newFolder } from '#test/dumps';
import { importer } from './importer';

const FIXTURE = path.join(__dirname, '../fixtures/export');

let records;
beforeAll(async () => (records = await runImporter(importer, FIXTURE)));

const ofType = (type, among = records) => among.filter((record) => record.type === type);
const withId = (id) => records.find((record) => record.id === id && record.type !== 'member');

/** Converts a copy in an enclosing folder, in which each JSON file has been through `change`. */
async function convertChanged(change, options?) {
  const dir = await newFolder();
  await cp(FIXTURE, `${dir}/acme`, { recursive: true });
  for (const name of (await readdir(FIXTURE)).filter((file) => file.endsWith('.json')))
    await writeFile(`${dir}/acme/${name}`, change(await readFile(`${FIXTURE}/${name}`, 'utf8'), name));
  return runImporter(importer, dir, options);
}

const inPosts = (change) => (text, name) => (name === 'posts.json' ? change(text) : text);

test('members get their addresses by accountId, and a username only where a text mentions them', () => {
  expect(
    ofType('member').map(({ name, email, role, username, is_bot }) => [name, email, role, username, is_bot]),
  ).toEqual([
    ['Community', undefined, undefined, undefined, true],
    ['Ann Lee', 'ann@example.org', 'moderator', 'annlee', undefined],
    ['Bob Ray', 'bob@example.org', 'user', undefined, undefined],
    ['李雷', undefined, undefined, undefined, undefined],
  ]);
});

test('a mention that could mean two members means neither', async () => {
  const converted = await convertChanged((text) => text.replace('Bob Ray', 'Ann Lee'));
  expect(ofType('member', converted).filter(({ username }) => username)).toEqual([]);
});

test('only what was published is published, and each post keeps its kind, its score and its author', () => {
  expect([10, 12, 13, 14, 20, 21].map(withId)).toMatchObject([
    { type: 'question', status: 'published', score: 2, accepted_answer: 12, tags: ['java', 'c#'] },
    { type: 'answer', status: 'published', score: 3, question: 10, created_at: '2021-03-04T09:15:02.000Z' },
    { type: 'answer', status: 'deleted' },
    { type: 'question', status: 'published', author_name: 'User123', format: 'html' },
    { type: 'article', status: 'published', author: -1 },
    { type: 'article', status: 'deleted' },
  ]);
  expect(withId('c10')).toMatchObject({ post: 12, author: 3, reply_to_member: 1 });
  expect(ofType('tag')).toMatchObject([{ description: 'Our services on the JVM.\n\nWe use **version 21**.' }]);
});

test('votes come only from rows with a known member and a known type', () => {
  expect(ofType('vote').map(({ post, member, value }) => [post, member, value])).toEqual([
    [12, 1, 1],
    [10, 2, 1],
    [14, 2, -1],
  ]);
  expect(ofType('bookmark')).toMatchObject([{ post: 10, member: 2 }]);
});

test('the report names whatever is unknown or missing', () => {
  expect(
    ofType('note')
      .map(({ text }) => text.split(': ').at(-1))
      .sort(),
  ).toEqual([
    '00000000-0000-0000-0000-000000000000.png',
    'Contractor',
    'Draft',
    'Reaction',
    'experts.json',
    'poll',
    'pronouns',
  ]);
});

test('a byte-order mark, CRLF and an enclosing folder change nothing', async () => {
  expect(await convertChanged((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(records);
});

test('the team comes from the images or from the option, and the source is the same either way', async () => {
  const urlsOf = (team) => [`https://stackoverflowteams.com/c/${team}`, `https://stackoverflow.com/c/${team}`];
  const unnamed = (text) => text.replaceAll('/c/acme', '');
  expect(records[0]).toMatchObject({ urls: urlsOf('acme'), private: true });
  expect((await convertChanged(unnamed))[0]).toEqual({ ...records[0], urls: [] });
  const [header] = await convertChanged(unnamed, { team: 'https://stackoverflowteams.com/c/Other/questions' });
  expect(header).toEqual({ ...records[0], urls: urlsOf('other') });
  await expect(runImporter(importer, FIXTURE, { team: 'two words' })).rejects.toThrow("is not a team's name");
});

test.each([
  ['is cut short', (text) => text.slice(0, 700)],
  ['is cut short', () => ''],
  ['is damaged', (text) => text.replace('"id": 13,', '"id" 13')],
  ['is not a JSON array', () => '{"items": []}'],
  ['has an entry that is not an object', () => '[1]'],
  ['is not from Stack Overflow for Teams', () => '[{"id": 1, "title": "A blog post"}]'],
])('a posts.json that %s is refused by name', async (problem, change) => {
  await expect(convertChanged(inPosts(change))).rejects.toMatchObject({
    name: 'ImportError',
    message: expect.stringMatching(new RegExp(`^posts.json in .* ${problem}`)),
  });
});
