import { CAPTCHA_CALLS } from '@askloom/sdk/contract';
import { ADMIN } from '@askloom/sdk/testing';
import { archive, stateOf } from '#test/archives';
import {
  advanceClock,
  advanceToTomorrow,
  answer,
  ask,
  comment,
  editOf,
  fieldError,
  MINUTE,
  newSite,
  setThresholds,
  testOnSqlite,
} from '#test/sites';

const captcha = (slug, verify) =>
  archive(slug, {
    type: 'captcha',
    server: `{ captcha: { create: () => ({ challenge: 'say yes', secret: 'yes' }), verify: ${verify} } }`,
  });

let site;
beforeAll(async () => {
  site = await newSite();
  advanceToTomorrow(site);
});

const record = (action, client = site.visitor) => client.call('GET user/action/record', { action });
const solution = async (action, code = 'yes', client?) => ({
  captcha_id: (await record(action, client)).captcha_id,
  captcha_code: code,
});
const recover = (more = {}) => site.visitor.attempt('POST user/password/reset', { e_mail: ADMIN.email, ...more });
const logIn = (pass, more = {}) =>
  site.visitor.attempt('POST user/login/email', { e_mail: ADMIN.email, pass, ...more });

test('nothing is asked without a captcha plugin', async () => {
  expect([(await record('email')).verify, (await recover()).code]).toEqual([false, 200]);
  expect(await site.visitor.call('GET captcha/config')).toEqual({ slug_name: '', config: null });
});

test('mail always needs one, and a challenge allows one try', async () => {
  await site.addPlugin(captcha('simple', '({ secret, code }) => secret === code'));
  expect(await recover()).toMatchObject(fieldError('captcha_code'));

  const wrong = await solution('email', 'no');
  expect([(await recover(wrong)).code, (await recover({ ...wrong, captcha_code: 'yes' })).code]).toEqual([400, 400]);
  const right = await solution('email');
  expect([(await recover(right)).code, (await recover(right)).code]).toEqual([200, 400]);
});

test('a login needs one after three failures, until one succeeds', async () => {
  for (let tries = 0; tries < 3; tries += 1) expect(await logIn('wrong')).toMatchObject(fieldError('e_mail'));
  expect(await logIn(ADMIN.password)).toMatchObject(fieldError('captcha_code'));
  expect((await logIn(ADMIN.password, await solution('password'))).code).toBe(200);
  expect((await record('password')).verify).toBe(false);
});

let serial = 0;
const text = () => `Some new words, number ${(serial += 1)}.`;
const asking = () => ({ title: text(), content: text(), tags: [{ slug_name: 'support' }] });
const othersQuestion = async () => (await ask(site.admin)).id;
const ownAnswer = async (author) => answer(author, await ask(site.admin));
const ownComment = async (author) => (await comment(author, await ask(site.admin))).comment_id;

/** For each call, a new input that it accepts from this author. */
const INPUTS = {
  'POST question': asking,
  'POST question/answer': () => ({ ...asking(), answer_content: text() }),
  'POST answer': async () => ({ question_id: await othersQuestion(), content: text() }),
  'POST comment': async () => ({ object_id: await othersQuestion(), original_text: text() }),
  'PUT question': async (author) => editOf(await ask(author), { content: text() }),
  'PUT answer': async (author) => ({ id: (await ownAnswer(author)).id, content: text() }),
  'PUT comment': async (author) => ({ comment_id: await ownComment(author), original_text: text() }),
  'DELETE question': async (author) => ({ id: (await ask(author)).id }),
  'DELETE answer': async (author) => ({ id: (await ownAnswer(author)).id }),
  'DELETE comment': async (author) => ({ comment_id: await ownComment(author) }),
  'POST report': async () => ({ object_id: await othersQuestion(), report_type: 57 }),
  'POST report/user': () => ({ user_id: site.admin.id, report_type: 57 }),
  'POST vote/up': async () => ({ object_id: await othersQuestion() }),
  'POST vote/down': async () => ({ object_id: await othersQuestion(), is_cancel: true }),
  'PUT question/invite': async () => ({ id: await othersQuestion(), invite_user: [site.admin.username] }),
  'PUT question/invitees': async () => ({ id: await othersQuestion(), invite_user: [site.admin.username] }),
  'GET search': () => ({ q: 'tags' }),
};

