import { gzipSync } from 'node:zlib';
import { runImporter } from '@askloom/sdk/testing';
import { day, FILES, PASSWORD, pgDump, PICTURE, post, setting, TABLES, topic, user } from '#test/discourse-site';
import { fileOf, folderOf, inspect } from '#test/converters';
import { importer } from './importer';

const backupWith = async (tables = {}) =>
  inspect(await runImporter(importer, await folderOf({ 'dump.sql': pgDump({ ...TABLES, ...tables }), ...FILES })));
const bare = async (content, name = 'site.sql') => inspect(await runImporter(importer, await fileOf(name, content)));

let site;
beforeAll(async () => (site = await backupWith()));

describe('what was not public', () => {
  test('is in no record, and the report accounts for every topic', () => {
    expect(site.records.filter((record) => JSON.stringify(record).includes('SECRET'))).toEqual([]);
    expect(site.skipped).toMatchObject({
      'topics that are private messages': 1,
      'topics that are shared drafts': 1,
      whispers: 1,
      'hidden posts': 1,
      'deleted posts': 1,
      'quotes of posts that are not public': 1,
      'revisions of posts that have a hidden one': 1,
    });
    expect(site.notes).toContain('Topics in the backup: 6; imported as questions: 2 (1 in restricted');
  });

  test('includes whatever is of an unknown kind, or in the category for drafts', async () => {
    const { ids } = await backupWith({
      site_settings: [setting('shared_drafts_category', 5)],
      topics: [
        topic(1, 'a'),
        topic(2, 'b', { category_id: 5 }),
        topic(3, 'c', { archetype: 'chat' }),
        topic(7, 'd', { category_id: 99 }),
      ],
      posts: [post(1, 1, 'a'), post(1, 2, 'b', { post_type: 9 }), post(2, 1, 'c'), post(3, 1, 'd'), post(7, 1, 'e')],
    });
    expect([ids('question'), ids('answer')]).toEqual([[11], []]);
  });

  test('includes all of a site that needed a login, and a history that only staff saw', async () => {
    const { header, all } = await backupWith({
      site_settings: [setting('login_required', 't'), setting('edit_history_visible_to_public', 'f')],
    });
    expect([site.header.private, header.private, all('revision')]).toEqual([false, true, []]);
  });
});

describe('threads', () => {
  test('a short reply to an answer is a comment, and any other reply an answer', async () => {
    const { all } = await backupWith({
      discourse_solved_solved_topics: [{ answer_post_id: 16 }],
      posts: [
        post(1, 1, 'Question'),
        post(1, 2, 'Answer', { reply_to_post_number: 1 }),
        post(1, 3, 'Comment', { reply_to_post_number: 2 }),
        post(1, 4, 'Comment on that', { reply_to_post_number: 3 }),
        post(1, 5, '```\ncode\n```', { reply_to_post_number: 4 }),
        post(1, 6, 'Accepted', { reply_to_post_number: 2 }),
      ],
    });
    expect(all('comment')).toMatchObject([
      { id: 13, post: 12 },
      { id: 14, post: 12, reply_to: 13 },
    ]);
    expect(all('answer').map(({ body }) => body)).toEqual([
      'Answer',
      '↳ [tea](archive:post/14)\n\n```\ncode\n```',
      '↳ [tea](archive:post/12)\n\nAccepted',
    ]);
  });

  test('the newest generation of accepted answers counts, and the newest of several', async () => {
    const accepted = async (tables) => {
      const all = { ...TABLES, ...tables };
      const kept = Object.fromEntries(Object.entries(all).filter(([, rows]) => rows));
      return (await bare(pgDump(kept))).one('question', 11).accepted_answer;
    };
    const fields = { topic_custom_fields: [{ topic_id: 1, name: 'accepted_answer_post_id', value: 17 }] };
    const without = { discourse_solved_solved_topics: undefined };
    const answers = [13, 17].map((id) => ({ solved_topic_id: 1, answer_post_id: id, created_at: day(30 - id) }));

    expect(await accepted({ ...fields, ...without })).toBe(17);
    const onPost = [{ post_id: 17, name: 'is_accepted_answer', value: 'true' }];
    expect(await accepted({ post_custom_fields: onPost, ...without })).toBe(17);
    expect(await accepted(fields)).toBe(12);
    expect(await accepted({ ...fields, discourse_solved_solved_topics: [] })).toBeUndefined();
    expect(await accepted({ ...fields, discourse_solved_topic_answers: answers })).toBe(13);
  });

  test('a topic stays closed unless a timer closed it for being solved', async () => {
    const timer = (id) => post(id, 9, '', { post_type: 3, action_code: 'autoclosed.enabled' });
    const { one } = await backupWith({
      topics: [topic(1, 'a', { closed: true }), topic(2, 'b', { closed: true, visible: false })],
      posts: [...TABLES.posts, timer(1), timer(2)],
    });
    expect(one('question', 11).close_reason).toBeUndefined();
    expect(one('question', 21)).toMatchObject({ closed_at: '2024-03-10T10:00:00.123Z', unlisted: true });
  });

  test('a quote of a post that was moved keeps its text, unless it was moved into a message', async () => {
    const moved = (number, type) => post(1, number, '', { post_type: type, action_code: 'split_topic' });
    const quotes = [2, 3].map((number) => `[quote="tea, post:${number}, topic:1"]Was ${number}[/quote]`).join('\n');
    const { one } = await backupWith({ posts: [post(1, 1, quotes), moved(2, 3), moved(3, 4)] });
    expect(one('question', 11).body).toBe('> tea:\n>\n> Was 2\n\n> *The quoted post is not public.*');
  });

  test('the first version is put together from edits in any order', () => {
    expect(site.all('revision').sort((a, b) => a.created_at.localeCompare(b.created_at))).toMatchObject([
      { post: 11, author: 1, title: 'First title', body: 'First  \ntitle: text' },
      { author: 2, title: 'How do I descale a kettle?', summary: 'Clearer' },
      { body: 'Second text' },
    ]);
  });

  test('likes, bookmarks, watching, tags and synonyms come along', () => {
    expect(site.all('vote')).toEqual([{ type: 'vote', post: 12, member: 1, value: 1 }]);
    expect(site.all('bookmark')).toEqual([{ type: 'bookmark', post: 11, member: 2 }]);
    expect(site.all('follow')).toMatchObject([{ space: 4 }, { tag: 'kettle' }, { member: 1, post: 11 }]);
    expect(site.all('tag')).toMatchObject([{ name: 'kettle' }, { name: 'boiler', synonym_of: 'kettle', spaces: [4] }]);
  });
});

