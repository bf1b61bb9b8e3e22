import { eventually } from '@askloom/sdk/testing';
import { addMembers, decideOn, delivered, entries, WORD_REVIEWER } from '#test/moderation';
import { advanceClock, answer, ask, comment, DAY, editOf, newSite, OPEN_SITE, setThresholds } from '#test/sites';

let site;
let cast;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await setThresholds(site);
  const [asker, answerer, commenter, follower, bystander] = await addMembers(site, 5);
  cast = { asker, answerer, commenter, follower, bystander, moderator: await site.addMember('moderator') };
});

/** A question that the follower and its asker follow, with an answer and a comment on that. */
async function thread() {
  const question = await ask(cast.asker);
  const reply = await answer(cast.answerer, question);
  const remark = await comment(cast.commenter, reply);
  await delivered(site);
  for (const member of [cast.follower, cast.asker]) await member.call('POST follow', { object_id: question.id });
  return { question, reply, remark };
}

/** The kinds of entry that an action adds, by who gets them. */
async function toldOf(act) {
  const before = new Set(
    (await Promise.all(Object.values(cast).map((member) => entries(member)))).flat().map(({ id }) => id),
  );
  await act();
  await delivered(site);
  const told = {};
  for (const [name, member] of Object.entries(cast)) {
    const kinds = (await entries(member)).filter(({ id }) => !before.has(id)).map(({ kind }) => kind);
    if (kinds.length > 0) told[name] = kinds.join();
  }
  return told;
}

const at = (name) => `@${cast[name].username}`;
const vote = (direction, id, more = {}) => cast.bystander.call(`POST vote/${direction}`, { object_id: id, ...more });

test.each([
  [
    'an answer',
    ({ question }) => answer(cast.bystander, question),
    { asker: 'answer_the_question', follower: 'answer_the_question' },
  ],
  ['the asker’s own answer', ({ question }) => answer(cast.asker, question), { follower: 'answer_the_question' }],
  [
    'an edit of an answer',
    ({ reply }) => cast.answerer.call('PUT answer', { id: reply.id, content: 'Changed words.' }),
    { asker: 'update_answer', follower: 'update_answer' },
  ],
  [
    'an edit of a question',
    ({ question }) => cast.asker.call('PUT question', editOf(question, { content: 'Changed.' })),
    { follower: 'update_question' },
  ],
  [
    'staff editing a question',
    ({ question }) => cast.moderator.call('PUT question', editOf(question, { content: `Over to ${at('asker')}` })),
    { asker: 'your_question_was_edited', follower: 'update_question' },
  ],
  [
    'staff editing an answer',
    ({ reply }) => cast.moderator.call('PUT answer', { id: reply.id, content: 'Changed words.' }),
    { answerer: 'your_answer_was_edited', asker: 'update_answer', follower: 'update_answer' },
  ],
  [
    'staff editing a comment',
    ({ remark }) =>
      cast.moderator.call('PUT comment', { ...remark, original_text: `${at('answerer')} ${at('bystander')}` }),
    { commenter: 'your_comment_was_edited', bystander: 'mention_you' },
  ],
  [
    'an acceptance',
    ({ question, reply }) =>
      cast.asker.call('POST answer/acceptance', { question_id: question.id, answer_id: reply.id }),
    { answerer: 'accept_answer', follower: 'accept_answer' },
  ],
  ['a comment on a question', ({ question }) => comment(cast.bystander, question), { asker: 'comment_question' }],
  ['a comment on one’s own question', ({ question }) => comment(cast.asker, question), {}],
  [
    'a reply that mentions two',
    ({ reply, remark }) =>
      comment(cast.asker, reply, `${at('commenter')} and ${at('bystander')}.`, { reply_comment_id: remark.comment_id }),
    { commenter: 'reply_to_you', bystander: 'mention_you', answerer: 'comment_answer' },
  ],
  [
    'a mention of the post’s author',
    ({ reply }) => comment(cast.asker, reply, `Look, ${at('answerer')}`),
    { answerer: 'mention_you' },
  ],
  [
    'a mention in a question, but not in its code',
    () => ask(cast.asker, { content: `${at('follower')} \`${at('bystander')}\`` }),
    { follower: 'mention_you' },
  ],
  [
    'closing',
    ({ question }) => cast.moderator.call('PUT question/status', { id: question.id, close_type: 64 }),
    { asker: 'your_question_is_closed' },
  ],
  [
    'deleting a question',
    ({ question }) => cast.moderator.call('DELETE question', { id: question.id }),
    { asker: 'your_question_was_deleted' },
  ],
  [
    'deleting an answer',
    ({ reply }) => cast.moderator.call('DELETE answer', { id: reply.id }),
    { answerer: 'your_answer_was_deleted' },
  ],
  [
    'deleting a comment',
    ({ remark }) => cast.moderator.call('DELETE comment', remark),
    { commenter: 'your_comment_was_deleted' },
  ],
  ['deleting one’s own answer', ({ reply }) => cast.answerer.call('DELETE answer', { id: reply.id }), {}],
  ['a vote up on a question', ({ question }) => vote('up', question.id), { asker: 'up_voted_question' }],
  ['a vote up on an answer', ({ reply }) => vote('up', reply.id), { answerer: 'up_voted_answer' }],
  ['a vote up on a comment', ({ remark }) => vote('up', remark.comment_id), { commenter: 'up_voted_comment' }],
  ['a vote down on a question', ({ question }) => vote('down', question.id), { asker: 'down_voted_question' }],
  ['a vote down on an answer', ({ reply }) => vote('down', reply.id), { answerer: 'down_voted_answer' }],
  [
    'an invitation',
    ({ question }) =>
      cast.asker.call('PUT question/invite', {
        id: question.id,
        invite_user: [cast.bystander.username, cast.asker.username],
      }),
    { bystander: 'invited_you_to_answer' },
  ],
  [
    'a reaction',
    ({ question }) =>
      cast.bystander.call('PUT meta/reaction', { object_id: question.id, emoji: 'heart', reaction: 'activate' }),
    {},
  ],
])('who is told of %s', async (_, act, expected) => {
  const posts = await thread();
  expect(await toldOf(() => act(posts))).toEqual(expected);
});

