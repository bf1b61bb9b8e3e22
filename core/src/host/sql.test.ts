import { ADMIN, eventually } from '@askloom/sdk/testing';
import { inside, probe, remove, stateOf } from '#test/archives';
import { ask, newSite, reread, runSql, switchPlugin, testOnSqlite, untilFound } from '#test/sites';
import { openDatabase } from '../kernel/database';

const ON_POSTGRES = process.env.TEST_DATABASE === 'postgres';

const NUMBERS = 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c)';
const ENDLESS = ON_POSTGRES ? 'SELECT pg_sleep(60)' : `${NUMBERS} SELECT count(*) FROM c`;
const manyRows = (count, value = 'x') => `${NUMBERS} SELECT ${value} AS value FROM c LIMIT ${count}`;
const textOf = (bytes) => (ON_POSTGRES ? `repeat('a', ${bytes})` : `hex(zeroblob(${bytes / 2}))`);

const reading = (text) => `host.sql.read(${JSON.stringify({ text })})`;
const writing = (...texts) => `host.sql.write(${JSON.stringify(texts.map((text) => ({ text })))})`;

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin(probe('greedy', { permissions: ['sql'], server: 'onJob: (code, host) => eval(code)' }));
  await run(writing('CREATE TABLE plugin_greedy_notes (id INTEGER, note_text TEXT)'));
});

/** Each test has a new process, with a clean record. */
beforeEach(() => switchPlugin(site, 'greedy', true));

const run = (expression) => inside(site.visitor, 'greedy', expression);

/** Starts ten loops that try the same for ever, and keeps their errors in `failures`. */
const retrying = (attempt) =>
  `(globalThis.failures = [], Array.from({ length: 10 }, async () => {
     for (;;) await ${attempt}.catch((error) => failures.push(error.message));
   }).length)`;

const sleepers = () =>
  runSql(site, "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'");

async function useTheSite() {
  const question = await ask(await site.logIn(ADMIN.email));
  expect((await fetch(`${site.url}/questions/${question.id}`)).status).toBe(200);
  return question;
}

test('ordinary statements work, with values and thousands of rows', async () => {
  const insert = { text: 'INSERT INTO plugin_greedy_notes VALUES ($1, $2)', values: [1, 'One'] };
  await run(`host.sql.write(Array(200).fill(${JSON.stringify(insert)}))`);
  const query = { text: 'SELECT * FROM plugin_greedy_notes WHERE id = $1 LIMIT 1;', values: [1] };
  expect(await run(`host.sql.read(${JSON.stringify(query)})`)).toEqual([{ id: 1, noteText: 'One' }]);
  expect(await run(`(await ${reading(manyRows(50_000))}).length`)).toBe(50_000);
  expect((await run(reading('SELECT id FROM nowhere'))).error).toContain('nowhere');
  expect((await run("host.sql.read('SELECT 1')")).error).toContain('sql.read was called wrongly');
  expect(await stateOf(site, 'greedy')).toMatchObject({ status: 'active', last_error: '' });
});

test('a read that writes is refused on SQLite, and is a write on PostgreSQL', async () => {
  expect(await run(reading("INSERT INTO plugin_greedy_notes VALUES (2, 'Two') RETURNING id"))).toEqual(
    ON_POSTGRES ? [{ id: 2 }] : { error: expect.stringContaining('readonly') },
  );
});

test('endless reads are interrupted, while the site and its search go on', async () => {
  await run(retrying(reading(ENDLESS)));
  const question = await useTheSite();
  await untilFound(site.visitor, question.title, question);
  await eventually(async () => expect(await run('failures')).toContain('It took more than 5 s, and was interrupted'));
  expect(await stateOf(site, 'greedy')).toMatchObject({
    status: 'failing',
    last_error: expect.stringMatching(/^sql\.read: It took more than 5 s/),
  });
});

test('endless writes are interrupted and undone, and members write between them', async () => {
  const question = await ask(site.admin);
  const lockAll = 'UPDATE questions SET score = 99';
  await run(retrying(writing(lockAll, "INSERT INTO plugin_greedy_notes VALUES (3, 'Three')", ENDLESS)));
  await eventually(async () => expect(await run('failures')).toContain('It took more than 2 s, and was interrupted'));

  await useTheSite();
  await site.admin.call('POST answer', { question_id: question.id, content: 'Past the lock.' });
  expect((await run('failures')).length).toBeLessThan(10);
  expect(await stateOf(site, 'greedy')).toMatchObject({
    status: 'failing',
    last_error: expect.stringMatching(/^sql\.write: It took more than 2 s/),
  });
  expect(await reread(site.admin, question)).toMatchObject({ vote_count: 0, answer_count: 1 });
  expect(await runSql(site, 'SELECT id FROM plugin_greedy_notes WHERE id = 3')).toEqual([]);

  await switchPlugin(site, 'greedy', false);
  if (ON_POSTGRES) await eventually(async () => expect(await sleepers()).toEqual([]));
});

