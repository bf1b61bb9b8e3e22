// The core's side of a search, against plugins that answer what each test tells them to.
import { eventually } from '@askloom/sdk/testing';
import { inside, probe, stateOf } from '#test/archives';
import { answer, ask, idsOf, newSite, OPEN_SITE, runSql, searchIds, switchPlugin, untilFound } from '#test/sites';
import { newTeam } from '#test/spaces';

const posts = {};
let site, member, team;

/** Each of its hooks notes what it was asked, and runs the function that `answers` last gave it. */
const searcher = (slug, hooks, { server = '', ...manifest } = {}) =>
  probe(slug, {
    type: ['search', 'route'],
    server: `search: { ${hooks.map((hook) => `${hook}: (asked) => ((globalThis.asked ??= []).push({ hook: '${hook}', ...asked }), globalThis.${hook}(asked))`).join()} }, ${server}`,
    ...manifest,
  });

const answers = (slug, hook, reply) =>
  inside(
    site.visitor,
    slug,
    `{ globalThis.asked = []; globalThis.${hook} = ${typeof reply === 'string' ? reply : `() => (${JSON.stringify(reply)})`} }`,
  );
const askedOf = async (slug, hook = 'rank') =>
  (await inside(site.visitor, slug, 'globalThis.asked ?? []')).filter((asked) => asked.hook === hook);

const keysOf = (...names) => names.map((name) => Number(posts[name].id.slice(4)));
const ranks = (slug, names, more = {}) => answers(slug, 'rank', { ids: keysOf(...names), ...more });
const nameOf = (id) => Object.keys(posts).find((name) => posts[name].id === id);
const found = async (q, more?, client = site.visitor) => (await searchIds(client, q, more)).map(nameOf);
const search = (q, more = {}) => site.visitor.call('GET search', { q, ...more });

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  team = await newTeam(site, member);
  posts.kiln = await ask(site.admin, { title: 'Kiln 😕 trouble', content: 'It smokes.', tags: ['clay'] });
  posts.glaze = await ask(site.admin, { title: 'Glaze runs', tags: ['clay'] });
  posts.wheel = await ask(site.admin, { title: 'Wheel wobbles' });
  posts.secret = await ask(member, { title: 'Kiln budget', space: team.slug });
  posts.plain = await answer(site.admin, posts.kiln, 'Open a window.');
  posts.accepted = await answer(member, posts.kiln, 'Clean the flue.');
  await site.admin.call('POST answer/acceptance', { question_id: posts.kiln.id, answer_id: posts.accepted.id });
  await site.admin.call('POST vote/up', { object_id: posts.accepted.id });
  await untilFound(site.visitor, 'flue', posts.accepted);
});