test('a held question tells nobody whom it mentions until it is approved, and then its author too', async () => {
  await site.addPlugin(WORD_REVIEWER);
  let held;
  expect(await toldOf(async () => (held = await ask(cast.asker, { content: `HOLD ${at('follower')}` })))).toEqual({});
  expect(
    await toldOf(() => cast.moderator.call('PUT question', editOf(held, { content: `Now ${at('follower')}` }))),
  ).toEqual({ asker: 'your_question_was_edited' });
  expect(await toldOf(() => decideOn(cast.moderator, held, 'approve'))).toEqual({
    asker: 'your_question_was_approved',
    follower: 'mention_you',
  });
});

describe('a suggested edit', () => {
  beforeAll(() =>
    setThresholds(site, {
      'question.edit_without_review': 5000,
      'answer.edit_without_review': 5000,
      'tag.edit_without_review': 5000,
    }),
  );
  afterAll(() => setThresholds(site));

  async function decide(operation) {
    const [{ unreviewed_info: suggestion }] = (await cast.moderator.call('GET revisions/unreviewed', {})).list;
    return toldOf(() => cast.moderator.call('PUT revisions/audit', { id: suggestion.id, operation }));
  }

  test.each([
    [
      'approve',
      {
        bystander: 'your_edit_was_approved',
        answerer: 'your_answer_was_edited',
        asker: 'update_answer',
        follower: 'update_answer',
      },
    ],
    ['reject', { bystander: 'your_edit_was_rejected', answerer: 'edit_of_your_post_was_rejected' }],
  ])('is told to the suggester and the author when staff %s it', async (operation, expected) => {
    const { reply } = await thread();
    await cast.bystander.call('PUT answer', { id: reply.id, content: 'Better words.' });
    expect(await decide(operation)).toEqual(expected);
  });

  test('that a deletion rejects is told to the suggester, without a title that they may no longer read', async () => {
    const { question, reply } = await thread();
    const toldOfDeleting = (call, input) => toldOf(() => cast.moderator.call(call, input));
    const newest = async () => (await entries(cast.bystander))[0].object_info;
    const bystander = 'your_edit_was_rejected';
    const hidden = { is_hidden: true, url_title: '', title: expect.not.stringContaining(question.title) };

    await cast.bystander.call('PUT answer', { id: reply.id, content: 'Better words.' });
    expect(await toldOfDeleting('DELETE answer', { id: reply.id })).toEqual({
      bystander,
      answerer: 'your_answer_was_deleted',
    });
    await cast.bystander.call('PUT question', editOf(question, { content: 'Better words.' }));
    expect(await toldOfDeleting('DELETE question', { id: question.id })).toEqual({
      bystander,
      asker: 'your_question_was_deleted',
    });
    expect(await newest()).toMatchObject(hidden);

    await cast.moderator.call('POST tag', { slug_name: 'unused', display_name: 'Unused', original_text: 'Nothing' });
    const { tag_id: tagId } = await cast.moderator.call('GET tag', { name: 'unused' });
    await cast.bystander.call('PUT tag', { tag_id: tagId, original_text: 'Something' });
    expect(await toldOfDeleting('DELETE tag', { tag_id: tagId })).toEqual({ bystander });
    expect(await newest()).toMatchObject({ ...hidden, object_type: 'tag' });
  });

  test('of a tag is told to the suggester', async () => {
    const [tag] = (await ask(cast.moderator, { tags: ['kilns'] })).tags;
    await cast.bystander.call('PUT tag', { ...tag, original_text: 'About firing.' });
    expect(await decide('approve')).toEqual({ bystander: 'your_edit_was_approved' });
    expect((await entries(cast.bystander))[0].object_info).toMatchObject({ object_type: 'tag', url_title: 'kilns' });
  });
});

