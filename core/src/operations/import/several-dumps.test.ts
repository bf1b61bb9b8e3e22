import { keyOf } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { writeDump } from '#test/dumps';
import { ask, comment, newSite, reread, runSql, searchIds } from '#test/sites';
import { MIGRATIONS } from '../../../migrations';

const FAR = 900_000_000;
const question = (Id, Title, more = {}) => ({ Id, PostTypeId: 1, Title, Body: Title, Tags: '|tea|', ...more });

const sparseDump = (first) =>
  writeDump({
    Users: [-1, FAR].map((Id) => ({ Id, DisplayName: `Member ${Id}` })),
    Posts: [
      question(first, `First of ${first}`, { OwnerUserId: FAR, Body: `<a href="/a/${FAR + 5}">See</a>` }),
      question(FAR, `Last of ${first}`, { OwnerUserId: FAR, AcceptedAnswerId: FAR + 5 }),
      { Id: FAR + 5, PostTypeId: 2, ParentId: FAR, OwnerUserId: -1, Body: 'An answer' },
      question(1_000_000_001, 'Fabricated', { OwnerUserId: -1, Tags: '|fiction|', AcceptedAnswerId: 1_000_000_010 }),
      { Id: 1_000_000_010, PostTypeId: 2, ParentId: 1_000_000_001, OwnerUserId: -1, Body: 'Fabricated' },
    ],
    Comments: [
      { Id: 2_000_000_000, PostId: first, UserId: FAR, Text: 'A comment' },
      { Id: 7, PostId: 1_000_000_010, UserId: FAR, Text: 'Fabricated' },
    ],
  });

let site;
beforeAll(async () => (site = await newSite()));

const importing = (dir, ...options) => site.run('import', 'stack-exchange', dir, ...options);
const listed = async () => (await site.visitor.call('GET question/page', {})).list;
const titled = async (title) =>
  reread(
    site.visitor,
    (await listed()).find((item) => item.title === title),
  );

test('invented posts are skipped, gaps between ids cost no keys, and only an untouched sample goes', async () => {
  const [touched] = await listed();
  await comment(site.admin, touched);
  const { stdout } = await importing(await sparseDump(1));
  expect(stdout).toContain(' 2 posts that Stack Exchange invents');
  expect(stdout).toContain('untouched sample questions (1)');
  expect(await site.admin.call('GET personal/answer/page', { username: 'admin' })).toMatchObject({ count: 1 });
  expect(await importing(await sparseDump(2), '--source-url', 'tea.example.org')).toMatchObject({ code: 0 });

  expect((await listed()).map(({ title }) => title).sort()).toEqual(
    [touched.title, 'First of 1', 'First of 2', 'Last of 1', 'Last of 2'].sort(),
  );
  const [first, last] = [await titled('First of 2'), await titled('Last of 2')];
  expect(first.content).toBe(`[See](${site.url}/questions/${last.id}/${last.accepted_answer_id})`);
  expect([first.top_comments.count, last.source_url]).toEqual([1, `https://tea.example.org/q/${FAR}`]);
  expect((await site.visitor.attempt('GET tag', { name: 'fiction' })).code).toBe(404);
  expect(keyOf('question', (await ask(site.admin)).id)).toBeLessThan(20);
  expect(Number((await site.addMember()).id)).toBeLessThan(10);
  expect((await site.run('check')).code).toBe(0);
});

describe('an import by an earlier release', () => {
  /** Does to the site's rows what the upgrade does. */
  const upgrade = () =>
    MIGRATIONS.find(({ name }) => name.endsWith('import-keys')).up({
      run: (statement) => statement.startsWith('ALTER') || runSql(site, statement),
    });

  test('goes on with the keys that it began with', async () => {
    const dir = await writeDump({ Posts: [question(40, 'Resumed')], Comments: [{ Id: 3, PostId: 40, Text: 'Hello' }] });
    await importing(dir);
    await runSql(
      site,
      "UPDATE imports SET post_base = 5000, user_base = 5000, cursors = '{}', finished_at = NULL WHERE source LIKE '%question 40 %'",
    );
    await upgrade();
    expect(await importing(dir)).toMatchObject({ code: 0 });
    expect(await runSql(site, 'SELECT id FROM posts WHERE id > 5000 ORDER BY id')).toEqual([
      { id: 5040 },
      { id: 5043 },
    ]);
  });

  test('loses its untouched sample, unless the site has questions of its own', async () => {
    const samplesAfterUpgrade = async () => {
      await upgrade();
      await eventually(async () =>
        expect(await runSql(site, "SELECT id FROM jobs WHERE queue = 'mend-imports'")).toEqual([]),
      );
      return (await runSql(site, 'SELECT status FROM questions WHERE id <= 5 ORDER BY status')).map(
        ({ status }) => status,
      );
    };
    await runSql(site, "UPDATE questions SET status = 'normal' WHERE id <= 5");
    await site.run('check', '--repair');
    expect(await samplesAfterUpgrade()).toEqual(['normal', 'normal']);

    // As if the admin's question had come with a dump.
    await runSql(site, "UPDATE posts SET licence = 'CC BY-SA 4.0' WHERE id > 5 AND type = 'question'");
    expect(await samplesAfterUpgrade()).toEqual(['deleted', 'normal']);
  });

  test('loses its invented question, and has its settings translated', async () => {
    const invented = await titled('Last of 1');
    const base = keyOf('question', invented.id) - 1_000_000_001;
    await runSql(site, `UPDATE imports SET post_base = ${base} WHERE source LIKE '%question 1 %'`);
    await runSql(site, "UPDATE imports SET source = 'Apache Answer' WHERE source LIKE '%question 2 %'");
    await site.admin.call('PUT admin/siteinfo/general', { short_description: 'It&#39;s tea' });
    await runSql(
      site,
      `UPDATE settings SET value = '{"allow_email_domains":["@Corp.example",".edu"]}' WHERE name = 'login'`,
    );
    await upgrade();

    await eventually(async () => {
      expect(await site.visitor.call('GET siteinfo')).toMatchObject({
        general: { short_description: "It's tea" },
        login: { allow_email_domains: ['corp.example', '*.edu'] },
      });
      expect(await searchIds(site.visitor, 'last')).not.toContain(invented.id);
    });
    expect((await reread(site.admin, invented)).status).toBe(10);
    expect((await site.run('check')).code).toBe(0);
  });
});
