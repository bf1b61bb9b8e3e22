import { ADMIN, Client } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { fieldError, newSite, withToken } from '#test/sites';

const pass = ADMIN.password;
const EXPIRED = { code: 403, data: { type: 'url_expired' } };

let site;
let mailbox;
beforeAll(async () => {
  site = await newSite();
  mailbox = await openMailbox(site);
});

const holderOf = (login) => new Client(site.url, login.access_token);
const signUp = async (email) =>
  holderOf(await site.visitor.call('POST user/register/email', { name: 'Newcomer', e_mail: email, pass }));
const logIn = (email, password = pass) =>
  site.visitor.attempt('POST user/login/email', { e_mail: email, pass: password });
const activate = (browser, code) => browser.call('POST user/email/verification', { code });
const setLogin = (settings) => site.admin.call('PUT admin/siteinfo/login', settings);

test('whoever signed up with another’s address is shut out when its owner activates the account', async () => {
  const squatter = await signUp('owner@example.org');
  const again = holderOf((await logIn('owner@example.org')).data);
  const login = await activate(site.visitor, await mailbox.nextCode('owner@example.org'));

  expect(login).toMatchObject({ mail_status: 1, have_password: false });
  expect([await squatter.call('GET user/info'), await again.call('GET user/info')]).toEqual([null, null]);
  expect(await logIn('owner@example.org')).toMatchObject(fieldError('e_mail'));

  expect((await mailbox.next('owner@example.org')).text).toContain('no longer works');

  await holderOf(login).call('PUT user/password', { pass: 'the owner’s own' });
  expect((await logIn('owner@example.org', 'the owner’s own')).code).toBe(200);
});

test('the same holds when the address was reached by correcting another, and for a browser with another account', async () => {
  const squatter = await signUp('first@example.org');
  await squatter.call('POST user/email/change/code', { e_mail: 'target@example.org' });
  await (await site.addMember()).call('PUT user/email', { code: await mailbox.nextCode('target@example.org') });

  expect(await squatter.call('GET user/info')).toBeNull();
  expect(await logIn('target@example.org')).toMatchObject(fieldError('e_mail'));
});

test('activating in the browser of the sign-up keeps the password and the token', async () => {
  const browser = await signUp('honest@example.org');
  const login = await activate(browser, await mailbox.nextCode('honest@example.org'));
  expect(login).toMatchObject({ mail_status: 1, access_token: browser.token });
  expect((await logIn('honest@example.org')).code).toBe(200);
});

test('a member whom an admin made inactive keeps their password, wherever they open the link', async () => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'inactive' });
  await member.call('POST user/email/verification/send');
  await activate(site.visitor, await mailbox.nextCode(member.email));
  expect((await logIn(member.email)).data.mail_status).toBe(1);
});

test('someone who waits for approval can replace the password that activation took, once they are verified', async () => {
  await setLogin({ approve_new_members: true });
  const laptop = await signUp('waiting@example.org');
  await setLogin({ approve_new_members: false });
  const change = { old_pass: pass, pass: 'chosen on the phone' };
  expect(await laptop.attempt('PUT user/password', change)).toMatchObject({ code: 403, data: { type: 'inactive' } });

  const phone = holderOf(await activate(site.visitor, await mailbox.nextCode('waiting@example.org')));
  await phone.call('PUT user/password', { pass: change.pass });
  expect((await logIn('waiting@example.org', change.pass)).data.awaiting_approval).toBe(true);
});

test('after a mistyped address is corrected, links go to the right one only, and none kills another', async () => {
  const browser = await signUp('tpyo@example.org');
  const wrong = await mailbox.nextCode('tpyo@example.org');
  await browser.call('POST user/email/change/code', { e_mail: 'typo@example.org' });
  const corrected = await mailbox.nextCode('typo@example.org');
  await browser.call('POST user/email/verification/send');
  const resent = await mailbox.nextCode('typo@example.org');

  expect(mailbox.mails.map(({ to }) => to)).not.toContain('tpyo@example.org');
  expect(await site.visitor.attempt('POST user/email/verification', { code: wrong })).toMatchObject(EXPIRED);
  expect(await browser.call('PUT user/email', { code: corrected })).toMatchObject({
    e_mail: 'typo@example.org',
    mail_status: 1,
  });
  // It would log its holder in.
  expect(await site.visitor.attempt('POST user/email/verification', { code: resent })).toMatchObject(EXPIRED);
});