describe('access', () => {
  const grants = async (categories, more = {}) => {
    const result = await backupWith({
      categories: categories.map((category, at) => ({ id: at + 4, name: `C${at}`, ...category })),
      category_groups: categories.flatMap(({ rows = {} }, at) =>
        Object.entries(rows).map(([group, type]) => ({ category_id: at + 4, group_id: group, permission_type: type })),
      ),
      groups: [{ id: 12, name: 'trust_level_2', automatic: true }, ...[41, 42].map((id) => ({ id, name: `g${id}` }))],
      ...more,
    });
    const listed = result
      .all('space')
      .map((space) => space.grants.map(({ group, level }) => `${group} ${level}`).sort());
    return { ...result, listed };
  };
  const restricted = (rows?, more = {}) => ({ read_restricted: true, rows, ...more });

  test('automatic groups become built-in ones only where that lets nobody else in', async () => {
    const { listed, ids } = await grants([
      { rows: { 0: 3, 10: 2, 2: 3, 3: 1 } },
      restricted({ 12: 1 }),
      restricted({ 1: 1 }),
      restricted(),
      restricted({ 0: 1, 99: 1, 41: 7, 5: 3 }),
    ]);
    expect(listed).toEqual([['everyone read', 'members answer', 'staff ask'], ['12 ask'], [], [], ['members read']]);
    expect(ids('group')).toEqual([12, 41, 42]);
  });

  test('General is the default space only if everyone could ask there', async () => {
    const spaceOf = async (rows?) => (await grants([{ name: 'General', rows }])).one('question', 11).space;
    expect([await spaceOf(), await spaceOf({ 0: 3 }), await spaceOf({ 41: 1 })]).toEqual(['default', 4, 4]);
  });

  test('what plugins showed to a few stays closed', async () => {
    const { listed, ids } = await grants([{}], {
      category_custom_fields: [{ category_id: 4, name: 'private_topics_enabled', value: 'true' }],
      topic_custom_fields: [{ topic_id: 1, name: 'private_replies', value: 't' }],
    });
    expect([listed, ids('answer')]).toEqual([[['staff ask']], []]);
  });

  test('a subcategory is no more readable than its parent', async () => {
    const under = { parent_category_id: 4 };
    const { listed, all } = await grants(
      [
        restricted({ 41: 3 }),
        under,
        restricted({ 42: 2 }, under),
        { parent_category_id: 5 },
        { parent_category_id: 99 },
      ],
      { group_users: [{ group_id: 41, user_id: 1 }, ...[1, 2].map((id) => ({ group_id: 42, user_id: id }))] },
    );
    expect(listed).toEqual([['41 read'], ['41 ask'], ['narrowed-1 answer'], ['41 ask'], []]);
    expect(all('membership').filter(({ group }) => group === 'narrowed-1')).toMatchObject([{ member: 1 }]);
  });

  test('a hidden group comes only if it is needed, closed and without its name', async () => {
    const hidden = (id) => ({ id, name: `layoffs${id}`, visibility_level: 2, public_admission: true });
    const { all, notes } = await grants([restricted({ 41: 1 })], { groups: [hidden(41), hidden(42)] });
    expect(all('group')).toEqual([{ type: 'group', id: 41, name: 'Group 41' }]);
    expect(notes).toContain('"layoffs41" is "Group 41"');
  });
});

