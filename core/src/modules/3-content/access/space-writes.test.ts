// Makes every write that can name something in a restricted space, as people who may not read it.
import { CALLS } from '@askloom/sdk/contract';
import { markersIn, TOPIC } from '#test/hidden-posts';
import {
  missing,
  readTables,
  setUpSpace,
  shortFormOf,
  SPACE,
  untilIdle,
  writeOpenPosts,
  writeRestrictedPosts,
} from '#test/restricted-posts';
import { answer, ask, comment, newSite, withToken } from '#test/sites';
import { move, setMembers } from '#test/spaces';

const TEXT = 'A text that nobody has written yet.';
const QUESTION = { title: 'A title that nobody has written yet', content: TEXT, tags: [{ slug_name: TOPIC }] };
const BOTH = [false, true];

const each = (ids, key, ...rests) =>
  ids.flatMap((id) => (rests.length > 0 ? rests : [{}]).map((rest) => ({ [key]: id, ...rest })));

const optionsOf = (call, key, rest = {}) =>
  CALLS[call].input.properties[key].enum.map((value) => ({ [key]: value, ...rest }));

const votes = ({ posts }) => each(posts, 'object_id', ...BOTH.map((is) => ({ is_cancel: is })));

/**
 * By call, its inputs. Each gets the ids of one thread, or of nothing, and those of `open` posts. What an admin could
 * not take back comes last.
 */
const WRITES = {
  'POST question': ({ space }) => [{ ...QUESTION, space }],
  'POST question/answer': ({ space }) => [{ ...QUESTION, title: 'Another title', answer_content: TEXT, space }],
  'PUT space/choice': ({ space }) => each([space], 'slug', ...optionsOf('PUT space/choice', 'choice')),
  'PUT question/invite': ({ questions }, { username }) => each(questions, 'id', { invite_user: [username] }),
  'PUT question/invitees': ({ questions }, { username }) => each(questions, 'id', { invite_user: [username] }),
  'PUT question/kind': ({ questions }) => each(questions, 'id', { is_article: true }, { is_article: false }),
  'PUT question/editors': ({ questions }, { username }) => each(questions, 'id', { add_users: [username] }),
  'POST collection/switch': ({ texts }) => each(texts, 'object_id', ...BOTH.map((is) => ({ bookmark: is }))),
  'POST follow': ({ questions, tags }) =>
    each([...questions, ...tags], 'object_id', ...BOTH.map((is) => ({ is_cancel: is }))),
  'POST vote/up': votes,
  'POST vote/down': votes,
  'PUT meta/reaction': ({ texts }) =>
    each(texts, 'object_id', ...optionsOf('PUT meta/reaction', 'reaction', { emoji: 'heart' })),
  'POST answer': ({ questions }) => each(questions, 'question_id', { content: TEXT }),
  'POST answer/acceptance': ({ questions, answers }, open) => [
    ...each(questions, 'question_id', {}, { answer_id: answers[0] }),
    { question_id: open.question, answer_id: answers[0] },
  ],
  'POST comment': ({ texts, comments }, open) => [
    ...each(texts, 'object_id', { original_text: TEXT }),
    { object_id: open.question, original_text: TEXT, reply_comment_id: comments[0] },
  ],
  'PUT comment': ({ comments }) =>
    each(comments, 'comment_id', { original_text: TEXT }, { original_text: TEXT, base_text: 'Stale.' }),
  'POST plugin/command': ({ questions, answers, comments, tags }) =>
    Object.entries({ question: questions, answer: answers, comment: comments, tag: tags }).flatMap(([type, ids]) =>
      each(ids, 'object_id', { object_type: type, plugin_slug_name: 'bounties', name: 'offer' }),
    ),
  'POST report': ({ posts }) => each(posts, 'object_id', { report_type: 57 }),
  'PUT revisions/audit': ({ suggestions }) =>
    each(suggestions, 'id', ...optionsOf('PUT revisions/audit', 'operation').reverse()),
  'PUT question': ({ questions }) => each(questions, 'id', QUESTION, { ...QUESTION, base_version: 1 }),
  'PUT answer': ({ answers }) => each(answers, 'id', { content: TEXT }, { content: TEXT, base_version: 1 }),
  'PUT tag': ({ tags }) => each(tags, 'tag_id', { original_text: TEXT }),
  'POST revisions/rollback': ({ revisions }) => each(revisions, 'revision_id'),
  'PUT review/pending/post': ({ reviews }) =>
    each(reviews, 'review_id', ...optionsOf('PUT review/pending/post', 'status')),
  'PUT report/review': ({ flags: [flag] }) =>
    each(
      [flag],
      'flag_id',
      ...optionsOf('PUT report/review', 'operation_type', { ...QUESTION, close_type: 57 }).reverse(),
    ),
  'PUT admin/report': ({ flags }) => each(flags, 'id', { flagged_type: 72 }),
  'PUT report/review/user': ({ flags }) =>
    each(flags, 'flag_id', ...optionsOf('PUT report/review/user', 'operation_type')),
  'PUT review/pending/user': ({ reviews }) =>
    each(reviews, 'review_id', ...optionsOf('PUT review/pending/user', 'status')),
  'PUT question/operation': ({ questions }) =>
    each(questions, 'id', ...optionsOf('PUT question/operation', 'operation')),
  'PUT question/status': ({ questions }) => each(questions, 'id', { close_type: 57 }),
  'PUT question/reopen': ({ questions }) => each(questions, 'question_id'),
  'PUT question/space': ({ questions, space }, open) => [
    ...each(questions, 'id', { space }, ...BOTH.map((is) => ({ space: open.space, confirm_widening: is }))),
    { id: open.question, space },
  ],
  'PUT tag/synonym': ({ tags }) => each(tags, 'tag_id', { synonym_tag_list: [] }),
  'DELETE comment': ({ comments }) => each(comments, 'comment_id'),
  'DELETE answer': ({ answers }) => each(answers, 'id'),
  'POST answer/recover': ({ answers }) => each(answers, 'answer_id'),
  'PUT admin/answer/status': ({ answers }) => each(answers, 'answer_id', { status: 'deleted' }),
  'DELETE question': ({ questions }) => each(questions, 'id'),
  'POST question/recover': ({ questions }) => each(questions, 'question_id'),
  'PUT admin/question/status': ({ questions }) => each(questions, 'question_id', { status: 'deleted' }),
  'DELETE tag': ({ tags }) => each(tags, 'tag_id'),
  'POST tag/recover': ({ tags }) => each(tags, 'tag_id'),
  'POST tag/merge': ({ tags }, open) => [
    ...each(tags, 'source_tag_id', { target_tag_id: open.tag }),
    ...each(tags, 'target_tag_id', { source_tag_id: open.tag }),
  ],
  'POST redaction/preview': ({ texts, tags }) => each([...texts, ...tags], 'object_id', { text: TOPIC }),
  'POST redaction': ({ texts, tags }) => each([...texts, ...tags], 'object_id', { text: 'text' }),
  'POST redaction/revision': ({ revisions }) => each(revisions, 'revision_id'),
  'POST redaction/purge': ({ texts }) => each(texts, 'object_id'),
};

