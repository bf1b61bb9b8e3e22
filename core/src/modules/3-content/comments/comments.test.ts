import { ADMIN } from '@askloom/sdk/testing';
import {
  actionsOf,
  advanceClock,
  answer,
  ask,
  comment,
  fieldError,
  MINUTE,
  newSite,
  OPEN_SITE,
  reputationOf,
  reread,
  setThresholds,
} from '#test/sites';

let site;
let ann;
let bob;
let moderator;
let question;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa' });
  [ann, bob, moderator] = [await site.addMember(), await site.addMember(), await site.addMember('moderator')];
  for (const name of ['anna', 'ann', 'j.r.']) {
    await site.admin.call('POST admin/user', {
      display_name: name,
      email: `${name}x@example.org`,
      password: ADMIN.password,
    });
  }
});
beforeEach(async () => (question = await ask(ann)));

const textsOn = async (post, more = {}) =>
  (await site.visitor.call('GET comment/page', { object_id: post.id, ...more })).list.map((one) => one.original_text);
const mention = (name, shown = name) => `<a class="mention" href="/qa/users/${name}">@${shown}</a>`;

test.each([
  ['one line\nand another', 'one line<br />\nand another'],
  ['before 😕 after', 'before 😕 after'],
  ['@anna and @ann.', `${mention('anna')} and ${mention('ann')}.`],
  ['(@Anna), @j.r., @nobody', `(${mention('anna', 'Anna')}), ${mention('j.r.')}, @nobody`],
  ['not `@ann` in code', 'not <code>@ann</code> in code'],
  ['ssh root@ann or x.org/@ann', 'ssh root@ann or x.org/@ann'],
  ['[@ann](/users/ann) once', '<a href="/users/ann">@ann</a> once'],
  ['<img src=x onerror=alert(1)>', '<img src="x" loading="lazy" />'],
])('the comment %j shows as %j', async (text, html) => {
  const posted = await comment(bob, question, text);
  expect(posted.original_text).toBe(text);
  expect(posted.parsed_text.replace(/<\/?p>/g, '').trim()).toBe(html);
});

test('a comment has 6 to 600 characters, and is not posted twice', async () => {
  const attempt = (text) => bob.attempt('POST comment', { object_id: question.id, original_text: text });
  for (const text of ['short', '       ', 'x'.repeat(601)])
    expect(await attempt(text)).toMatchObject(fieldError('original_text'));
  expect((await attempt('😕'.repeat(600))).code).toBe(200);
  expect((await attempt('😕'.repeat(600))).reason).toBe('base.duplicate_request_error');
});

test('a deleted post takes no comment, nor does an answer under one; a closed question does', async () => {
  const posted = await answer(bob, question);
  await moderator.call('PUT question/status', { id: question.id, close_type: 64 });
  await comment(bob, question);
  await moderator.call('DELETE question', { id: question.id });
  for (const client of [ann, bob, moderator]) {
    for (const { id } of [question, posted]) {
      const reply = await client.attempt('POST comment', { object_id: id, original_text: 'Too late now.' });
      expect(reply.reason).toBe('error.object.not_found');
    }
  }
});

test('a reply names whom it answers, and only a comment on the same post', async () => {
  const first = await comment(bob, question);
  expect(await comment(ann, question, 'Thank you.', { reply_comment_id: first.comment_id })).toMatchObject({
    reply_comment_id: first.comment_id,
    reply_username: bob.username,
  });
  const elsewhere = {
    object_id: (await ask(ann)).id,
    original_text: 'Lost reply.',
    reply_comment_id: first.comment_id,
  };
  expect((await ann.attempt('POST comment', elsewhere)).reason).toBe('error.comment.not_found');
});

test('comments come oldest, newest or best first, the best three with their post, and a named one on any page', async () => {
  const all = [];
  for (const text of ['first.', 'second', 'third.', 'fourth']) all.push(await comment(bob, question, text));
  await ann.call('POST vote/up', { object_id: all[3].comment_id });

  expect(await textsOn(question)).toEqual(['first.', 'second', 'third.', 'fourth']);
  expect(await textsOn(question, { query_cond: 'created_at', page_size: 2, page: 2 })).toEqual(['second', 'first.']);
  expect(await textsOn(question, { query_cond: 'vote', page_size: 1, comment_id: all[2].comment_id })).toEqual([
    'fourth',
    'third.',
  ]);
  expect((await reread(ann, question)).top_comments).toMatchObject({
    count: 4,
    list: [
      { original_text: 'fourth', is_vote: true, vote_count: 1 },
      { original_text: 'first.', is_vote: false },
      { original_text: 'second' },
    ],
  });
});

test('a comment takes up-votes only, from others, and they earn nothing', async () => {
  const ballot = { object_id: (await comment(bob, question)).comment_id };
  const before = await reputationOf(bob);
  expect((await bob.attempt('POST vote/up', ballot)).reason).toBe('error.object.disallow_vote_your_self');
  expect((await moderator.attempt('POST vote/down', ballot)).reason).toBe('error.comment.cannot_vote_down');
  await ann.call('POST vote/up', ballot);
  expect((await ann.call('POST vote/up', ballot)).votes).toBe(1);
  expect(await reputationOf(bob)).toBe(before);
  expect((await ann.call('POST vote/up', { ...ballot, is_cancel: true })).votes).toBe(0);
});

test('its author edits a comment for five minutes and deletes it at any time; staff do both, and others neither', async () => {
  const { comment_id: id } = await comment(bob, question);
  const edit = async (client) =>
    (await client.attempt('PUT comment', { comment_id: id, original_text: `By ${client.username}` })).reason;
  const offered = async (client) => actionsOf(await client.call('GET comment', { id }));
  expect([await edit(bob), await edit(ann)]).toEqual(['base.success', 'error.rank.fail_to_meet_the_condition']);
  expect([await offered(bob), await offered(ann)]).toEqual([['report', 'edit', 'delete'], ['report']]);

  advanceClock(site, 5 * MINUTE);
  expect([await edit(bob), await edit(moderator)]).toEqual([
    'error.comment.cannot_edit_after_deadline',
    'base.success',
  ]);
  expect(await offered(bob)).toEqual(['report', 'delete']);
  expect(await textsOn(question)).toEqual([`By ${moderator.username}`]);
  expect((await ann.attempt('DELETE comment', { comment_id: id })).code).toBe(403);
  await bob.call('DELETE comment', { comment_id: id });
  expect(await textsOn(question)).toEqual([]);
  expect((await moderator.attempt('GET comment', { id })).reason).toBe('error.comment.not_found');
});

test('commenting and voting on comments each need their privilege', async () => {
  const { comment_id: id } = await comment(bob, question);
  await setThresholds(site, { 'comment.add': 50, 'comment.vote_up': 60 });
  expect((await ann.attempt('POST comment', { object_id: question.id, original_text: 'Hello there.' })).msg).toContain(
    '50 reputation',
  );
  expect((await ann.attempt('POST vote/up', { object_id: id })).msg).toContain('60 reputation');
});
