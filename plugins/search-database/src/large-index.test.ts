import { eventually } from '@askloom/sdk/testing';
import { answer, ask, editOf, idsOf, newSite, OPEN_SITE, runSql, searchIds, untilFound } from '#test/sites';
import { newGroup, newSpace } from '#test/spaces';
import { ENTRIES, POSTINGS, SEGMENTS } from './store/tables';

const FORMER = 'plugin_search_database_posts';

let site, member;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
});

let crowded = 1_000_000;

/** Posting them would take a minute. The site does not know them, but they take places in the index. */
function addCrowd(count, spaceId, title) {
  crowded += count;
  return runSql(
    site,
    `WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < ${count})
     INSERT INTO ${ENTRIES} SELECT (SELECT max(seq) FROM ${ENTRIES}) + x, ${crowded} - x, ${crowded} - x, ${spaceId}, 1, 500,
       ' ${title} ', '${title}', '', '' FROM n`,
  );
}

const liveSegments = () => runSql(site, `SELECT analyzer FROM ${SEGMENTS} WHERE state = 'live'`);

/** The next post that is indexed has the entries before it made into a segment. */
async function seal(word) {
  await untilFound(site.admin, word, await ask(site.admin, { content: `It is ${word}.` }));
}

test('a small space is not starved by more than 2,000 better matches in one that is closed to the reader', async () => {
  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'small' });
  const large = await newSpace(site, [], { slug: 'large' });
  const question = await ask(member, { title: 'Wombat leave', space: 'small' });
  await untilFound(member, 'wombat', question);
  await addCrowd(2500, large.id, 'wombat wombat');

  expect(await searchIds(site.admin, 'wombat')).toEqual([]);
  expect(await searchIds(member, 'wombat')).toEqual([question.id]);
  for (const operator of ['space:small', '[support]', `user:${member.username}`])
    expect(await searchIds(site.admin, `wombat ${operator}`)).toEqual([question.id]);
  expect(idsOf((await member.call('GET search/suggestions', { q: 'womb' })).questions)).toEqual([question.id]);
  expect(idsOf(await member.call('GET question/similar', { title: 'About a wombat' }))).toEqual([question.id]);
  await seal('first');
});

test('identifiers, phrases and sentences are found under thousands of newer posts with their words', async () => {
  const content = 'Why is my total of the invoice wrong? It calls fetchInvoiceTotals, says the gecko.';
  const question = await ask(member, { content });
  await untilFound(member, 'gecko', question);
  await addCrowd(3000, 1, 'why is my invoice of the totals total');
  await seal('second');

  for (const q of ['InvoiceTotals', '"total of the invoice"', 'why is my invoice wrong', 'invoice -"of the totals"'])
    expect([q, await searchIds(member, q)]).toEqual([q, [question.id]]);
});

test('a word in more posts than are scored still finds the strongest, and every one that the reader may see', async () => {
  const strong = await ask(member, { title: 'Koala koala koala', content: 'Koala koala koala.' });
  const weak = await ask(member, { content: `A koala, ${'and more words, '.repeat(20)}`, space: 'small' });
  await untilFound(member, 'koala', weak);
  await addCrowd(8000, 1, 'one koala among other words');
  expect(await searchIds(member, 'koala')).toEqual([strong.id]);
  expect(await searchIds(member, 'koala space:small')).toEqual([weak.id]);
});

test('pages continue one another past the results that the first one needs', async () => {
  const asked = await Promise.all(
    Array.from({ length: 110 }, (_, number) =>
      ask(site.admin, { content: `A dingo${' and so on'.repeat(number % 7)}.` }),
    ),
  );
  await eventually(async () => expect((await member.call('GET search', { q: 'dingo' })).count).toBe(110));
  const pages = await Promise.all([1, 2, 3].map((page) => searchIds(member, 'dingo', { page, size: 50 })));
  expect(pages.flat().sort()).toEqual(idsOf(asked).sort());
});