/** These accept what does not exist, so they have tests of their own. */
const ACCEPTING = ['POST post/render', 'POST tag', 'PUT follow/tags'];

/** The calls whose `id` or `slug_name` is that of something else. */
const ABOUT_OTHER_THINGS =
  /^\w+ (user\/(tokens|session|second-factors\/passkey|notification\/config)|notification\/read\/state|search\/progress|connector\/.*|admin\/(group|import(\/\w+)?|join-invite|space|badge\/status|plugin\/\w+|siteinfo\/write))$/;

const namesContent = (key) =>
  /(^|_)(id|ids|tags?|space|slug)(_|$)/.test(key) && !/(captcha|user|group|role|external|client|plugin)_/.test(key);

/** These are about members, and no post's flag or review item is one of theirs. */
const NEVER_ABOUT_POSTS = ['PUT report/review/user', 'PUT review/pending/user'];

let site, scene, open, writers;

function subjectsOf({ question, answers, comments, tags, revisions, suggestions, flags, reviews }, disguise) {
  const all = {
    questions: [question.id, shortFormOf(question.id)],
    answers: [answers[0].id, answers[2].id],
    comments: [comments[0].id, comments[1].id],
    tags: tags.map((tag) => tag.tag_id),
    revisions: [...revisions, ...suggestions],
    ...{ suggestions, flags, reviews },
  };
  all.texts = [question.id, ...all.answers];
  all.posts = [...all.texts, ...all.comments];
  return {
    ...Object.fromEntries(Object.entries(all).map(([kind, ids]) => [kind, ids.map(disguise)])),
    space: disguise(SPACE),
  };
}

/** The reply to each write on a thread, and to its twin on nothing. */
async function writeAll(client, thread) {
  const results = [];
  for (const [name, inputsOf] of Object.entries(WRITES)) {
    const twins = inputsOf(subjectsOf(thread, missing), open);
    const replies = new Map();
    for (const [index, input] of inputsOf(
      subjectsOf(thread, (id) => id),
      open,
    ).entries()) {
      const key = JSON.stringify(twins[index]);
      if (!replies.has(key)) replies.set(key, await client.attempt(name, twins[index]));
      results.push({ name, input, reply: await client.attempt(name, input), twin: replies.get(key) });
    }
  }
  return results;
}

const differs = ({ reply, twin }) => JSON.stringify(reply).replaceAll(SPACE, missing(SPACE)) !== JSON.stringify(twin);

/** Without what any request may touch, and what jobs fill in at their own pace. */
async function storedContent() {
  await untilIdle(site);
  const tables = await readTables(site);
  const questions = tables.questions.map((row) => row.replace(/"(viewCount|hotScore)":[^,}]*/g, ''));
  return { ...tables, questions, jobs: [], sessions: [], api_tokens: [], related_questions: [] };
}