describe('a plugin that ranks', () => {
  beforeAll(async () => {
    const fields = { stale: { on: 'question', type: 'boolean', label: 'Stale', display: 'warning' } };
    await site.addPlugin(searcher('words', ['rank', 'mark'], { sdk: '^0.2.0', permissions: ['restricted'], fields }));
    await answers('words', 'mark', []);
  });

  test('is asked once, with the purpose and all the words', async () => {
    await ranks('words', []);
    await search('how is "my kiln" -gas hot');
    await site.visitor.call('GET search/suggestions', { q: 'ki' });
    await member.call('GET question/similar', { title: 'How is:answer -gas' });
    const asked = (await askedOf('words')).filter(({ purpose }) => purpose !== 'related');
    expect(asked).toMatchObject([
      {
        purpose: 'search',
        raw: 'how is "my kiln" -gas hot',
        text: 'how is my kiln hot',
        words: ['how', 'is', 'hot'],
        phrases: ['my kiln'],
        excluded: ['gas'],
        spaceIds: [1],
      },
      { purpose: 'suggest', words: ['ki'] },
      { purpose: 'similar', words: ['How', 'is:answer', '-gas'], excluded: [], sourceSpaceIds: [Number(team.id)] },
    ]);
  });

  test('is told which visible posts pass the operators, and is not asked if none does', async () => {
    await ranks('words', ['wheel', 'glaze']);
    expect(await found('x [clay] is:question')).toEqual(['glaze']);
    const { questions } = await site.visitor.call('GET search/suggestions', { q: 'x [clay] is:question' });
    expect(idsOf(questions)).toEqual([posts.glaze.id]);
    expect(await found('x user:member1 is:question')).toEqual([]);
    const sent = (await askedOf('words')).flatMap(({ postIds }) => (postIds ? [postIds.sort((a, b) => a - b)] : []));
    expect(sent).toEqual([keysOf('kiln', 'glaze'), keysOf('kiln', 'glaze')]);
  });

  test('has each thread shown once, at its best visible post, in every order and in the count', async () => {
    await ranks('words', ['secret', 'glaze', 'plain', 'kiln', 'plain', 'wheel', 'accepted']);
    expect(await found('x')).toEqual(['glaze', 'plain', 'wheel']);
    expect(await found('x', { order: 'newest' })).toEqual(['plain', 'wheel', 'glaze']);
    expect(await search('x', { order: 'score', size: 1 })).toMatchObject({ count: 3 });
    expect(await found(`x inquestion:${posts.kiln.id}`)).toEqual(['plain', 'accepted']);
    expect(await found('-x is:answer')).toEqual(['plain', 'accepted']);
  });

  test('may count the results that are not needed, unless it has returned a hidden one', async () => {
    await ranks('words', ['glaze', 'wheel'], { more: 40 });
    expect([(await search('x')).count, (await search('x', { order: 'newest' })).count]).toEqual([42, 2]);
    await ranks('words', ['glaze', 'secret'], { more: 40 });
    expect((await search('x')).count).toBe(1);
  });

  test('has near ties broken by votes and acceptance, and no others', async () => {
    await ranks('words', ['glaze', 'plain', 'accepted'], { scores: [100, 100, 99] });
    expect(await found('x')).toEqual(['accepted', 'glaze']);
    await ranks('words', ['glaze', 'plain', 'accepted'], { scores: [100, 100, 94] });
    expect(await found('x')).toEqual(['glaze', 'plain']);
  });

  test('has a post with a warning lose a tie', async () => {
    const stale = await ask(site.admin, { fields: { stale: true } });
    const fresh = await ask(site.admin, { fields: { stale: false } });
    Object.assign(posts, { stale, fresh });
    await ranks('words', ['stale', 'fresh', 'wheel'], { scores: [1, 1, 1] });
    expect(await found('x')).toEqual(['fresh', 'wheel', 'stale']);
  });

  test('has a correction shown only if its word finds a visible post', async () => {
    const corrections = [
      { typed: 'klin', word: 'kiln' },
      { typed: 'budgte', word: 'budget' },
    ];
    const byText = { kiln: { ids: keysOf('kiln') }, budget: { ids: keysOf('secret') } };
    const otherwise = { ids: keysOf('secret', 'kiln'), corrections };
    await answers('words', 'rank', `({ text }) => (${JSON.stringify(byText)})[text] ?? ${JSON.stringify(otherwise)}`);
    expect((await search('klin budgte')).corrections).toEqual([corrections[0]]);
    expect((await member.call('GET search', { q: 'klin budgte' })).corrections).toEqual(corrections);
  });

  test('has its marks checked, and none shown if it fails', async () => {
    await ranks('words', ['kiln']);
    const mark = (start, end) => ({ start, end, term: 0 });
    const title = [mark(8, 15), mark(0, 4), mark(2, 4), mark(5, 6), mark(15, 99)];
    await answers('words', 'mark', [[mark(3, 9)], title]);
    expect(await search('x')).toMatchObject({
      terms: ['x', 'kiln', 'trouble', 'smokes'],
      list: [
        {
          object: {
            title_marks: [
              [0, 4],
              [8, 15],
            ],
            excerpt_marks: [[3, 9]],
          },
        },
      ],
    });
    await answers('words', 'mark', '() => { throw new Error("No") }');
    expect((await search('x')).list).toMatchObject([{ object: { excerpt: 'It smokes.', excerpt_marks: [] } }]);
    await answers('words', 'mark', []);
  });
});

describe('a search by meaning', () => {
  const untilWaitedFor = async () => {
    await ranks('meaning', ['wheel', 'secret', 'accepted']);
    await eventually(async () => expect(await found('x')).toEqual(['kiln', 'glaze', 'wheel']));
  };

  beforeAll(async () => {
    const endless = `start: (host) => host.jobs.enqueue(1), onJob: async (_, host) => {
      await new Promise((done) => setTimeout(done, 500));
      await host.jobs.enqueue(1);
    }`;
    await site.addPlugin(searcher('meaning', ['rank'], { sdk: '^0.2.0', search_by: 'meaning', server: endless }));
    await ranks('words', ['glaze', 'kiln'], { matched: 'any' });
  });
  beforeEach(untilWaitedFor);

  test('works beside the search by words, which stays the site’s search', async () => {
    expect([await stateOf(site, 'words'), await stateOf(site, 'meaning')]).toMatchObject([
      { enabled: true },
      { enabled: true },
    ]);
    expect((await site.visitor.call('GET search/desc')).name).toBe('words');
  });

  test('is not asked for exact words, for suggestions, or without the permission about restricted spaces', async () => {
    await ranks('meaning', ['wheel']);
    for (const q of ['"x y"', 'x -y', `x space:${team.slug}`]) await found(q, {}, member);
    await member.call('GET search/suggestions', { q: 'x' });
    await member.call('GET question/similar/tag', { question_id: posts.wheel.id });
    for (const space of [undefined, team.slug]) await member.call('GET question/similar', { title: 'x', space });
    expect(await askedOf('meaning')).toEqual([]);

    const open = (await member.call('GET spaces')).find((space) => space.is_default).slug;
    expect(idsOf(await member.call('GET question/similar', { title: 'x', space: open }))).toContain(posts.wheel.id);
    await found('x user:me', {}, member);
    expect(await askedOf('meaning')).toMatchObject([
      { purpose: 'similar', spaceIds: [1] },
      { purpose: 'search', spaceIds: [1], postIds: keysOf('accepted') },
    ]);
  });

  test('delays one search when it hangs, and then has one request at a time', async () => {
    await answers('meaning', 'rank', '() => new Promise((done) => (globalThis.held ??= []).push(done))');
    expect(await found('x')).toEqual(['glaze', 'kiln']);
    const startedAt = performance.now();
    for (const q of ['a', 'b', 'c']) expect(await found(q)).toEqual(['glaze', 'kiln']);
    expect(performance.now() - startedAt).toBeLessThan(1500);
    expect(await askedOf('meaning')).toHaveLength(1);
    await inside(site.visitor, 'meaning', 'globalThis.held.forEach((done) => done({ ids: [] }))');
  });

  test('leaves the next page as the first began, whether it has failed or recovered since', async () => {
    await search('y', { size: 2 });
    await answers('meaning', 'rank', '() => { throw new Error("Down") }');
    expect(await found('z', { size: 1 })).toEqual(['glaze']);
    expect(await found('y', { size: 2, page: 2 })).toEqual(['wheel']);
    await untilWaitedFor();
    expect(await found('z', { size: 1, page: 2 })).toEqual(['kiln']);
  });

  test('holds up neither a command nor the storing of related questions, however far behind it is', async () => {
    expect((await site.run('check')).stdout).toContain('are sound');
    await runSql(site, 'DELETE FROM related_questions');
    await eventually(async () => {
      await site.visitor.call('GET question/similar/tag', { question_id: posts.fresh.id });
      expect(await runSql(site, 'SELECT question_id FROM related_questions')).not.toEqual([]);
    });
  });
});

