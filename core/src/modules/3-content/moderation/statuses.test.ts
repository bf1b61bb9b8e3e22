import { actionsOf, answer, ask, editOf, fieldError, idsOf, newSite } from '#test/sites';
import { reputationOf, reread, setThresholds, untilFound } from '#test/sites';

let site;
let asker;
let helper;
let other;
let moderator;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  await setThresholds(site, {
    'question.edit': 1e6,
    'question.edit_without_review': 1e6,
    'answer.edit': 1e6,
    'answer.invite_someone_to_answer': 1e6,
  });
  [asker, helper, other] = [await site.addMember(), await site.addMember(), await site.addMember()];
  moderator = await site.addMember('moderator');
});

const place = ({ id }, operation) => moderator.call('PUT question/operation', { id, operation });
const close = ({ id }, type, text) =>
  moderator.attempt('PUT question/status', { id, close_type: type, close_msg: text });
const accept = (question, { id }) => asker.call('POST answer/acceptance', { question_id: question.id, answer_id: id });
const linkingTo = async ({ id }) => idsOf((await site.visitor.call('GET question/link', { question_id: id })).list);

test('member_actions follow the state of a question and who is asking', async () => {
  const question = await ask(asker);
  const offered = async (client) => actionsOf(await reread(client, question)).join(' ');
  expect([await offered(site.visitor), await offered(other), await offered(asker)]).toEqual([
    '',
    'report',
    'report edit delete',
  ]);
  expect(await offered(moderator)).toBe('report edit close pin hide delete');
  await place(question, 'pin');
  await close(question, 64);
  expect(await offered(moderator)).toBe('report edit reopen unpin delete');
  await place(question, 'unpin');
  await place(question, 'hide');
  await moderator.call('DELETE question', { id: question.id });
  expect([await offered(moderator), await offered(asker)]).toEqual(['show undelete', '']);
});

test('closing needs a listed reason and its text, stops answers, and is undone by reopening', async () => {
  const question = await ask(asker);
  const reasons = await moderator.call('GET reasons', { object_type: 'question', action: 'close' });
  expect(reasons.map((reason) => reason.reason_type)).toEqual([60, 63, 64, 59]);
  expect(await close(question, 57)).toMatchObject(fieldError('close_type'));
  expect(await close(question, 59, ' ')).toMatchObject(fieldError('close_msg', 'empty'));
  expect(await close(question, 60, 'javascript:alert(1)')).toMatchObject(fieldError('close_msg', 'URL format'));
  expect(await close(question, 60, `${site.url}/questions/${question.id}`)).toMatchObject(
    fieldError('close_msg', 'itself'),
  );

  await close(question, 59, 'Settled elsewhere');
  expect(await reread(other, question)).toMatchObject({
    status: 2,
    operation: { type: 'Something else', msg: 'Settled elsewhere' },
  });
  const late = { question_id: question.id, content: 'A late answer.' };
  expect((await helper.attempt('POST answer', late)).reason).toBe('error.answer.question_closed_cannot_add');
  await asker.call('PUT question', editOf(question, { title: 'Still editable' }));
  await moderator.call('PUT question/reopen', { question_id: question.id });
  expect((await helper.call('POST answer', late)).question).not.toHaveProperty('operation');
});

test('a pinned question comes first in every order, and is never also unlisted', async () => {
  const [pinned, unlisted] = [await ask(asker), await ask(asker), await ask(asker)];
  await place(pinned, 'pin');
  await place(pinned, 'hide');
  await place(unlisted, 'hide');
  await place(unlisted, 'pin');
  expect([await reread(other, pinned), await reread(other, unlisted)]).toMatchObject([
    { pin: 2, show: 1 },
    { pin: 1, show: 2 },
  ]);
  for (const order of ['newest', 'active', 'hot', 'score', 'unanswered']) {
    expect((await other.call('GET question/page', { order })).list[0].id).toBe(pinned.id);
  }
});

test.each([
  ['no answer', async () => undefined, true],
  ['one answer without votes', (question) => answer(helper, question), true],
  [
    'an answer that is voted up',
    async (question) => other.call('POST vote/up', { object_id: (await answer(helper, question)).id }),
    false,
  ],
  ['an accepted answer', async (question) => accept(question, await answer(helper, question)), false],
  ['two answers', (question) => Promise.all([answer(helper, question), answer(other, question)]), false],
])('whether its author may delete a question with %s', async (_name, arrange, may) => {
  const question = await ask(asker);
  await arrange(question);
  const { id } = question;
  expect(actionsOf(await reread(asker, question)).includes('delete')).toBe(may);
  expect((await other.attempt('DELETE question', { id })).code).toBe(403);
  expect((await asker.attempt('DELETE question', { id })).reason).toBe(
    may ? 'base.success' : 'error.question.cannot_deleted',
  );
  await moderator.call('DELETE question', { id });
  expect((await reread(asker, question)).status).toBe(10);
});