test('posts in segments follow edits, deletions and a change of languages, and their old words are erased', async () => {
  const edited = await ask(member, { content: 'Ein Buch about a platypus.' });
  const deleted = await answer(site.admin, edited, 'An echidna.');
  const kept = await ask(member, { content: 'Zwei Häuser.' });
  await untilFound(member, 'zwei', kept);
  await addCrowd(1000, 1, 'padding');
  await seal('third');
  const rowsFor = (term) =>
    runSql(
      site,
      `SELECT term FROM ${POSTINGS} JOIN ${SEGMENTS} ON id = segment AND state = 'live' WHERE term = '${term}'`,
    );
  await eventually(async () => expect(await rowsFor('platypus')).toHaveLength(1));
  expect(await searchIds(member, 'platipus')).toEqual([edited.id]);

  await member.call('PUT question', editOf(edited, { content: 'Ein Buch about a numbat.' }));
  await site.admin.call('DELETE answer', { id: deleted.id });
  await untilFound(member, 'numbat', edited);
  await eventually(async () => expect(await searchIds(member, 'platypus echidna')).toEqual([]));

  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'search-database',
    config_fields: { languages: ['de'] },
  });
  await eventually(async () => {
    expect(new Set((await liveSegments()).map(({ analyzer }) => analyzer))).toEqual(new Set(['1 de']));
  });
  expect([await searchIds(member, 'Haus'), await rowsFor('platypus'), await rowsFor('echidna')]).toEqual([
    [kept.id],
    [],
    [],
  ]);
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'search-database',
    config_fields: { languages: [] },
  });
});

const FIRST_RELEASE = {
  sqlite: [
    `CREATE VIRTUAL TABLE ${FORMER} USING fts5(title, body, marked, tokenize = 'ascii', content = '', contentless_delete = 1)`,
    `INSERT INTO ${FORMER} (rowid, title, body, marked) SELECT id, 'old relic', 'c＋＋ 中文 文', '§old §relic' FROM questions WHERE title = 'Old relics'`,
  ],
  postgres: [
    `CREATE TABLE ${FORMER} (id integer PRIMARY KEY, words tsvector NOT NULL)`,
    `INSERT INTO ${FORMER} SELECT id, 'old:1A relic:2A c＋＋:4 中文:5 文:6 §old:1 §relic:2' FROM questions WHERE title = 'Old relics'`,
  ],
};

test('the first release’s index answers until the new one has every post, and then goes', async () => {
  const old = await ask(site.admin, { title: 'Old relics', content: 'C++ 中文' });
  await untilFound(member, 'relic', old);
  await site.stop();
  // With one entry the index seems to be filling, and stays at that.
  const statements = [`DELETE FROM ${ENTRIES} WHERE seq > (SELECT min(seq) FROM ${ENTRIES})`];
  for (const statement of [...statements, ...FIRST_RELEASE[site.database.url ? 'postgres' : 'sqlite']])
    await runSql(site, statement);
  await site.start();

  const fresh = await ask(site.admin, { title: 'A new relic' });
  await untilFound(member, 'relic', fresh);
  expect(await searchIds(member, 'where are my relics')).toEqual([fresh.id, old.id]);
  for (const q of ['c++', '中文', '"old relics"', 'relic -new']) expect(await searchIds(member, q)).toEqual([old.id]);
  expect(await searchIds(member, 'relic -old')).toEqual([fresh.id]);

  await site.stop();
  for (const table of [ENTRIES, SEGMENTS, POSTINGS]) await runSql(site, `DROP TABLE ${table}`);
  await site.start();
  expect(await searchIds(member, 'old')).toEqual([old.id]);
  await eventually(() => expect(runSql(site, `SELECT 1 FROM ${FORMER}`)).rejects.toThrow(FORMER));
  expect(await searchIds(member, 'old')).toEqual([old.id]);
});
