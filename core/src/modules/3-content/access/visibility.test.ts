import { keyOf } from '@askloom/sdk/contract';
import { answer, ask, comment, newSite, runSql, setThresholds, untilFound } from '#test/sites';

const EVERYONE = ['visitor', 'member', 'author', 'moderator', 'admin'];
const INSIDERS = ['author', 'moderator', 'admin'];
const NOBODY = [];

let site;
let callers;
let commenter;

beforeAll(async () => {
  site = await newSite();
  await setThresholds(site);
  const [member, author, moderator] = [
    await site.addMember(),
    await site.addMember(),
    await site.addMember('moderator'),
  ];
  callers = { visitor: site.visitor, member, author, moderator, admin: site.admin };
  commenter = await site.addMember();
});

/** A question and an answer by the author, with all that can hang on them. Each text has a word of its own. */
async function thread(word) {
  const { author, member } = callers;
  const neighbour = await ask(member, { title: `Neighbour of ${word}`, tags: [word] });
  const question = await ask(author, {
    title: `${word} ${word}title`,
    content: `${word}body #${neighbour.id}`,
    tags: [word],
  });
  const reply = await answer(author, question, `${word}reply`);
  const comments = [
    await comment(commenter, question, `${word}remark`),
    await comment(commenter, reply, `${word}aside`),
  ];
  for (const { id } of [question, reply]) await commenter.call('POST vote/up', { object_id: id });
  const [revision, replyRevision] = await Promise.all(
    [question, reply].map(async ({ id }) => (await author.call('GET revisions', { object_id: id }))[0]),
  );
  for (const client of [member, callers.moderator, callers.admin, author])
    await client.call('PUT follow/tags', { slug_name_list: [word] });
  await author.call('POST follow', { object_id: question.id });
  await untilFound(author, `${word}reply`, reply);
  return { word, neighbour, question, reply, comments, revision, replyRevision, author: author.username };
}

const detail = ({ id }) => ({ new_revision_id: id, old_revision_id: '0' });

/** Where a post could show: the call, its input, and the text that gives the post away. A visitor cannot make all. */
const questionPlaces = ({ word, neighbour, question: { id }, reply, comments, revision, author }) => ({
  lists: [
    ...['newest', 'active', 'hot', 'score'].map((order) => ['GET question/page', { order, tag: word }, `${word}title`]),
    ['GET question/page', { username: author }, `${word}title`],
    ['GET search', { q: `${word}title` }, `${word}body`],
    ['GET search', { q: `[${word}]` }, `${word}reply`],
    ['GET search/suggestions', { q: `${word}tit` }, `${word}title`],
    ['GET question/similar/tag', { question_id: neighbour.id }, `${word}title`],
    ['GET question/link', { question_id: neighbour.id }, `${word}title`],
    ['GET question/similar', { title: word }, `${word}title`, 'members'],
    ['GET tag', { name: word }, '"question_count":2'],
  ],
  link: [
    ['GET question/info', { id }, `${word}body`],
    ['GET answer/page', { question_id: id }, `${word}reply`],
    ['GET answer/info', { id: reply.id }, `${word}title`],
    ['GET comment/page', { object_id: id }, `${word}remark`],
    ['GET comment', { id: comments[1].comment_id }, `${word}aside`],
    ['GET meta/reaction', { object_id: id }, 'reaction_summary'],
    ['GET question/invite', { id }, 'base.success'],
    ['GET question/similar/tag', { question_id: id }, 'Neighbour'],
    ['GET revisions', { object_id: id }, `${word}body`],
    ['GET activity/timeline', { object_id: id }, `${word}title`, 'members'],
    ['GET activity/timeline/detail', detail(revision), `${word}body`, 'members'],
  ],
  profile: [
    ['GET personal/question/page', { username: author }, `${word}title`],
    ['GET personal/answer/page', { username: author }, `${word}title`],
    ['GET personal/rank/page', { username: author }, `${word}title`],
    ['GET personal/comment/page', { username: commenter.username }, `${word}remark`],
  ],
});

