import { addMembers, delivered, entries, flag, queueCounts } from '#test/moderation';
import { answer, ask, comment, fieldError, newSite, OPEN_SITE, reread, runSql } from '#test/sites';
import { MIGRATIONS } from '../../../../migrations';

let site;
let author;
let flagger;
let moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [author, flagger, moderator] = [...(await addMembers(site, 2)), await site.addMember('moderator')];
});

const settle = (id, operation, more = {}, by = moderator) =>
  by.attempt('PUT report/review', { flag_id: id, operation_type: operation, ...more });
const waiting = async () => (await queueCounts(moderator)).flagged_post;

async function thread() {
  const question = await ask(author);
  const reply = await answer(author, question);
  return { question, answer: reply, comment: { id: (await comment(author, reply)).comment_id } };
}

test('a flag takes only the reasons of its type of post, with the text that they need', async () => {
  const posts = await thread();
  const report = (type, reason, content?) =>
    flagger.attempt('POST report', { object_id: posts[type].id, report_type: reason, content });
  for (const [type, reason] of [
    ['question', 61],
    ['answer', 60],
    ['comment', 61],
    ['question', 63],
    ['question', 0],
  ])
    expect(await report(type, reason)).toMatchObject(fieldError('report_type'));
  for (const [reason, text] of [
    [59, ' '],
    [60, 'not an address'],
    [60, 'javascript:alert(1)'],
    [59, 'x'.repeat(501)],
  ])
    expect(await report('question', reason, text)).toMatchObject(fieldError('content'));
  expect(await waiting()).toBe(0);
});

test('flags wait newest first, name their flagger, hide nothing, and are for staff alone', async () => {
  const posts = await thread();
  const first = await flag(site, flagger, posts.question);
  const second = await flag(site, flagger, posts.comment, { report_type: 59, content: 'Off <b>topic</b>' });
  expect(await moderator.call('GET report/unreviewed/post', {})).toMatchObject({
    count: 2,
    list: [
      {
        flag_id: second,
        object_type: 'comment',
        answer_id: posts.answer.id,
        reason_content: 'Off <b>topic</b>',
        submitter_user: { id: flagger.id },
        author_user_info: { id: author.id },
      },
    ],
  });
  expect(await moderator.call('GET notification/status')).toMatchObject({ revision: 2, can_revision: true });
  expect([await flagger.call('GET report/unreviewed/post', {}), await queueCounts(flagger)]).toEqual([
    { count: 0, list: [] },
    { suggested_post_edit: 0 },
  ]);
  for (const id of [first, second]) expect((await settle(id, 'ignore_report')).code).toBe(200);
  expect([await waiting(), (await reread(site.visitor, posts.question)).status]).toEqual([0, 1]);
});

test('a member has one flag on a post, and a decision settles the flags of its reason', async () => {
  const question = await ask(author);
  const other = await site.addMember();
  const spam = await flag(site, site.admin, question);
  await Promise.all([1, 2, 3].map(() => flag(site, flagger, question)));
  for (const content of ['Rude', 'Off topic', 'Rude'])
    await flag(site, flagger, question, { report_type: 59, content });
  const id = await flag(site, other, question, { report_type: 59, content: 'Unclear' });
  expect(await moderator.call('GET report/unreviewed/post', {})).toMatchObject({
    count: 3,
    list: [
      {
        other_flags: { count: 1, list: [{ submitter_user: { id: flagger.id }, reason_content: 'Off topic\n\nRude' }] },
      },
    ],
  });

  await settle(id, 'ignore_report');
  expect(await moderator.call('GET report/unreviewed/post', {})).toMatchObject({ count: 1, list: [{ flag_id: spam }] });
  // A settled flag does not keep its member from raising another.
  await flag(site, flagger, question);
  expect(await waiting()).toBe(2);
  await settle(spam, 'ignore_report');
  expect(await waiting()).toBe(0);
});

test('the repeated flags that an earlier release stored become one, with all their texts', async () => {
  const question = await ask(author);
  await flag(site, site.admin, question);
  await flag(site, flagger, question, { report_type: 59, content: 'First' });
  const columns = 'queue, user_id, post_id, question_id, flagger_id, motive, outcome, created_at';
  for (const note of ['First', 'Second'])
    await runSql(
      site,
      `INSERT INTO review_items (${columns}, note) SELECT ${columns}, '${note}' FROM review_items ORDER BY id DESC LIMIT 1`,
    );
  await MIGRATIONS.find(({ name }) => name.endsWith('repeated-flags')).up({ run: (text) => runSql(site, text) });

  const { count, list } = await moderator.call('GET report/unreviewed/post', {});
  expect([count, list[0].reason_content]).toEqual([2, 'Second\n\nFirst']);
  await moderator.call('DELETE question', { id: question.id });
});