describe('a plugin for SDK 0.1', () => {
  const stepsOf = async (purpose) =>
    (await askedOf('simple', 'query'))
      .filter((asked) => asked.purpose === purpose)
      .map(({ words, match, unfinished }) => `${match} ${words.join()}${unfinished ? '…' : ''}`);

  beforeAll(async () => {
    await site.addPlugin(searcher('simple', ['query']));
    expect([await stateOf(site, 'words'), await stateOf(site, 'meaning')]).toMatchObject([
      { enabled: false },
      { enabled: true },
    ]);
    await switchPlugin(site, 'meaning', false);
  });

  test('is asked for all the words, then an unfinished one, then any, and for a title’s keywords', async () => {
    await answers(
      'simple',
      'query',
      `({ match }) => match === 'any' ? [${keysOf('wheel', 'glaze')}] : [${keysOf('wheel')}]`,
    );
    expect(await search('the runs [clay]')).toMatchObject({
      matched: 'any',
      list: [{ object: { id: posts.glaze.id } }],
    });
    await site.visitor.call('GET search/suggestions', { q: 'the ru' });
    await (await site.addMember()).call('GET question/similar', { title: 'Why is my Kiln hot?' });
    expect([await stepsOf('search'), await stepsOf('suggest'), await stepsOf('similar')]).toEqual([
      ['all the,runs', 'all the,runs…', 'any the,runs'],
      ['all the,ru…'],
      ['any kiln,hot…'],
    ]);
  });

  test('leaves restricted spaces, excluded words and marks to the bundled search', async () => {
    await answers('simple', 'query', keysOf('kiln'));
    const { list } = await member.call('GET search', { q: 'kiln' });
    expect(list.map(({ object }) => [nameOf(object.id), object.title_marks])).toEqual([
      ['kiln', [[0, 4]]],
      ['secret', [[0, 4]]],
    ]);
    expect(await found('kiln -smokes', {}, member)).toEqual(['secret']);
    expect(await stepsOf('search')).toEqual(['all kiln']);
  });
});

test('when too many posts pass the operators to send, those in the threads that match are sent', async () => {
  await switchPlugin(site, 'words', true);
  const [wheel] = keysOf('wheel');
  // Posting them would take minutes.
  const numbers = 'WITH RECURSIVE n (x) AS (SELECT 1001 UNION ALL SELECT x + 1 FROM n WHERE x < 26000)';
  await runSql(
    site,
    `${numbers} INSERT INTO posts (id, type, excerpt, html, markdown) SELECT x, 'answer', '', '', '' FROM n`,
  );
  await runSql(
    site,
    `${numbers} INSERT INTO answers (id, question_id, author_id, status, created_at)
      SELECT x, id, author_id, 'normal', created_at FROM n, questions WHERE id = ${wheel}`,
  );
  await answers('words', 'rank', `({ postIds }) => ({ ids: postIds?.sort((a, b) => a - b) ?? [${keysOf('kiln')}] })`);
  expect(await found('x is:answer')).toEqual(['plain']);
  const asked = (await askedOf('words')).filter(({ purpose }) => purpose === 'search');
  expect(asked.map(({ postIds }) => postIds)).toEqual([undefined, keysOf('plain', 'accepted')]);

  // Where the best 2,000 matches have none that passes, all that pass are sent after all.
  const crowd = 'Array.from({ length: 2000 }, (_, place) => 50000 + place)';
  await answers(
    'words',
    'rank',
    `({ postIds }) => ({ ids: postIds?.filter((id) => id === ${keysOf('plain')}) ?? ${crowd} })`,
  );
  expect(await found('x is:answer')).toEqual(['plain']);
});
