import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { runImporter } from '@askloom/sdk/testing';
import { fileOf, folderOf, inspect } from '#test/converters';
import { importer } from './importer';

/** A character for each byte, since mariadb-dump writes files raw. */
const fixture = (name) => readFileSync(path.join(__dirname, '../fixtures', `${name}.sql`), 'latin1');
const [PLAIN, MARIADB, ADMINER] = ['phpmyadmin', 'mariadb-dump', 'adminer'].map(fixture) as [string, string, string];
const bytesOf = (dump) => (typeof dump === 'string' ? Buffer.from(dump, 'latin1') : dump);
const convert = async (dump, options = {}) =>
  inspect(await runImporter(importer, await fileOf('site.sql', bytesOf(dump)), options));
const withPermit = (dump, permit) => dump.replace("'permit_view_q_page', '150'", `'permit_view_q_page', '${permit}'`);

let site;
beforeAll(async () => (site = await convert(PLAIN)));

describe('a site', () => {
  test('has its posts in their formats, by members and guests', () => {
    expect(site.one('question', 1)).toMatchObject({
      title: 'How do I descale a café’s kettle for 5 €?',
      body: "It's *not* <b>bold</b>; see C:\\temp\\\n-- and 'this' line /* too */",
      format: 'text',
      tags: ['hot-drinks', 'kettle', 'c++', 'kitchen'],
      accepted_answer: 2,
    });
    expect(site.one('question', 1).edited_at).toBeUndefined();
    expect(site.all('answer')).toMatchObject([
      { format: 'html', author: '2', editor: '1', score: 2 },
      { format: 'markdown', author_name: 'Passer-by', score: -1 },
      { question: 5 },
      { author_name: 'Anonymous', status: 'held' },
    ]);
    expect(site.all('question').slice(1)).toMatchObject([
      { status: 'deleted' },
      { close_reason: 'duplicate', duplicate_of: 1, closed_at: '2020-07-06T12:00:00.000Z' },
      { close_reason: 'other', close_note: 'No shopping advice' },
      { body: expect.stringMatching(/White<br>or &#60;red.*Model: K&#60;200.*archive:post\/2/s), format: 'html' },
    ]);
  });

  test('has its votes, favourites and members, and none of their secrets', () => {
    expect(site.all('vote').map(({ value }) => value)).toEqual([1, 1, -1]);
    expect(site.all('bookmark')).toMatchObject([{ member: '2', post: 1 }]);
    expect(site.all('follow').map(({ tag }) => tag)).toEqual(['hot-drinks', 'kettle']);
    expect(site.all('member')).toMatchObject([
      { name: 'Tea Drinker', role: 'moderator', password: '$sha1$MDEyMzQ1Njc$ODlhYmNkZWY$E/hV8eTc09Yu8DMJCROkme7mz18' },
      { name: 'The Cook', avatar: '18446744073709551615', password: expect.stringMatching(/^\$2y\$/) },
      { status: 'suspended', email_verified: false },
    ]);
    expect(JSON.stringify(site.records)).not.toContain('SECRET');
  });

  test('has its files from the table, and from a folder if that is there', async () => {
    expect(site.one('file', 43).base64).toBe(Buffer.from('00275c220d0a1aff3b2927275c5c', 'hex').toString('base64'));
    expect(site.skipped).toMatchObject({ 'files that are neither in the dump nor beside it': 1 });
    const folder = await folderOf({ 'site.sql': bytesOf(PLAIN), 'blobs/000/42.txt': 'Steps', 'blobs/000/44.sql': '' });
    const { one } = inspect(await runImporter(importer, folder));
    expect(one('file', 42)).toMatchObject({ name: 'steps.txt', path: 'blobs/000/42.txt' });
    expect(one('answer', 2).body).toMatch(/href="archive:file\/42".*src="archive:file\/18446744073709551615"/);
  });

  test('has its times in the given zone, in summer and in winter', async () => {
    expect((await convert(PLAIN, { 'time-zone': 'Europe/Berlin' })).one('answer', 2)).toMatchObject({
      created_at: '2020-07-01T11:00:00.000Z',
      edited_at: '2020-12-01T12:00:00.000Z',
    });
  });

  test('that visitors could not read is private, and closed to whoever else could not', async () => {
    const [members, approved, experts] = await Promise.all(
      [120, 103, 100].map((permit) => convert(withPermit(PLAIN, permit))),
    );
    expect([site.header.private, members?.header.private, members?.all('space')]).toEqual([false, true, []]);
    expect(approved?.all('member').map(({ status }) => status)).toEqual(['active', 'unapproved', 'suspended']);
    expect(experts?.all('space')).toMatchObject([{ id: 'ask_', grants: [{ group: 'staff' }] }]);
    expect(experts?.one('question', 1).space).toBe('ask_');
  });
});

describe('a database with several sites', () => {
  const sibling = withPermit(PLAIN, 120)
    .replace(/`ask_(users|userprofile|userfields|blobs)`/g, '`unused_$1_table`')
    .replaceAll('`ask_', '`ask_fr_');
  const stranger = PLAIN.replaceAll('`ask_', '`other_').replaceAll('tea@', 'other@');
  const all = PLAIN + sibling + stranger;

  test('gives those that share members a space each, and names the others', async () => {
    const { all: records, one, notes, header } = await convert(all);
    expect(records('space').map(({ name, grants }) => [name, grants[0].group])).toEqual([
      ['ask', 'everyone'],
      ['ask_fr', 'members'],
    ]);
    expect(one('question', 'ask_fr_1')).toMatchObject({ space: 'ask_fr_', accepted_answer: 'ask_fr_2', author: '1' });
    expect([records('question').length, records('member').length, header.private]).toEqual([10, 3, false]);
    expect(notes).toContain('other sites, which the option prefix can choose: other_ (11 posts)');
  });

  test('gives the one that is asked for, with the members that it uses', async () => {
    const [shared, own] = [await convert(all, { prefix: 'ask_fr_' }), await convert(all, { prefix: 'other' })];
    expect([shared.one('member', 1).email, own.one('member', 1).email]).toEqual([
      'tea@example.org',
      'other@example.org',
    ]);
    expect([shared.all('question').length, shared.header.private]).toEqual([5, true]);
    expect(new Set([shared, own, site].map(({ header }) => header.source)).size).toBe(3);
    await expect(convert(all, { prefix: 'qa_' })).rejects.toThrow(
      'site.sql has no site with the prefix qa_. It has ask_',
    );
  });

  test('does not mix two databases that have the same prefix', async () => {
    const two = `USE \`live\`;\n${PLAIN}USE \`test\`;\n${PLAIN.replaceAll('tea@', 'test@')}`;
    expect((await convert(two, { prefix: 'test.ask_' })).one('member', 1).email).toBe('test@example.org');
    expect((await convert(two)).all('question')).toHaveLength(5);
  });

  test("does not take another site's members for those that WordPress keeps", async () => {
    const external = sibling.replaceAll('`userid` int(10)', '`userid` bigint(20)');
    const { all: records, notes } = await convert(PLAIN + external, { prefix: 'ask_fr_' });
    expect(records('member').map(({ name, email }) => email ?? name)).toEqual(['User 1', 'User 2', 'User 3']);
    expect(notes).toContain('no table of members');
  });
});

describe('the dump', () => {
  const inLatin1 = PLAIN.replace('NAMES utf8mb4', 'NAMES latin1').replace(
    /caf.*(?=\?', 'It)/,
    'caf\xe9\x92s kettle for 5 \x80',
  );
  const cutBefore = (dump, text) => dump.slice(0, dump.lastIndexOf(text));

  test.each([
    ['from mariadb-dump', MARIADB],
    ['from Adminer', ADMINER],
    ['gzipped', gzipSync(bytesOf(MARIADB))],
    ['with CRLF and a byte-order mark', `\xEF\xBB\xBF${MARIADB.replaceAll('\n', '\r\n')}`],
    ['with CR', PLAIN.replaceAll('\n', '\r')],
    ['in latin1', inLatin1],
    ["with MySQL 8's mark on binary strings", MARIADB.replace("'bin',", "'bin',_binary ")],
  ])('reads the same %s', async (_how, dump) => {
    expect((await convert(dump)).records).toEqual(site.records);
  });

  test.each(['mariadb-dump', 'adminer', 'phpmyadmin'])('of %s reads the same however it is split', async (name) => {
    const bytes = bytesOf(fixture(name));
    async function* read() {
      for (let at = 0; at < bytes.length; at++) yield await Promise.resolve(bytes.subarray(at, at + 1));
    }
    const records: unknown[] = [];
    const source = { name, files: [name], read, head: () => Promise.resolve(bytes) };
    for await (const record of importer.convert(source, {})) records.push(record);
    expect(records).toEqual(site.records);
  });

  test.each([
    [cutBefore(MARIADB, 'Any shop'), 'is cut short: it ends within the rows of ask_posts'],
    [cutBefore(PLAIN, '(3, 1, -1'), 'is cut short: it ends within the rows of ask_uservotes'],
    [cutBefore(PLAIN, '`word` varchar'), 'is cut short, or is no SQL dump'],
    [cutBefore(MARIADB, 'DROP TABLE'), 'is cut short: it lacks the last lines that mysqldump writes'],
    [cutBefore(PLAIN, 'CREATE TABLE'), 'is cut short: it lacks its COMMIT'],
    [cutBefore(ADMINER, 'DROP TABLE'), 'is cut short: it lacks the time that Adminer writes last'],
    [PLAIN.replace('(2, 1, 1, 0)', '(2, 1)'), 'is damaged: row 2 of ask_uservotes has 2 values for 4 columns'],
    [PLAIN.replace('INSERT INTO `ask_words`', 'INSERT `ask_words`'), 'has an INSERT that cannot be read'],
    [inLatin1.replace('NAMES latin1', 'NAMES utf8'), 'has text that is not UTF-8'],
    [PLAIN.replace('NAMES utf8mb4', 'NAMES sjis'), 'is in the character set sjis'],
    [PLAIN.replaceAll('ask_options', 'other'), 'is cut short or incomplete: it has no table ask_options'],
    ['CREATE TABLE `wp_posts` (`ID` bigint);', 'is no dump of Question2Answer'],
  ])('is refused by name if it is cut or wrong (%#)', async (dump, problem) => {
    const message = expect.stringContaining(`site.sql ${problem}`);
    await expect(convert(dump)).rejects.toMatchObject({ name: 'ImportError', message });
  });
});