describe('members', () => {
  const SALT = 'MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY';

  test('have their profiles, and robots have no way in', () => {
    expect(site.one('member', 1)).toMatchObject({
      name: 'Tea Drinker',
      bio: 'Drinks 🍵',
      location: 'Leeds',
      avatar: 1,
    });
    expect(Object.keys(site.one('member', -1))).toEqual(['type', 'id', 'name', 'username', 'created_at', 'is_bot']);
  });

  test('a password is from the newer table if it has one, unless it has expired or was switched off', async () => {
    const row = { password_hash: 'f'.repeat(64), password_salt: PASSWORD.salt };
    const { one } = await backupWith({
      user_passwords: [
        { user_id: 1, ...row, password_algorithm: '$pbkdf2-sha256$i=600000,l=32$' },
        { user_id: 2, ...row, password_expired_at: day(2) },
      ],
    });
    expect(site.one('member', 1).password).toMatch(`$pbkdf2-sha256$i=64000$${SALT}$P+5gyqaeIznZ`);
    expect(one('member', 1).password).toBe(`$pbkdf2-sha256$i=600000$${SALT}$${'/'.repeat(42)}8`);
    expect(one('member', 2).password).toBeUndefined();
    const withSso = await backupWith({ site_settings: [setting('enable_discourse_connect', 't')] });
    expect(withSso.one('member', 1).password).toBeUndefined();
  });

  test('whoever could not get in still cannot', async () => {
    const { one } = await backupWith({
      site_settings: [setting('must_approve_users', 't')],
      users: [
        user(1, 'staged', { staged: true, approved: true }),
        user(2, 'waiting'),
        user(3, 'suspended', { approved: true, suspended_till: '3024-01-01 00:00:00' }),
        user(4, 'forgiven', { approved: true, suspended_till: '2020-01-01 00:00:00', active: false }),
      ],
    });
    expect([1, 2, 3, 4].map((id) => one('member', id).status)).toEqual([
      'unapproved',
      'unapproved',
      'suspended',
      'active',
    ]);
    expect(one('member', 4).email_verified).toBe(false);
  });
});

describe('uploads', () => {
  test('are found by every form of address, and keep their old one if the backup lacks them', async () => {
    const forms = [
      `upload://${PICTURE.code}.png`,
      `/uploads/short-url/${PICTURE.code}.png?dl=1`,
      `//bucket.example.org/original/2X/e/${PICTURE.sha1}.png`,
      `https://cdn.example.org/uploads/default/optimized/1X/${PICTURE.sha1}_2_690x388.png`,
    ];
    const { one } = await backupWith({ posts: [post(1, 1, forms.map((form) => `<img src="${form}">`).join(''))] });
    expect(one('question', 11).body).toBe('<img src="archive:file/1">'.repeat(4));
    expect(site.ids('file').sort()).toEqual([1, 2]);
    const { body } = (await bare(pgDump(TABLES))).one('question', 11);
    expect(body).toContain(`![kettle](https://forum.example.org/uploads/default/original/1X/${PICTURE.sha1}.png)`);
  });
});

describe('the dump', () => {
  const clean = pgDump(TABLES);

  test.each([
    ['gzipped', gzipSync(clean)],
    ['with CRLF and a byte-order mark', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['with CR', clean.replaceAll('\n', '\r')],
    [
      'of an old version, with a second schema',
      `${clean.replaceAll('COPY public.', 'COPY ')}SET search_path = backup, pg_catalog;\nCOPY users (id) FROM stdin;\n9\n\\.\n`,
    ],
  ])('reads the same %s', async (_how, content) => {
    expect((await bare(content)).records).toEqual((await bare(clean)).records);
  });

  test.each([
    [clean.slice(0, clean.indexOf('SECRET whisper')), /^site.sql is cut short or damaged at line \d+: a row of posts/],
    [clean.slice(0, clean.lastIndexOf('\\.')), /^site.sql is cut short: it ends within the table users/],
    [clean.slice(0, clean.indexOf('COPY public.user_profiles')), /^site.sql is cut short: it lacks the line/],
    [gzipSync(clean).subarray(0, 900), /^site.sql is cut short or damaged/],
    [pgDump({ users: [], posts: [] }), /^site.sql is no whole dump of Discourse: .* topics, categories/],
  ])('is refused by name if it is cut or wrong (%#)', async (content, message) => {
    await expect(bare(content)).rejects.toMatchObject({ name: 'ImportError', message: expect.stringMatching(message) });
  });
});