const answerPlaces = ({ word, question, reply: { id }, comments, replyRevision, author }) => ({
  lists: [
    ['GET search', { q: `${word}reply is:answer` }, id],
    ['GET search', { q: `inquestion:${question.id}` }, id],
    ['GET search/suggestions', { q: `${word}rep` }, `${word}title`],
  ],
  question: [['GET answer/page', { question_id: question.id }, `${word}reply`]],
  link: [
    ['GET answer/info', { id }, `${word}reply`],
    ['GET comment/page', { object_id: id }, `${word}aside`],
    ['GET comment', { id: comments[1].comment_id }, `${word}aside`],
    ['GET revisions', { object_id: id }, `${word}reply`],
    ['GET activity/timeline', { object_id: id }, `${word}aside`, 'members'],
    ['GET activity/timeline', { object_id: question.id }, id, 'members'],
    ['GET activity/timeline/detail', detail(replyRevision), `${word}reply`, 'members'],
  ],
  profile: [
    ['GET personal/answer/page', { username: author }, id],
    ['GET personal/comment/page', { username: commenter.username }, `${word}aside`],
  ],
});

async function expectSeenBy(places, expected) {
  for (const [kind, calls] of Object.entries(places)) {
    for (const [name, input, telltale, needsLogin] of calls) {
      const seenBy = [];
      for (const [caller, client] of Object.entries(callers)) {
        if (JSON.stringify(await client.attempt(name, input)).includes(telltale)) seenBy.push(caller);
      }
      const allowed = expected[kind].filter((caller) => !needsLogin || caller !== 'visitor');
      expect({ name, input, seenBy }).toEqual({ name, input, seenBy: allowed });
    }
  }
}

const hold = (type, { id }) => runSql(site, `UPDATE ${type}s SET status = 'pending' WHERE id = ${keyOf(type, id)}`);

// No call holds a post for review without a reviewer plugin, so the state is set directly and the counts repaired.
async function held(type, post) {
  await hold(type, post);
  await site.run('check', '--repair');
}

test.each([
  ['normal', () => undefined, { lists: EVERYONE, link: EVERYONE, profile: EVERYONE }],
  [
    'closed',
    ({ id }) => site.admin.call('PUT question/status', { id, close_type: 63 }),
    { lists: EVERYONE, link: EVERYONE, profile: EVERYONE },
  ],
  [
    'unlisted',
    ({ id }) => site.admin.call('PUT question/operation', { id, operation: 'hide' }),
    { lists: NOBODY, link: EVERYONE, profile: INSIDERS },
  ],
  ['pending', (question) => held('question', question), { lists: NOBODY, link: INSIDERS, profile: INSIDERS }],
  [
    'deleted',
    ({ id }) => site.admin.call('DELETE question', { id }),
    { lists: NOBODY, link: INSIDERS, profile: NOBODY },
  ],
])('where a question that is %s appears, and to whom', async (state, enter, expected) => {
  const made = await thread(`q${state}`);
  await enter(made.question);
  await expectSeenBy(questionPlaces(made), expected);

  const page = await fetch(`${site.url}/questions/${made.question.id}`);
  const isPublic = expected.link === EVERYONE;
  expect([page.status, (await page.text()).includes(`${made.word}body`)]).toEqual([isPublic ? 200 : 404, isPublic]);
  const recommended = JSON.stringify(await callers.author.call('GET question/recommend/page', {}));
  expect(recommended.includes(`${made.word}title`)).toBe(state === 'normal');
});

test.each([
  ['normal', () => undefined, { lists: EVERYONE, question: EVERYONE, link: EVERYONE, profile: EVERYONE }],
  [
    'pending',
    (reply) => held('answer', reply),
    { lists: NOBODY, question: INSIDERS, link: INSIDERS, profile: INSIDERS },
  ],
  [
    'deleted',
    ({ id }) => site.admin.call('DELETE answer', { id }),
    { lists: NOBODY, question: INSIDERS, link: INSIDERS, profile: NOBODY },
  ],
])('where an answer that is %s appears, and to whom', async (state, enter, expected) => {
  const made = await thread(`a${state}`);
  await enter(made.reply);
  await expectSeenBy(answerPlaces(made), expected);
});

test('bookmarks and votes that point at a deleted question show a placeholder', async () => {
  const { question } = await thread('gone');
  await commenter.call('POST collection/switch', { object_id: question.id, bookmark: true });
  await site.admin.call('DELETE question', { id: question.id });
  for (const name of ['GET personal/collection/page', 'GET personal/vote/page']) {
    const { list } = await commenter.call(name, {});
    expect(list[0]).toMatchObject({ title: 'A post that is not available', is_hidden: true });
    expect(JSON.stringify(list)).not.toContain('gone');
  }
});