test('activating ends the link to a corrected address too', async () => {
  const browser = await signUp('wrogn@example.org');
  await browser.call('POST user/email/change/code', { e_mail: 'wrong@example.org' });
  const { code, text } = await mailbox.next('wrong@example.org');
  expect(text).toContain(`account ${(await browser.call('GET user/info')).username}`);
  await browser.call('POST user/email/verification/send');
  await activate(browser, await mailbox.nextCode('wrong@example.org'));
  expect(await site.visitor.attempt('PUT user/email', { code })).toMatchObject(EXPIRED);
});

test('an approval does not carry over to another address than the unconfirmed one that staff saw', async () => {
  await setLogin({ approve_new_members: true });
  const stranger = await signUp('boss@example.org');
  const { count } = await site.admin.call('GET review/pending/user/page', {});
  const { list } = await site.admin.call('GET review/pending/user/page', { page: count });
  await site.admin.call('PUT review/pending/user', { review_id: list[0].review_id, status: 'approve' });
  expect((await stranger.call('GET user/info')).awaiting_approval).toBe(false);

  await stranger.call('POST user/email/change/code', { e_mail: 'stranger@example.net' });
  await setLogin({ approve_new_members: false });
  const login = await stranger.call('PUT user/email', { code: await mailbox.nextCode('stranger@example.net') });
  expect(login.awaiting_approval).toBe(true);
});

test('a stranger who asks for a reset kills neither an activation link nor one to a new address', async () => {
  const browser = await signUp('pestered@example.org');
  const code = await mailbox.nextCode('pestered@example.org');
  const pester = () => site.visitor.call('POST user/password/reset', { e_mail: 'pestered@example.org' });
  await pester();
  await activate(browser, code);

  await browser.call('POST user/email/change/code', { e_mail: 'moved@example.org', pass });
  await mailbox.next('pestered@example.org');
  await pester();
  const reset = await mailbox.nextCode('pestered@example.org');
  await browser.call('PUT user/email', { code: await mailbox.nextCode('moved@example.org') });
  // That one went to the old address.
  expect(await site.visitor.attempt('POST user/password/replacement', { code: reset, pass })).toMatchObject(EXPIRED);
});

test('confirming a new address leaves no token behind that logging out would miss', async () => {
  const member = await site.addMember();
  await member.call('POST user/email/change/code', { e_mail: 'next@example.org', pass });
  const login = await member.call('PUT user/email', { code: await mailbox.nextCode('next@example.org') });
  await holderOf(login).call('GET user/logout');
  expect(await member.call('GET user/info')).toBeNull();
});

test('a reset link can be checked without using it up, and the mail afterwards tells of removed API tokens', async () => {
  const member = await site.addMember();
  const script = await withToken(member, 'read');
  await site.visitor.call('POST user/password/reset', { e_mail: member.email });
  const code = await mailbox.nextCode(member.email);
  const check = () => site.visitor.attempt('POST user/password/replacement/check', { code });

  expect((await check()).code).toBe(200);
  await site.visitor.call('POST user/password/replacement', { code, pass: 'after the reset' });
  expect(await check()).toMatchObject(EXPIRED);
  expect(await script.call('GET user/info')).toBeNull();
  expect((await mailbox.next(member.email)).text).toMatch(/password has been changed.*API tokens have been removed/s);
});

test('a password that its owner or an admin changes is mailed too', async () => {
  const member = await site.addMember();
  await withToken(member, 'read');
  await member.call('PUT user/password', { old_pass: pass, pass: 'by the member' });
  const own = await mailbox.next(member.email);
  expect(own.text).toContain('password has been changed');
  expect(own.text).not.toContain('API tokens');

  await site.admin.call('PUT admin/user/password', { user_id: member.id, password: 'by an admin' });
  expect((await mailbox.next(member.email)).text).toContain('API tokens have been removed');
});

test('a suspended member is told so under the login form’s field, and cannot change their password', async () => {
  const member = await site.addMember();
  const suspend = (more) =>
    site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'suspended', ...more });
  await suspend();
  expect(await logIn(member.email)).toMatchObject(fieldError('e_mail', 'has been suspended.'));
  expect((await logIn(member.email, 'a wrong guess')).msg).not.toContain('suspended');
  expect(await member.attempt('PUT user/password', { old_pass: pass, pass: 'while suspended' })).toMatchObject({
    code: 403,
    data: { type: 'suspended' },
  });

  await suspend({ suspend_until: Date.UTC(2099, 0, 15, 12) / 1000 });
  expect(await logIn(member.email)).toMatchObject(fieldError('e_mail', 'until Jan 15, 2099'));
});
