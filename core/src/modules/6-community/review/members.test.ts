import { ADMIN } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { addMembers, flag, queueCounts, WORD_REVIEWER } from '#test/moderation';
import { answer, ask, comment, editOf, fieldError, newSite, OPEN_SITE, reread } from '#test/sites';
import { setThresholds, tagNamed } from '#test/sites';

let site;
let mailbox;
let moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  moderator = await site.addMember('moderator');
  mailbox = await openMailbox(site);
});

async function flagUser(flagger, member) {
  await flagger.call('POST report/user', { user_id: member.id, report_type: 58 });
  return (await moderator.call('GET report/unreviewed/user', {})).list[0];
}

const settle = ({ flag_id: id }, operation) =>
  moderator.attempt('PUT report/review/user', { flag_id: id, operation_type: operation });

test('a flagged profile has a queue while it waits, and a moderator can suspend its owner', async () => {
  const [flagger, rude] = await addMembers(site, 2);
  expect(Object.keys(await queueCounts(moderator))).toEqual(['queued_post', 'flagged_post', 'suggested_post_edit']);
  expect(await flagger.attempt('POST report/user', { user_id: rude.id, report_type: 60 })).toMatchObject(
    fieldError('report_type'),
  );
  expect((await rude.attempt('POST report/user', { user_id: rude.id, report_type: 57 })).reason).toBe(
    'error.user.operate_yourself',
  );

  const [older, newer] = [await flagUser(flagger, rude), await flagUser(site.admin, rude)];
  expect([older, await queueCounts(moderator)]).toMatchObject([
    { user_info: { id: rude.id }, submitter_user: { id: flagger.id } },
    { flagged_user: 2 },
  ]);
  expect((await moderator.call('GET reviewing/type', {})).map(({ name }) => name)).toEqual([
    'queued_post',
    'flagged_post',
    'suggested_post_edit',
  ]);
  expect((await settle(newer, 'suspend_user')).code).toBe(200);
  expect([(await rude.call('GET user/info')).status, (await settle(older, 'ignore_report')).reason]).toEqual([
    'suspended',
    'error.review.settled',
  ]);
  expect(await queueCounts(moderator)).not.toHaveProperty('flagged_user');
});

test('a profile has one flag from each member, and one decision settles those of a reason', async () => {
  const [flagger, member] = await addMembers(site, 2);
  for (const client of [flagger, flagger]) await flagUser(client, member);
  const item = await flagUser(site.admin, member);
  expect((await queueCounts(moderator)).flagged_user).toBe(2);
  await settle(item, 'ignore_report');
  expect(await queueCounts(moderator)).not.toHaveProperty('flagged_user');
});

test('staff cannot be suspended or removed from a queue', async () => {
  const item = await flagUser(moderator, site.admin);
  const refusals = [
    await settle(item, 'suspend_user'),
    await moderator.attempt('DELETE user/spammer', { user_id: site.admin.id }),
  ];
  expect(refusals.map(({ reason }) => reason)).toEqual(['error.review.staff', 'error.review.staff']);
  expect((await settle(item, 'ignore_report')).code).toBe(200);
});

test('removing a spammer takes their account, posts, suggestions and flags in one step, and every count follows', async () => {
  await setThresholds(site, { 'question.edit_without_review': 1000 });
  await site.addPlugin(WORD_REVIEWER);
  const [spammer, member] = await addMembers(site, 2);
  const question = await ask(member);
  const spam = await ask(spammer, { tags: ['pills'] });
  await ask(spammer, { content: 'HOLD these pills' });
  await answer(spammer, question);
  await comment(spammer, question);
  await spammer.call('PUT question', editOf(question, { content: 'Buy pills.' }));
  await flag(site, spammer, question);
  await flag(site, member, spam);
  await flagUser(member, spammer);
  expect(Object.values(await queueCounts(moderator))).toEqual([1, 2, 1, 1]);

  await moderator.call('DELETE user/spammer', { user_id: spammer.id });
  expect(Object.values(await queueCounts(moderator))).toEqual([0, 0, 0]);
  expect(await reread(member, question)).toMatchObject({ answer_count: 0, top_comments: { count: 0 } });
  expect([(await tagNamed(member, 'pills')).question_count, await spammer.call('GET user/info')]).toEqual([0, null]);
  expect(await site.run('check')).toMatchObject({ code: 0 });
});

describe('while new members need approval', () => {
  beforeAll(() => site.admin.call('PUT admin/siteinfo/login', { approve_new_members: true }));

  async function signUp(name) {
    const email = `${name}@example.org`;
    await site.visitor.call('POST user/register/email', { name, e_mail: email, pass: ADMIN.password });
    await (await site.logIn(email)).call('POST user/email/verification', { code: await mailbox.nextCode(email) });
    const [item] = (await moderator.call('GET review/pending/user/page', {})).list;
    return { member: await site.logIn(email), item };
  }
  const tryAsking = (member) =>
    member.attempt('POST question', { title: member.email, content: 'May I?', tags: [{ slug_name: 'support' }] });

  test('a confirmed address is not enough, and approval is mailed', async () => {
    const { member, item } = await signUp('patient');
    expect(item).toMatchObject({ e_mail: member.email, mail_verified: true });
    expect(await tryAsking(member)).toMatchObject({
      code: 403,
      reason: 'error.user.awaiting_approval',
      data: { type: 'inactive' },
    });

    await moderator.call('PUT review/pending/user', { review_id: item.review_id, status: 'approve' });
    expect((await mailbox.next(member.email)).text).toContain('Your account is approved');
    expect((await tryAsking(member)).code).toBe(200);
  });

  test('a rejection deletes the account', async () => {
    const { member, item } = await signUp('unwanted');
    await moderator.call('PUT review/pending/user', { review_id: item.review_id, status: 'reject' });
    expect([(await tryAsking(member)).code, (await queueCounts(moderator)).queued_user]).toEqual([401, undefined]);
  });

  test('activating in the admin console approves too, and accounts that an admin adds do not wait', async () => {
    const { member } = await signUp('known');
    await site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'normal' });
    for (const client of [member, await site.addMember()]) expect((await tryAsking(client)).code).toBe(200);
    expect((await queueCounts(moderator)).queued_user).toBeUndefined();
  });
});