test('deleting an accepted answer is for staff, clears the mark and moves no reputation; accepting again pays once', async () => {
  const question = await ask(asker);
  const posted = await answer(helper, question, 'Use a zeppelin.');
  await accept(question, posted);
  const earned = await reputationOf(helper);
  expect(actionsOf((await helper.call('GET answer/info', { id: posted.id })).info)).toEqual(['report', 'edit']);
  expect((await helper.attempt('DELETE answer', { id: posted.id })).reason).toBe('error.answer.cannot_deleted');
  expect((await asker.attempt('DELETE answer', { id: posted.id })).code).toBe(403);

  await moderator.call('DELETE answer', { id: posted.id });
  expect(await reread(asker, question)).toMatchObject({ answer_count: 0, accepted_answer_id: '0' });
  expect(await reputationOf(helper)).toBe(earned);
  await moderator.call('POST answer/recover', { answer_id: posted.id });
  await accept(question, posted);
  expect(await reputationOf(helper)).toBe(earned);

  await moderator.call('DELETE question', { id: question.id });
  await moderator.call('POST question/recover', { question_id: question.id });
  await untilFound(other, 'zeppelin', posted);
});

test('asking and answering at once makes both or neither, and not twice', async () => {
  const input = {
    title: 'My own tip',
    content: 'How?',
    tags: [{ slug_name: 'support' }],
    answer_content: 'Like this.',
  };
  expect(await asker.attempt('POST question/answer', { ...input, answer_content: 'no' })).toMatchObject(
    fieldError('answer_content'),
  );
  expect(await asker.call('POST question/answer', input)).toMatchObject({
    info: { content: 'Like this.' },
    question: { answer_count: 1, answered: true },
  });
  expect((await asker.attempt('POST question/answer', input)).reason).toBe('base.duplicate_request_error');
});

test('a post links to a question by address or #id, and other sites’ addresses do not count', async () => {
  const target = await ask(asker);
  const reply = await answer(helper, target);
  const linked = [
    await ask(other, { content: `See ${site.url}/questions/${target.id}/some-title.` }),
    await ask(other, { content: `See [this](/qa/questions/${target.id}/${reply.id}).` }),
    await ask(other, { content: `See #${reply.id}, not #10010000000099999.` }),
  ];
  await ask(other, { content: `https://example.org/qa/questions/${target.id} example.org/questions/${target.id}` });
  await asker.call('PUT question', editOf(target, { content: `Myself: #${target.id}` }));

  expect(await linkingTo(target)).toEqual(idsOf(linked).reverse());
  expect(linked[2].html).toContain(`<a href="/qa/questions/${target.id}/${reply.id}">#${reply.id}</a>, not #100`);
  await other.call('PUT question', editOf(linked[0], { content: 'Nothing to see.' }));
  expect(await linkingTo(target)).toHaveLength(2);
});

test('a link from an answer or a closing lasts as long as that does, and sleeps while an end is hidden', async () => {
  const [target, source] = [await ask(asker), await ask(other)];
  const reply = await answer(helper, source, `As in #${target.id}`);
  expect(await linkingTo(target)).toEqual([source.id]);
  await helper.call('DELETE answer', { id: reply.id });
  expect(await linkingTo(target)).toEqual([]);

  await close(source, 60, `${site.url}/questions/${target.id}`);
  for (const end of [source, target]) {
    await place(end, 'hide');
    expect(await linkingTo(target)).toEqual([]);
    await place(end, 'show');
    expect(await linkingTo(target)).toEqual([source.id]);
  }
  await moderator.call('PUT question/reopen', { question_id: source.id });
  expect(await linkingTo(target)).toEqual([]);
});

test('reactions need no privilege, count each member once, and name five of them', async () => {
  const question = await ask(asker);
  const react = (client, emoji, reaction = 'activate') =>
    client.call('PUT meta/reaction', { object_id: question.id, emoji, reaction });
  const all = [asker, helper, other, moderator, site.admin, await site.addMember(), await site.addMember()];
  for (const client of [...all, asker]) await react(client, 'heart');
  await react(asker, 'frown');

  expect((await reread(all[6], question)).reaction_summary).toEqual([
    { emoji: 'heart', count: 7, is_active: true, tooltip: 'member1, member2, member3, member4, admin and 2 more' },
    { emoji: 'frown', count: 1, is_active: false, tooltip: 'member1' },
  ]);
  expect((await react(asker, 'frown', 'deactivate')).reaction_summary).toHaveLength(1);
});

test('a bookmark counts once, and is listed for its owner alone', async () => {
  const question = await ask(asker);
  const mark = async (bookmark) =>
    (await helper.call('POST collection/switch', { object_id: question.id, group_id: '0', bookmark }))
      .object_collection_count;
  expect([await mark(true), await mark(true)]).toEqual([1, 1]);
  expect([(await reread(helper, question)).collected, (await reread(other, question)).collected]).toEqual([
    true,
    false,
  ]);
  expect(idsOf((await helper.call('GET personal/collection/page', {})).list)).toEqual([question.id]);
  expect((await other.call('GET personal/collection/page', { username: helper.username })).count).toBe(0);
  await asker.call('DELETE question', { id: question.id });
  expect(await mark(false)).toBe(0);
});

test('invitations need their privilege, replace the list, and drop those who could not answer', async () => {
  const { id } = await ask(asker);
  const suspended = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });
  const invited = async () => idsOf(await site.visitor.call('GET question/invite', { id }));

  expect((await asker.attempt('PUT question/invite', { id, invite_user: [helper.username] })).code).toBe(403);
  await moderator.call('PUT question/invite', {
    id,
    invite_user: [helper.username.toUpperCase(), 'nobody', suspended.username],
  });
  expect(await invited()).toEqual([helper.id]);
  await moderator.call('PUT question/invite', { id, invite_user: [other.username] });
  expect(await invited()).toEqual([other.id]);
  await moderator.call('PUT question/invite', { id });
  expect(await invited()).toEqual([]);
});