beforeAll(async () => {
  site = await newSite();
  scene = await setUpSpace(site);
  await writeOpenPosts(scene);
  await writeRestrictedPosts(scene);
  const { outsider, moderator, former, neighbour, openSpace, insider } = scene;
  writers = { visitor: site.visitor, outsider, moderator, former, token: await withToken(former, 'write') };
  open = { question: neighbour.id, tag: neighbour.tags[0].tag_id, space: openSpace, username: insider.username };
  await move(site.admin, scene.moved.question, { slug: SPACE });
  await setMembers(site, scene.team, [], [former]);
}, 300_000);

test('every write of the contract that can name a post, a revision, a flag, a review item, a tag or a space is made', () => {
  const naming = Object.entries(CALLS)
    .filter(([name]) => !name.startsWith('GET ') && !ABOUT_OTHER_THINGS.test(name))
    .filter(([, { input }]) => Object.keys(input?.properties ?? {}).some(namesContent));
  expect(naming.map(([name]) => name).sort()).toEqual([...Object.keys(WRITES), ...ACCEPTING].sort());
});

test.each([
  ['a visitor', 'visitor', ['secret']],
  ['an outsider with every privilege', 'outsider', ['secret', 'moved']],
  ["a site's moderator", 'moderator', ['secret', 'moved']],
  ['a former member', 'former', ['secret']],
  ["a former member's API token", 'token', ['secret']],
])('a write by %s is refused as one on what does not exist, and changes nothing', async (_, writer, kinds) => {
  const before = await storedContent();
  const results = [];
  for (const kind of kinds) results.push(...(await writeAll(writers[writer], scene[kind])));

  expect(results.filter(differs)).toEqual([]);
  expect(results.filter(({ reply }) => reply.code < 400 || reply.code >= 500)).toEqual([]);
  expect(await storedContent()).toEqual(before);
});

test('a preview links a restricted id only for its readers, even as an edit of a post that links it', async () => {
  const { former, insider, secret } = scene;
  const { id } = secret.question;
  const linking = await answer(insider, secret.question, `As in #${id}`);
  const render = async (client, named, edited) =>
    (await client.call('POST post/render', { content: `See #${named}`, object_id: edited })).replaceAll(named, '');

  const ofNothing = await render(former, missing(id), missing(linking.id));
  expect([await render(former, id), await render(former, id, linking.id)]).toEqual([ofNothing, ofNothing]);
  expect(await render(insider, id, linking.id)).toContain('<a');
});

test('a restricted upload stays closed when an outsider puts its address into an open post', async () => {
  const { former, secret, neighbour } = scene;
  await comment(former, neighbour, secret.files.map((url) => `[A file](${url})`).join(' '));
  await ask(former, { content: secret.files.map((url) => `![](${url})`).join(' ') });
  for (const url of secret.files) expect((await fetch(url)).status).toBe(404);
});

describe('whoever guesses the slug of a restricted tag learns nothing more of it', () => {
  const GUESSES = {
    'following it': (slug) => scene.outsider.attempt('PUT follow/tags', { slug_name_list: [slug] }),
    'asking with it': (slug) => scene.outsider.attempt('POST question', { ...QUESTION, tags: [{ slug_name: slug }] }),
    'creating it': (slug) =>
      scene.moderator.attempt('POST tag', { slug_name: slug, display_name: 'New', original_text: TEXT }),
    'renaming a tag to it': async (slug) =>
      scene.moderator.attempt('PUT tag', { tag_id: await newOpenTag('renamed'), slug_name: slug }),
    'making it a synonym': async (slug) =>
      scene.moderator.attempt('PUT tag/synonym', {
        tag_id: await newOpenTag('main'),
        synonym_tag_list: [{ slug_name: slug }],
      }),
  };
  const newOpenTag = async (slug) => (await ask(scene.moderator, { tags: [slug] })).tags[0].tag_id;

  test.each(Object.keys(GUESSES).map((how, index) => [how, `guess-${index}`]))('by %s', async (how, slug) => {
    const { insider, secret, outsider } = scene;
    const tags = [
      { slug_name: slug, display_name: secret.word('guessed-name'), original_text: secret.mark('guessed') },
    ];
    const { id } = await insider.call('POST question', { ...QUESTION, tags, space: SPACE });
    const before = (await insider.call('GET question/info', { id })).tags;

    const replies = [
      await GUESSES[how](slug),
      await outsider.attempt('GET tag', { name: slug }),
      await outsider.attempt('GET revisions', { object_id: before[0].tag_id }),
      await outsider.attempt('GET tags/following'),
    ];
    expect(markersIn(JSON.stringify(replies))).toEqual([]);
    expect((await insider.call('GET question/info', { id })).tags).toEqual(before);
  });
});

test("the same writes by an admin tell the thread from nothing, so they reach the site's rules", async () => {
  const telling = (await writeAll(site.admin, scene.secret)).filter(differs).map(({ name }) => name);
  expect(Object.keys(WRITES).filter((name) => !telling.includes(name))).toEqual(NEVER_ABOUT_POSTS);
});
