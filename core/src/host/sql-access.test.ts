import { inside, probe, stateOf } from '#test/archives';
import { ask, newSite, runSql } from '#test/sites';
import { EVERYONE, newSpace, setGrants } from '#test/spaces';

const COPY = 'INSERT INTO plugin_search_notes (posts) SELECT title FROM questions';

let site, space;

const read = (text, slug = 'search') => inside(site.visitor, slug, `host.sql.read(${JSON.stringify({ text })})`);
const write = (...texts) =>
  inside(site.visitor, 'search', `host.sql.write(${JSON.stringify(texts.map((text) => ({ text })))})`);
const refusalOf = (table) => ({ error: expect.stringContaining(`"${table}" needs the permission "restricted"`) });

beforeAll(async () => {
  site = await newSite();
  // Its prefix is also the start of the bundled search's table's name.
  await site.addPlugin(probe('search', { permissions: ['sql'] }));
  await site.addPlugin(probe('trusted', { permissions: ['sql', 'restricted'] }));
  await write('CREATE TABLE plugin_search_notes (posts TEXT, tags TEXT)');
});

test('every table can be used while all spaces are open', async () => {
  space = await newSpace(site, [[EVERYONE, 'ask']], { slug: 'hr' });
  expect(await read('SELECT 1 AS one FROM posts LIMIT 1')).toEqual([{ one: 1 }]);
  expect(await write(COPY, 'DELETE FROM plugin_search_notes')).toBeNull();
});

describe('once a space is restricted', () => {
  beforeAll(async () => {
    await setGrants(site, space, []);
    await ask(site.admin, { title: 'Salaries', space: 'hr' });
  });

  test.each(['posts', 'questions', 'revisions', 'tags', 'jobs', 'documents', 'plugin_search_database_entries'])(
    'a running plugin without the permission cannot read %s',
    async (table) => {
      expect(await read(`SELECT 1 FROM users, ${table}`)).toEqual(refusalOf(table));
    },
  );

  test('it cannot copy posts by a write either, and no part of that write is made', async () => {
    expect(await write("INSERT INTO plugin_search_notes VALUES ('a', 'b')", COPY)).toEqual(refusalOf('questions'));
    expect(await read(`${COPY} RETURNING posts`)).toEqual(refusalOf('questions'));
    expect(await runSql(site, 'SELECT posts FROM plugin_search_notes')).toEqual([]);
  });

  test('its own tables work, whatever its columns and aliases are called, and so do the members’', async () => {
    expect(await write("INSERT INTO plugin_search_notes (posts, tags) VALUES ('a', 'b')")).toBeNull();
    expect(
      await read(`WITH votes AS (SELECT posts, tags FROM plugin_search_notes)
        SELECT posts, tags, username AS answers FROM votes AS questions, users JOIN reputations ON user_id = users.id
        WHERE username = 'admin' AND EXISTS (SELECT 1 FROM settings)`),
    ).toEqual([{ posts: 'a', tags: 'b', answers: 'admin' }]);
    expect((await stateOf(site, 'search')).status).toBe('active');
  });

  test('a plugin with the permission reads them', async () => {
    expect(await read('SELECT title FROM questions', 'trusted')).toContainEqual({ title: 'Salaries' });
  });

  test('opening the space again lifts the refusal', async () => {
    await setGrants(site, space, [[EVERYONE, 'read']]);
    expect(await read('SELECT title FROM questions')).toContainEqual({ title: 'Salaries' });
  });
});
