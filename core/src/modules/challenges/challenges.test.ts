import { ADMIN } from '@askloom/sdk/testing';
import { archive, stateOf } from '../../../../e2e/support/archives';
import { ask, fieldError, MINUTE, newSite } from '../../../../e2e/support/sites';

const captcha = (slug, verify) =>
  archive(slug, {
    type: 'captcha',
    server: `{ captcha: { create: () => ({ challenge: 'say yes', secret: 'yes' }), verify: ${verify} } }`,
  });

let site;
beforeAll(async () => (site = await newSite()));

const record = (action, client = site.visitor) => client.call('GET user/action/record', { action });
const solution = async (action, code = 'yes') => ({
  captcha_id: (await record(action)).captcha_id,
  captcha_code: code,
});
const recover = (more = {}) => site.visitor.attempt('POST user/password/reset', { e_mail: ADMIN.email, ...more });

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
  const logIn = (pass, more = {}) =>
    site.visitor.attempt('POST user/login/email', { e_mail: ADMIN.email, pass, ...more });
  for (let tries = 0; tries < 3; tries += 1) expect(await logIn('wrong')).toMatchObject(fieldError('e_mail'));
  expect(await logIn(ADMIN.password)).toMatchObject(fieldError('captcha_code'));
  expect((await logIn(ADMIN.password, await solution('password'))).code).toBe(200);
  expect((await record('password')).verify).toBe(false);
});

test('a member is asked after many searches or a quick second question, and staff never', async () => {
  const member = await site.addMember();
  for (let count = 0; count < 20; count += 1) await member.call('GET search', { q: 'tags' });
  expect(await member.attempt('GET search', { q: 'tags' })).toMatchObject(fieldError('captcha_code'));

  await ask(member);
  expect((await record('question', member)).verify).toBe(true);
  await ask(site.admin);
  await ask(site.admin);
});

test('a challenge lapses after six minutes', async () => {
  const stale = await solution('email');
  await site.restart({ clockOffsetMs: 7 * MINUTE });
  expect((await recover(stale)).code).toBe(400);
});

test('one captcha plugin is active at a time, and when it fails the action is refused', async () => {
  await site.addPlugin(captcha('broken', "() => { throw new Error('Down') }"));
  expect((await stateOf(site, 'simple')).enabled).toBe(false);
  expect((await recover(await solution('email'))).code).toBe(503);
});
