import { ADMIN, eventually } from '@askloom/sdk/testing';
import { addMembers } from '#test/moderation';
import { advanceClock, DAY, fieldError, newSite } from '#test/sites';

let site;

beforeAll(async () => (site = await newSite()));

const logIn = (email, pass = ADMIN.password) => site.visitor.attempt('POST user/login/email', { e_mail: email, pass });
const lines = (prefix, count) =>
  Array.from(
    { length: count },
    (_, index) => `${prefix}${index}\t${prefix}${index}@example.org\t${ADMIN.password}`,
  ).join('\r\n');
const progressOf = (batch) => site.admin.call('GET admin/users/batch', batch);
const ended = (batch) =>
  eventually(async () => {
    const progress = await progressOf(batch);
    expect(progress.status).not.toBe('running');
    return progress;
  }, 90_000);
const countOf = async (query) => (await site.admin.call('GET admin/users/page', { query })).count;

test('a password that an admin sets ends the member’s logins, and is never their own', async () => {
  const member = await site.addMember();
  const set = (id, password) => site.admin.attempt('PUT admin/user/password', { user_id: id, password });
  expect(await set(member.id, 'short')).toMatchObject(fieldError('password'));
  expect((await set(site.admin.id, 'a new password')).reason).toBe('error.admin.cannot_update_their_password');
  await set(member.id, 'a new password');
  expect([
    await member.call('GET user/info'),
    (await logIn(member.email)).code,
    (await logIn(member.email, 'a new password')).code,
  ]).toEqual([null, 400, 200]);
});

test('editing a profile passes the members’ locks, verifies the address, and takes nobody else’s names', async () => {
  await site.admin.call('PUT admin/siteinfo/users', { allow_update_display_name: false });
  const { id } = await site.visitor.call('POST user/register/email', {
    name: 'typo',
    e_mail: 'typo@example.org',
    pass: ADMIN.password,
  });
  const { activation_url: link } = await site.admin.call('GET admin/user/activation', { user_id: id });
  const other = await site.addMember();
  const edit = (more) =>
    site.admin.attempt('PUT admin/user/profile', {
      user_id: id,
      display_name: '张三丰',
      username: 'Zhang',
      email: ' Z@example.org',
      ...more,
    });
  expect(await edit({ email: other.email.toUpperCase() })).toMatchObject(fieldError('email'));
  expect(await edit({ username: other.username })).toMatchObject(fieldError('username'));
  expect((await edit({ user_id: site.admin.id })).reason).toBe('error.user.operate_yourself');

  await edit({});
  expect(await site.admin.call('GET admin/user', { user_id: id })).toMatchObject({
    display_name: '张三丰',
    username: 'zhang',
    e_mail: 'Z@example.org',
    status: 'normal',
  });
  expect(
    (await site.visitor.attempt('POST user/email/verification', { code: new URL(link).searchParams.get('code') })).code,
  ).toBe(403);
  expect((await site.admin.attempt('GET admin/user', { user_id: '99999999999' })).code).toBe(404);
});

test('a batch is checked at once, reports its progress, and adds everyone at the end', async () => {
  expect(
    await site.admin.attempt('POST admin/users/batch', { users: `${lines('bad', 3)}\r\nno address` }),
  ).toMatchObject(fieldError('users', 'Line 4'));
  const batch = await site.admin.call('POST admin/users/batch', { users: lines('many', 40) });
  expect(await progressOf(batch)).toMatchObject({ status: 'running', total: 40 });
  expect([await ended(batch), await countOf('many'), await countOf('bad')]).toEqual([
    { status: 'done', total: 40, prepared: 40, error: '' },
    40,
    0,
  ]);
  expect((await logIn('many39@example.org')).code).toBe(200);
});

test('a batch adds nobody if an address is taken meanwhile, or the site stops', async () => {
  const overtaken = await site.admin.call('POST admin/users/batch', { users: lines('late', 60) });
  await site.admin.call('POST admin/user', {
    display_name: 'quick',
    email: 'late59@example.org',
    password: ADMIN.password,
  });
  expect([await ended(overtaken), await countOf('late1')]).toMatchObject([
    { status: 'failed', error: expect.stringContaining('Line 60') },
    0,
  ]);

  const stopped = await site.admin.call('POST admin/users/batch', { users: lines('cut', 2000) });
  await eventually(async () => expect((await progressOf(stopped)).prepared).toBeGreaterThan(0));
  await site.restart();
  expect([await progressOf(stopped), await countOf('cut')]).toMatchObject([
    { status: 'failed', error: expect.stringContaining('nobody was added') },
    0,
  ]);
});

test('a suspension ends by itself on its date, unless it has been replaced', async () => {
  const [brief, replaced] = await addMembers(site, 2);
  const tomorrow = Math.floor((Date.now() + DAY) / 1000);
  const suspend = ({ id }, until?) =>
    site.admin.attempt('PUT admin/user/status', { user_id: id, status: 'suspended', suspend_until: until });
  expect(await suspend(brief, 1000)).toMatchObject(fieldError('suspend_until'));
  for (const [member, until] of [
    [replaced, tomorrow],
    [replaced, undefined],
    [brief, tomorrow],
  ])
    await suspend(member, until);
  expect(await brief.call('GET user/info')).toMatchObject({ status: 'suspended', suspended_until: tomorrow });

  advanceClock(site, 2 * DAY);
  await eventually(async () => expect((await logIn(brief.email)).code).toBe(200));
  expect((await logIn(replaced.email)).reason).toBe('error.user.suspended');
});

test('a name that an admin gives has three characters or more, but a member keeps their own shorter one', async () => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/siteinfo/users', { allow_update_display_name: true, allow_update_username: true });
  await member.call('PUT user/info', { display_name: 'Bo', username: 'bo' });
  const edit = (names) =>
    site.admin.attempt('PUT admin/user/profile', {
      user_id: member.id,
      display_name: 'Bo',
      username: 'bo',
      email: 'bo@example.org',
      ...names,
    });
  expect(await edit({ display_name: 'Al' })).toMatchObject(fieldError('display_name'));
  expect(await edit({ username: 'al' })).toMatchObject(fieldError('username'));
  expect((await edit({})).code).toBe(200);
  expect((await edit({ display_name: 'Ali', username: 'ali' })).code).toBe(200);
});