const RULES = [
  { action: 'question', calls: ['POST question', 'POST question/answer'], after: 10, withinMs: 5000 },
  { action: 'answer', calls: ['POST answer'], after: 10, withinMs: 5000 },
  { action: 'comment', calls: ['POST comment'], after: 30, withinMs: 1000 },
  { action: 'report', calls: ['POST report', 'POST report/user'], after: 30, withinMs: 1000 },
  { action: 'edit', calls: ['PUT question', 'PUT answer', 'PUT comment'], after: 10 },
  { action: 'delete', calls: ['DELETE question', 'DELETE answer', 'DELETE comment'], after: 5, withinMs: 5000 },
  { action: 'vote', calls: ['POST vote/up', 'POST vote/down'], after: 40 },
  { action: 'invitation_answer', calls: ['PUT question/invite', 'PUT question/invitees'], after: 30 },
  { action: 'search', calls: ['GET search'], after: 20, lapseMs: MINUTE },
];

/** Whatever has to be posted first is posted with a captcha, since it counts as another action. */
const inputFor = (member, name) =>
  INPUTS[name]({
    call: async (call, input) =>
      member.call(call, { ...input, ...(await solution(CAPTCHA_CALLS[call], 'yes', member)) }),
  });

describe.each(RULES)('$action', ({ action, calls, after, withinMs, lapseMs = 6 * MINUTE }) => {
  beforeAll(() => setThresholds(site));

  const act = async (member, name, more = {}) => member.attempt(name, { ...(await inputFor(member, name)), ...more });

  test(`needs a captcha after ${after}, from that member alone, until a pause`, async () => {
    const member = await site.addMember();
    for (let count = 0; count < after; count += 1) {
      expect(await act(member, calls[count % calls.length])).toMatchObject({ code: 200 });
      if (withinMs) advanceClock(site, withinMs);
    }
    for (const name of calls) expect(await act(member, name)).toMatchObject(fieldError('captcha_code'));
    expect((await act(await site.addMember(), calls[0])).code).toBe(200);

    expect((await act(member, calls[0], await solution(action, 'yes', member))).code).toBe(200);
    advanceClock(site, lapseMs - 20_000);
    expect(await act(member, calls[0])).toMatchObject(fieldError('captcha_code'));
    advanceClock(site, 20_001);
    expect((await act(member, calls[0])).code).toBe(200);
  });

  test(`${withinMs ? 'needs a' : 'needs no'} captcha straight after the last`, async () => {
    const member = await site.addMember();
    const [first, second] = [await inputFor(member, calls[0]), await inputFor(member, calls[0])];
    await member.call(calls[0], first);
    expect(await member.attempt(calls[0], second)).toMatchObject(withinMs ? fieldError('captcha_code') : { code: 200 });
  });

  testOnSqlite('never needs a captcha from staff', async () => {
    const moderator = await site.addMember('moderator');
    for (let count = 0; count <= after; count += 1) expect((await act(moderator, calls[0])).code).toBe(200);
  });
});

test('a count lapses at midnight, without a pause', async () => {
  advanceToTomorrow(site, '23:50');
  for (let tries = 0; tries < 3; tries += 1) await logIn('wrong');
  expect((await record('password')).verify).toBe(true);
  advanceClock(site, 10 * MINUTE);
  expect((await record('password')).verify).toBe(false);
});

test('a challenge lapses after six minutes', async () => {
  const stale = await solution('email');
  advanceClock(site, 7 * MINUTE);
  expect((await recover(stale)).code).toBe(400);
});

test('one captcha plugin is active at a time, and when it fails the action is refused', async () => {
  await site.addPlugin(captcha('broken', "() => { throw new Error('Down') }"));
  expect((await stateOf(site, 'simple')).enabled).toBe(false);
  expect((await recover(await solution('email'))).code).toBe(503);
});
