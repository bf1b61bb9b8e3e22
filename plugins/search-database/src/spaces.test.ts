import { eventually } from '@askloom/sdk/testing';
import { answer, ask, idsOf, newSite, runSql, searchIds, untilFound } from '#test/sites';
import { move, newGroup, newSpace } from '#test/spaces';
import { TABLE } from './search-index';

const BEFORE_SPACES = {
  sqlite: [
    `CREATE VIRTUAL TABLE ${TABLE} USING fts5(title, body, marked, tokenize = 'ascii', content = '', contentless_delete = 1)`,
    `INSERT INTO ${TABLE} (rowid, title, body, marked) SELECT id, 'relic', '', '§relic' FROM questions WHERE title = 'Old'`,
  ],
  postgres: [
    `CREATE TABLE ${TABLE} (id integer PRIMARY KEY, words tsvector NOT NULL)`,
    `INSERT INTO ${TABLE} SELECT id, 'relic:1A §relic:1' FROM questions WHERE title = 'Old'`,
  ],
};

test('an index from before there were spaces answers at once, and follows a move', async () => {
  const site = await newSite();
  const member = await site.addMember();
  const old = await ask(site.admin, { title: 'Old' });
  await untilFound(member, 'old', old);
  await site.stop();
  // The word is in no post, so only the old entry can give it.
  for (const statement of [`DROP TABLE ${TABLE}`, ...BEFORE_SPACES[site.database.url ? 'postgres' : 'sqlite']])
    await runSql(site, statement);
  await site.start();

  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'hr' });
  expect([await searchIds(site.visitor, 'relic'), await searchIds(member, 'relic')]).toEqual([[old.id], [old.id]]);
  await move(site.admin, old, { slug: 'hr' }, { confirm_widening: true });
  await untilFound(member, 'old space:hr', old);
  expect(await searchIds(member, 'relic')).toEqual([]);
});

test('a small space is not starved by more than 2,000 newer matches in one that is closed to the reader', async () => {
  const site = await newSite();
  const member = await site.addMember();
  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'small' });
  const large = await newSpace(site, [], { slug: 'large' });
  const question = await ask(member, { title: 'Wombat leave', space: 'small' });
  const reply = await answer(site.admin, question, 'Wombats get a week.');
  await untilFound(member, 'wombat', reply);
  const crowd = await ask(site.admin, { title: 'Wombat wombat', space: 'large' });
  await untilFound(site.admin, 'wombat', crowd);

  // Posting them would take a minute, and the cap is on what the index gives.
  const numbers = 'WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 2500)';
  await runSql(
    site,
    site.database.url
      ? `${numbers} INSERT INTO ${TABLE} SELECT id + x, words, space_id FROM ${TABLE}, n WHERE space_id = ${large.id}`
      : `${numbers} INSERT INTO ${TABLE} (rowid, title, body, marked)
           SELECT (SELECT max(rowid) FROM ${TABLE}) + (x << 16), 'wombat', '', '§wombat ¶${large.id}' FROM n`,
  );
  await eventually(async () => expect(await searchIds(site.admin, 'wombat')).not.toContain(reply.id));

  expect(await searchIds(member, 'wombat')).toEqual([question.id, reply.id]);
  expect(await searchIds(site.admin, 'wombat space:small')).toEqual([question.id, reply.id]);
  expect(idsOf((await member.call('GET search/suggestions', { q: 'womb' })).questions)).toEqual([question.id]);
  expect(idsOf(await member.call('GET question/similar', { title: 'About a wombat' }))).toEqual([question.id]);
});