test('a mention tells once, however often its post is edited', async () => {
  const question = await ask(cast.asker);
  const edit = (content) => toldOf(() => cast.asker.call('PUT question', editOf(question, { content })));
  expect([await edit(`Hello ${at('bystander')}`), await edit(`Hello again ${at('bystander')}`)]).toEqual([
    { bystander: 'mention_you' },
    {},
  ]);
});

test('a voter is told of once per direction, and a down-voter is not named', async () => {
  const question = await ask(cast.asker);
  const told = await toldOf(async () => {
    for (const direction of ['up', 'down', 'up', 'down']) await vote(direction, question.id);
  });
  expect(told).toEqual({ asker: 'down_voted_question,up_voted_question' });
  expect((await entries(cast.asker)).slice(0, 2).map((entry) => entry.user_info?.id)).toEqual([
    undefined,
    cast.bystander.id,
  ]);
});

test('an entry about a post that has gone keeps its title to itself', async () => {
  const { question, reply, remark } = await thread();
  expect((await entries(cast.answerer))[0].object_info).toMatchObject({
    title: question.title,
    object_map: { question: question.id, answer: reply.id, comment: remark.comment_id },
  });
  await cast.moderator.call('DELETE question', { id: question.id });
  const [entry] = await entries(cast.answerer);
  expect(entry.object_info.is_hidden).toBe(true);
  expect(JSON.stringify(entry)).not.toMatch(new RegExp(`${question.title}|${question.url_title}`));
});

test('the count, the read marks and the sub-types are kept apart', async () => {
  const member = await site.addMember();
  const question = await ask(member);
  await answer(cast.answerer, question);
  await vote('up', question.id);
  await cast.asker.call('PUT question/invite', { id: question.id, invite_user: [member.username] });
  await delivered(site);
  const state = async () => [
    (await member.call('GET notification/status')).inbox,
    (await entries(member)).filter((entry) => !entry.is_read).length,
  ];
  for (const [type, kind] of Object.entries({
    posts: 'answer_the_question',
    votes: 'up_voted_question',
    invites: 'invited_you_to_answer',
  }))
    expect(await entries(member, 'inbox', { inbox_type: type })).toMatchObject([{ kind }]);
  expect([await entries(member, 'other'), await state()]).toEqual([[], [3, 3]]);

  const [{ id }] = await entries(member);
  await cast.bystander.call('PUT notification/read/state', { id });
  expect(await state()).toEqual([3, 3]);
  await member.call('PUT notification/read/state', { id });
  expect(await state()).toEqual([2, 2]);
  await member.call('PUT notification/read/state/all', { type: 'inbox' });
  expect(await state()).toEqual([2, 0]);
  expect(await member.call('PUT notification/status', { type: 'inbox' })).toMatchObject({ inbox: 0, achievement: 1 });
});

test('removing a spammer clears what their posts put in inboxes, and nothing else', async () => {
  const [spammer, member] = await addMembers(site, 2);
  const question = await ask(member);
  await ask(spammer, { content: `Pills for @${member.username}` });
  await answer(spammer, question);
  await comment(spammer, question);
  const withdrawn = await comment(cast.commenter, question);
  await delivered(site);
  expect(await entries(member)).toHaveLength(4);

  await cast.commenter.call('DELETE comment', { comment_id: withdrawn.comment_id });
  await cast.moderator.call('DELETE user/spammer', { user_id: spammer.id });
  await delivered(site);
  expect(await entries(member)).toMatchObject([{ user_info: { id: cast.commenter.id } }]);
  expect((await member.call('GET notification/status')).inbox).toBe(1);
});

test('an achievement holds a post’s net reputation, and moves to the top without becoming unread', async () => {
  const member = await site.addMember();
  const [first, second] = [await ask(member), await ask(member)];
  const shows = (expected) =>
    eventually(async () =>
      expect(
        (await entries(member, 'achievement')).map((entry) => [entry.object_info.object_id, entry.rank, entry.is_read]),
      ).toEqual(expected),
    );
  for (const { id } of [first, second]) await vote('up', id);
  await shows([
    [second.id, 10, false],
    [first.id, 10, false],
  ]);
  await member.call('PUT notification/read/state/all', { type: 'achievement' });
  await cast.follower.call('POST vote/down', { object_id: first.id });
  await shows([
    [first.id, 8, true],
    [second.id, 10, true],
  ]);

  advanceClock(site, 31 * DAY);
  expect((await (await site.logIn(member.email)).call('GET notification/status')).achievement).toBe(0);
});
