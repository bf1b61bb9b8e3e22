import { createHash } from 'node:crypto';
import { ADMIN, Client } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { advanceClock, ask, fieldError, HOUR, newSite, reread, runSql } from '#test/sites';

const pass = ADMIN.password;
const EXPIRED = { code: 403, data: { type: 'url_expired' } };

let site;
let mailbox;
let member;

beforeAll(async () => {
  site = await newSite();
  mailbox = await openMailbox(site);
});
beforeEach(async () => (member = await site.addMember()));

const save = (changes) => member.attempt('PUT user/info', changes);
const me = (client = member) => client.call('GET user/info');
const askForAddress = (address, more = { pass }) =>
  member.attempt('POST user/email/change/code', { e_mail: address, ...more });
const confirm = (code) => site.visitor.attempt('PUT user/email', { code });

test('a profile takes any script, Markdown, and a website without its scheme; what is left out stays', async () => {
  await save({
    display_name: ' 李  明 😕',
    username: 'Li.Ming',
    bio: '**Potter** <script>x</script>',
    website: 'example.org/li',
    location: '景德镇',
  });
  await save({ location: 'Kyoto' });
  expect(await site.visitor.call('GET personal/user/info', { username: 'li.ming' })).toMatchObject({
    display_name: '李 明 😕',
    bio_html: expect.stringMatching(/^<p><strong>Potter<\/strong>(?!.*<script)/),
    website: 'https://example.org/li',
    location: 'Kyoto',
  });
  await save({ bio: '', website: '' });
  expect(await me()).toMatchObject({ bio: '', bio_html: '', website: '' });
});

test.each([
  ['username', 'ADMIN', 'reserved'],
  ['username', 'settings', 'reserved'],
  ['username', 'member1 x', 'a-z, 0-9'],
  ['username', 'li.ming', 'taken'],
  ['display_name', 'x', 'at least 2'],
  ['website', 'javascript:alert(1)', 'URL format'],
  ['avatar', { type: 'custom', custom: 'data:text/html,x' }, 'Upload a picture'],
])('the %s %j is refused, and nothing is saved beside it', async (field, value, message) => {
  expect(await save({ [field]: value, bio: 'Lost?' })).toMatchObject(fieldError(field, message));
  expect((await me()).bio).toBe('');
});

test('a member whose username could not be taken today saves their bio all the same', async () => {
  await runSql(site, `UPDATE users SET username = 'MaxPower' WHERE id = ${member.id}`);
  const { display_name: name, username, avatar } = await me();
  expect((await save({ display_name: name, username, avatar, bio: 'Imported.' })).code).toBe(200);
  expect(await me()).toMatchObject({ username: 'MaxPower', bio: 'Imported.' });
});

test('an avatar follows the site’s default until the member chooses, and locked fields are ignored', async () => {
  const question = await ask(member);
  const shown = async () => (await reread(site.visitor, question)).user_info.avatar;
  const setRules = (rules) => site.admin.call('PUT admin/siteinfo/users', rules);
  expect(await shown()).toBe('');
  await setRules({ default_avatar: 'gravatar', gravatar_base_url: 'https://example.org/avatar' });
  expect(await shown()).toBe(`https://example.org/avatar/${createHash('sha256').update(member.email).digest('hex')}`);
  await save({ avatar: { type: 'custom', custom: 'https://example.org/me.png' } });
  expect(await shown()).toBe('https://example.org/me.png');

  const all = {
    display_name: 'Changed',
    username: 'changed',
    bio: 'Changed',
    website: 'https://example.org',
    location: 'Changed',
    avatar: { type: 'default' },
  };
  const locks = (value) => Object.fromEntries(Object.keys(all).map((name) => [`allow_update_${name}`, value]));
  await setRules(locks(false));
  const before = await me();
  expect((await save(all)).code).toBe(200);
  expect(await me()).toEqual(before);
  await setRules({ ...locks(true), default_avatar: 'system' });
});

test('a language must be installed, and an unknown colour scheme follows the site', async () => {
  expect(await member.attempt('PUT user/interface', { language: 'xx_XX', color_scheme: 'dark' })).toMatchObject(
    fieldError('language'),
  );
  await member.call('PUT user/interface', { language: 'en_US', color_scheme: 'dark' });
  expect(await me()).toMatchObject({ language: 'en_US', color_scheme: 'dark' });
  await member.call('PUT user/interface', { language: 'Default', color_scheme: 'sepia' });
  expect(await me()).toMatchObject({ language: 'Default', color_scheme: 'default' });
});

test('a new password needs the old one, differs from it, and ends the other tokens and any mailed link', async () => {
  const elsewhere = await site.logIn(member.email);
  await askForAddress('thief@example.org');
  const code = await mailbox.nextCode('thief@example.org');
  const change = (old, fresh) => member.attempt('PUT user/password', { old_pass: old, pass: fresh });
  expect(await change(undefined, 'a new one 1')).toMatchObject(fieldError('old_pass'));
  expect(await change(pass, pass)).toMatchObject(fieldError('pass', 'differ'));

  await change(pass, 'a new one 1');
  expect([(await me()).id, await me(elsewhere)]).toEqual([member.id, null]);
  expect(await confirm(code)).toMatchObject(EXPIRED);
  expect((await site.logIn(member.email, 'a new one 1')).id).toBe(member.id);
});

test('a new address needs the password, holds once its link is used, and the old one is told', async () => {
  expect(await askForAddress('moved@example.org', { pass: 'wrong' })).toMatchObject(fieldError('pass'));
  expect(await askForAddress('Admin@Example.org')).toMatchObject(fieldError('e_mail', 'already'));
  await askForAddress(' Moved@Example.org ');
  const code = await mailbox.nextCode('moved@example.org');
  expect((await me()).e_mail).toBe(member.email);

  expect(await site.visitor.attempt('POST user/email/verification', { code })).toMatchObject(EXPIRED);
  expect(await site.visitor.attempt('POST user/password/replacement', { code, pass })).toMatchObject(EXPIRED);
  expect(await site.visitor.attempt('PUT user/notification/unsubscribe', { code })).toMatchObject(EXPIRED);
  expect((await confirm(code)).data).toMatchObject({ id: member.id, e_mail: 'Moved@Example.org' });
  expect(await confirm(code)).toMatchObject(EXPIRED);
  expect((await mailbox.next(member.email)).text).toContain('now uses the address Moved@Example.org');
});

test('someone who mistyped their address corrects it without a password, which activates the account', async () => {
  const { access_token: token } = await site.visitor.call('POST user/register/email', {
    name: 'typo',
    e_mail: 'typo@exmaple.org',
    pass,
  });
  member = new Client(site.url, token);
  const first = await mailbox.nextCode('typo@exmaple.org');
  expect(await confirm(first)).toMatchObject(EXPIRED);
  await askForAddress('typo@example.org', {});
  expect((await confirm(await mailbox.nextCode('typo@example.org'))).data).toMatchObject({ mail_status: 1, rank: 1 });
});

test('the link is refused if the address was taken meanwhile, or after an hour', async () => {
  await askForAddress('wanted@example.org');
  const code = await mailbox.nextCode('wanted@example.org');
  await site.admin.call('POST admin/user', { display_name: 'quicker', email: 'wanted@example.org', password: pass });
  expect((await confirm(code)).reason).toBe('error.email.duplicate');
  advanceClock(site, HOUR);
  expect(await confirm(code)).toMatchObject(EXPIRED);
});