test.each([
  [
    'edit_post',
    { title: 'Tidied', content: 'Better words.', tags: [{ slug_name: 'tidy' }] },
    { title: 'Tidied', content: 'Better words.', tags: [{ slug_name: 'tidy' }] },
  ],
  ['close_post', { close_type: 64 }, { status: 2 }],
  ['unlist_post', {}, { show: 2, pin: 1 }],
  ['delete_post', {}, { status: 10 }],
])('%s acts on a question at once, and settles its flag', async (operation, more, expected) => {
  const question = await ask(author);
  await moderator.call('PUT question/operation', { id: question.id, operation: 'pin' });
  expect((await settle(await flag(site, flagger, question), operation, more)).code).toBe(200);
  expect([await reread(moderator, question), await waiting()]).toMatchObject([expected, 0]);
});

test('answers and comments are edited and deleted from the queue as from their own menus', async () => {
  const posts = await thread();
  await settle(await flag(site, flagger, posts.comment), 'edit_post', { content: 'A kinder comment.' });
  await settle(await flag(site, flagger, posts.answer), 'edit_post', {
    content: 'A kinder answer.',
    title: '',
    tags: [],
  });
  expect((await author.call('GET answer/info', { id: posts.answer.id })).info).toMatchObject({
    content: 'A kinder answer.',
    top_comments: { list: [{ original_text: 'A kinder comment.' }] },
  });

  for (const post of [posts.comment, posts.answer]) await settle(await flag(site, flagger, post), 'delete_post');
  await delivered(site);
  expect((await reread(author, posts.question)).answer_count).toBe(0);
  expect((await entries(author)).slice(0, 2).map(({ kind }) => kind)).toEqual([
    'your_answer_was_deleted',
    'your_comment_was_deleted',
  ]);
  expect((await flagger.attempt('POST report', { object_id: posts.comment.id, report_type: 57 })).code).toBe(400);
});

test('a flag goes on waiting when its operation fails', async () => {
  const posts = await thread();
  const [onQuestion, onAnswer] = [await flag(site, flagger, posts.question), await flag(site, flagger, posts.answer)];
  expect(await settle(onQuestion, 'close_post', { close_type: 59 })).toMatchObject(fieldError('close_msg'));
  expect(await settle(onAnswer, 'unlist_post')).toMatchObject(fieldError('operation_type'));
  expect(await settle(onAnswer, 'edit_post', { content: 'Hm' })).toMatchObject(fieldError('content'));
  expect([(await settle('10080000000099999', 'ignore_report')).code, await waiting()]).toEqual([404, 2]);

  await author.call('DELETE question', { id: posts.question.id });
  expect(await waiting()).toBe(0);
});

test('of two moderators who act on one flag, one wins and the other is told', async () => {
  const question = await ask(author);
  const id = await flag(site, flagger, question);
  const [closing, deleting] = await Promise.all([
    settle(id, 'close_post', { close_type: 63 }),
    settle(id, 'delete_post', {}, site.admin),
  ]);
  expect([closing.reason, deleting.reason].sort()).toEqual(['base.success', 'error.review.settled']);
  expect((await reread(moderator, question)).status).toBe(closing.code === 200 ? 2 : 10);
});

test('the admin API settles a flag with a verdict’s number', async () => {
  const question = await ask(author);
  await site.admin.call('PUT admin/report', {
    id: await flag(site, flagger, question),
    flagged_type: 74,
    flagged_content: 'Not here',
  });
  expect((await reread(author, question)).operation.msg).toBe('Not here');
});

test('an edit from the queue does not overwrite a later one, and the flag goes on waiting', async () => {
  const owner = await site.addMember();
  const reply = await answer(owner, await ask(site.admin));
  const id = await flag(site, site.admin, reply);
  const shown = async () => (await site.admin.call('GET report/unreviewed/post', {})).list[0];
  const { version } = await shown();
  await owner.call('PUT answer', { id: reply.id, content: 'The author thought again.' });

  const ruling = { flag_id: id, operation_type: 'edit_post', content: 'The old text, tidied.', base_version: version };
  expect((await site.admin.attempt('PUT report/review', ruling)).reason).toBe('error.revision.conflict');
  expect(await shown()).toMatchObject({ flag_id: id, original_text: 'The author thought again.' });
});
