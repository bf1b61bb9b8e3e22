import { ADMIN, Client, eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { advanceClock, DAY, fieldError, HOUR, newSite } from '#test/sites';

const pass = ADMIN.password;
const EXPIRED = { code: 403, data: { type: 'url_expired' } };

let site;
let mailbox;
beforeAll(async () => {
  site = await newSite();
  mailbox = await openMailbox(site);
});

const signUp = (name, email) => site.visitor.attempt('POST user/register/email', { name, e_mail: email, pass });
const activate = (code, browser = site.visitor) => browser.attempt('POST user/email/verification', { code });
const logIn = (email, password = pass) =>
  site.visitor.attempt('POST user/login/email', { e_mail: email, pass: password });
const setLogin = (settings) => site.admin.call('PUT admin/siteinfo/login', settings);

test('signing up logs in unverified, and the mailed link activates once', async () => {
  const { data: login } = await signUp('Ann Other', 'Ann@Example.com');
  expect(login).toMatchObject({
    username: 'ann-other',
    mail_status: 2,
    rank: 0,
  });
  const link = await mailbox.nextLink('ann@example.com');
  expect(link.href).toContain(`${site.url}/users/account-activation?code=`);

  expect((await activate(link.searchParams.get('code'), new Client(site.url, login.access_token))).data).toMatchObject({
    mail_status: 1,
    rank: 1,
  });
  expect(await activate(link.searchParams.get('code'))).toMatchObject(EXPIRED);
});

test('an address is one account whatever its case and spaces, also in a race', async () => {
  expect((await logIn(' ann@example.com ')).data.username).toBe('ann-other');
  expect(await signUp('Second', 'ANN@example.com')).toMatchObject(fieldError('e_mail'));
  const replies = await Promise.all([1, 2, 3, 4].map((n) => signUp(`racer${n}`, 'race@example.org')));
  expect(replies.map(({ code }) => code).sort()).toEqual([200, 400, 400, 400]);
});

test('a taken username gets a suffix within 30 characters, and a reserved one is refused', async () => {
  await signUp('n'.repeat(30), 'long1@example.org');
  expect((await signUp('n'.repeat(30), 'long2@example.org')).data.username).toMatch(/^n{26}[\da-f]{4}$/);
  for (const name of ['Root', 'settings', '..'])
    expect(await signUp(name, 'reserved@example.org')).toMatchObject(fieldError('name'));
});

test('a name is refused by the character at fault, until the site takes any script', async () => {
  expect(await signUp('Zoë Müller', 'zoe@example.org')).toMatchObject(fieldError('name', '“ë”'));
  await setLogin({ allow_any_script_names: true });
  const names = { 'Zoe\u0308 Müller': 'zoe-muller', 王芳: 'wang-fang', 'Seán O’Brien': 'sean-obrien' };
  for (const [name, username] of Object.entries(names))
    expect((await signUp(name, `${username}@example.org`)).data).toMatchObject({
      username,
      display_name: name.normalize(),
    });
  expect((await signUp('𞤀𞤣𞤤𞤢𞤥', 'adlam@example.org')).data.username).toMatch(/^[\da-f]{12}$/);
  for (const [index, name] of ['བཀྲ་ཤིས', 'ශ්‍රී', 'עא'].entries())
    expect((await signUp(name, `script${index}@example.org`)).code).toBe(200);
  await site.admin.call('POST admin/user', { display_name: 'ⵜⴰⵎⴰ', email: 'tama@example.org', password: pass });
  expect(await signUp('Ann\u202eb', 'rlo@example.org')).toMatchObject(fieldError('name', '“U+202E”'));
  expect(await signUp('Ádmin', 'fake@example.org')).toMatchObject(fieldError('name', 'reserved'));
  await setLogin({ allow_any_script_names: false });
});

test('the longest password is a setting, which holds wherever one is chosen and never at a login', async () => {
  const phrase = 'correct horse battery staple and a half';
  const member = await site.addMember();
  const attempts = async (n) =>
    Promise.all([
      site.visitor.attempt('POST user/register/email', { name: 'Wordy', e_mail: 'wordy@example.org', pass: phrase }),
      member.attempt('PUT user/password', { old_pass: pass, pass: phrase }),
      site.admin.attempt('PUT admin/user/password', { user_id: (await site.addMember()).id, password: phrase }),
      site.admin.attempt('POST admin/user', {
        display_name: 'Added',
        email: `added${n}@example.org`,
        password: phrase,
      }),
    ]);
  for (const reply of await attempts(1)) expect(reply.msg).toContain('32 characters');

  expect(await site.admin.attempt('PUT admin/siteinfo/login', { max_password_length: 129 })).toMatchObject(
    fieldError('max_password_length'),
  );
  await setLogin({ max_password_length: 64 });
  expect((await attempts(2)).map(({ code }) => code)).toEqual([200, 200, 200, 200]);
  await setLogin({ max_password_length: 32 });
  expect((await logIn(member.email, phrase)).code).toBe(200);
});

test('a wrong password and an unknown address get the same reply', async () => {
  const wrong = await logIn(ADMIN.email, 'not the password');
  expect(wrong).toMatchObject(fieldError('e_mail'));
  expect(await logIn('nobody@example.org')).toEqual(wrong);
});

test('logging out ends that token and no other', async () => {
  const first = await site.addMember();
  const second = await site.logIn(first.email);
  await first.call('GET user/logout');
  expect(await first.call('GET user/info')).toBeNull();
  expect(await second.call('GET user/info')).toMatchObject({ id: first.id });
});

test('only the newest code works, and only for its own purpose', async () => {
  const { data } = await signUp('Twice', 'twice@example.org');
  const first = await mailbox.nextCode('twice@example.org');
  await new Client(site.url, data.access_token).call('POST user/email/verification/send');
  const second = await mailbox.nextCode('twice@example.org');

  expect(await activate(first)).toMatchObject(EXPIRED);
  expect(await site.visitor.attempt('POST user/password/replacement', { code: second, pass })).toMatchObject(EXPIRED);
  expect((await activate(second)).code).toBe(200);
});

test('a reset sets the password and ends every token', async () => {
  const member = await site.addMember();
  await site.visitor.call('POST user/password/reset', { e_mail: 'nobody@example.org' });
  await site.visitor.call('POST user/password/reset', { e_mail: member.email.toUpperCase() });
  await site.visitor.call('POST user/password/replacement', {
    code: await mailbox.nextCode(member.email),
    pass: 'a new password',
  });

  expect(await member.call('GET user/info')).toBeNull();
  expect([(await logIn(member.email)).code, (await logIn(member.email, 'a new password')).code]).toEqual([400, 200]);
  expect(mailbox.mails.map(({ to }) => to)).not.toContain('nobody@example.org');
});

test('a mail server that refuses fails no sign-up, and the mail goes out later', async () => {
  mailbox.refusing = true;
  expect((await signUp('Patient', 'patient@example.org')).code).toBe(200);
  await eventually(() => expect(mailbox.refusals).toBeGreaterThan(0));
  mailbox.refusing = false;
  expect((await activate(await mailbox.nextCode('patient@example.org'))).code).toBe(200);
});

test('the domain list compares whole domains', async () => {
  await setLogin({ allow_email_domains: [' @Example.org, other.example', ''] });
  expect(await signUp('Outsider', 'a@notexample.org')).toMatchObject(fieldError('e_mail', 'domain'));
  expect((await signUp('Insider', 'a@EXAMPLE.org')).code).toBe(200);
  await setLogin({ allow_email_domains: [] });
});

test.each(['allow_new_registrations', 'allow_email_registrations'])('sign-up needs %s', async (setting) => {
  await setLogin({ [setting]: false });
  expect((await signUp('Late', 'late@example.org')).reason).toBe('error.user.not_allowed_registration');
  await setLogin({ [setting]: true });
});

test('without verification, a new account is active at once', async () => {
  await setLogin({ require_email_verification: false });
  expect((await signUp('Trusted', 'trusted@example.org')).data).toMatchObject({ mail_status: 1, rank: 1 });
  await setLogin({ require_email_verification: true });
});

test('a reset code lasts an hour, an activation code a day, and a token a week from its last use', async () => {
  const [busy, idle] = [await site.addMember(), await site.addMember()];
  await site.visitor.call('POST user/password/reset', { e_mail: idle.email });
  await signUp('Prompt', 'prompt@example.org');
  await signUp('Slow', 'slow@example.org');
  const [reset, prompt, slow] = await Promise.all(
    [idle.email, 'prompt@example.org', 'slow@example.org'].map(mailbox.nextCode),
  );

  advanceClock(site, 23 * HOUR);
  expect(await site.visitor.attempt('POST user/password/replacement', { code: reset, pass })).toMatchObject(EXPIRED);
  expect((await activate(prompt)).code).toBe(200);
  await busy.call('GET user/info');

  advanceClock(site, 6 * DAY + 2 * HOUR);
  expect(await activate(slow)).toMatchObject(EXPIRED);
  expect(await idle.call('GET user/info')).toBeNull();
  expect(await busy.call('GET user/info')).not.toBeNull();
});