test('beside a plugin whose writes never end, another starts and writes, and is not blamed', async () => {
  await run(retrying(writing(ENDLESS)));
  const tables = ['a', 'b', 'c'].map(
    (name) => `await ${writing(`CREATE TABLE IF NOT EXISTS plugin_good_${name} (id INTEGER)`)};`,
  );
  await site.addPlugin(probe('good', { permissions: ['sql'], server: `async start(host) { ${tables.join('')} }` }));
  const inserts = `{ for (let count = 0; count < 5; count += 1) await ${writing('INSERT INTO plugin_good_a VALUES (1)')}; }`;
  expect(await inside(site.visitor, 'good', inserts)).toBeNull();
  expect(await stateOf(site, 'good')).toMatchObject({ status: 'active', last_error: '' });
  await remove(site, 'good');
});

testOnSqlite('a write that SQLite cannot interrupt is ended with the plugin’s process, and undone', async () => {
  const oneLongStep = "SELECT hex(zeroblob(4000000)) LIKE '%' || hex(zeroblob(20000)) || 'x'";
  const code = writing("INSERT INTO plugin_greedy_notes VALUES (4, 'Four')", oneLongStep);
  expect((await site.visitor.attemptRoute('greedy', 'POST run', { code })).code).toBe(503);
  await useTheSite();
  expect(await stateOf(site, 'greedy')).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('Its SQL write took more than 2 s'),
  });
  expect(await runSql(site, 'SELECT id FROM plugin_greedy_notes WHERE id = 4')).toEqual([]);
});

testOnSqlite('a write waits for a command that is writing beside the site', async () => {
  const db = await openDatabase({ dialect: 'sqlite', file: `${site.dataDir}/askloom.db` });
  try {
    await db.write(async () => {
      await run(`void (globalThis.written = ${writing("INSERT INTO plugin_greedy_notes VALUES (5, 'Five')")})`);
      // Several times as long as one try waits.
      expect(await run("Promise.race([written, new Promise((resolve) => setTimeout(resolve, 1000, 'waiting'))])")).toBe(
        'waiting',
      );
    });
  } finally {
    await db.close();
  }
  expect(await run('written')).toBeNull();
});

test.each([
  ['4 million rows', manyRows(4_000_000, textOf(400))],
  ['a row too many', manyRows(100_001)],
  ['rows of 1 MB without end', manyRows(1_000_000, textOf(1_000_000))],
  ['one value of 100 MB', `SELECT ${textOf(100_000_000)}`],
])('a query that returns %s fails, and the next one works', async (_, text) => {
  expect((await run(reading(text))).error).toMatch(/more than (100,000 rows or 32 MB|192 MB of memory|16 MB)/);
  expect(await run(reading('SELECT 1 AS one'))).toEqual([{ one: 1 }]);
  expect(await stateOf(site, 'greedy')).toMatchObject({
    status: 'failing',
    last_error: expect.stringMatching(/^sql\.read: .* MB/),
  });
});

test('a write to one of the site’s tables shows at once, even where it was cached', async () => {
  const { title } = await ask(site.admin);
  const newest = async () => (await site.visitor.call('GET question/page', { order: 'newest' })).list[0].title;
  expect(await newest()).toBe(title);
  await run(writing(`UPDATE questions SET title = 'Retitled' WHERE title = '${title}'`));
  expect(await newest()).toBe('Retitled');
});

test('SIGTERM stops a site whose plugin is in a job that never stops trying', async () => {
  const job = `(${retrying(writing(ENDLESS))}, new Promise(() => {}))`;
  await run(`host.jobs.enqueue(${JSON.stringify(job)})`);
  await eventually(async () => expect(await run('globalThis.failures?.length ?? 0')).toBeGreaterThan(0));
  expect(await site.stop()).toMatchObject({ code: 0 });
  expect(await runSql(site, "SELECT last_error FROM jobs WHERE queue = 'plugin:greedy'")).toEqual([
    { lastError: expect.stringContaining('The site is stopping') },
  ]);
  if (ON_POSTGRES) await eventually(async () => expect(await sleepers()).toEqual([]));
});
