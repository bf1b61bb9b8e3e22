import { createHash } from 'node:crypto';
import { ADMIN } from '@askloom/sdk/testing';
import { hashSync } from '@node-rs/argon2';
import { writeDump } from '#test/dumps';
import { addEchoConnector } from '#test/echo-connector';
import { openMailbox } from '#test/mailbox';
import { advanceClock, DAY, fieldError, newSite, runSql } from '#test/sites';

const NAMES =
  `Short,Long,Accent,Ann Lee,Bob Ray,Sam Twin,Sam Twin,Dana,Eve Taken,Fay Two,Pat O'Neil,Reset Me,Unproved,Provided,
Invited,Invited Sso,Centered,Added Later,Added Beside`.split(/,\s*/);
const pass = ADMIN.password;

let site, mailbox, echo, ids;

beforeAll(async () => {
  site = await newSite();
  const dump = await writeDump({
    Users: NAMES.map((DisplayName) => ({ DisplayName, Reputation: 11 })),
    Posts: [{ PostTypeId: 1, OwnerUserId: 1, Title: 'An old question', Body: '<p>Its body.</p>', Tags: '<old>' }],
  });
  expect(await site.run('import', 'stack-exchange', dump)).toMatchObject({ code: 0 });
  mailbox = await openMailbox(site);
  echo = await addEchoConnector(site);
  ids = Object.fromEntries((await addressless()).map((user) => [user.display_name, user.user_id]));
});

const addressless = async () =>
  (await site.admin.call('GET admin/users/page', { no_address: true, page_size: 50 })).list;
const addressOf = (name) => `${name.toLowerCase().replace(' ', '.')}@example.org`;
const give = (addresses, more = {}) => site.admin.attempt('POST admin/users/addresses', { addresses, ...more });
const logIn = (e_mail, password = pass) => site.visitor.attempt('POST user/login/email', { e_mail, pass: password });
const signUp = (e_mail, more = {}) =>
  site.visitor.attempt('POST user/register/email', { name: 'Somebody', e_mail, pass, ...more });
const invitationFor = async (email) => {
  await site.admin.call('POST admin/join-invites', { pasted: email });
  return mailbox.nextCode(email);
};

async function withAddress(name) {
  expect((await give([{ user_id: ids[name], email: addressOf(name) }])).data).toEqual({ given: 1, mailed: 0 });
  return addressOf(name);
}

// In a statement, `$1` would be taken for a parameter.
const storeHash = (name, hash) =>
  runSql(
    site,
    `UPDATE users SET password_hash = replace('${hash.replaceAll('$', '#')}', '#', '$') WHERE id = ${ids[name]}`,
  );

const sha1 = (password) => `$sha1$YQ$Yg$${createHash('sha1').update(`a${password}b`).digest('base64')}`;

test.each([
  ['Short', 'ab ', sha1],
  ['Long', 'long '.repeat(40), sha1],
  ['Accent', 'cafe\u0301 ﬁn', hashSync],
])('the old password of %s logs in whatever the limits, and is hashed anew', async (name, password, hashOf) => {
  const [email, old] = [await withAddress(name), hashOf(password)];
  await storeHash(name, old);
  expect(await logIn(email, `${password}x`)).toMatchObject(fieldError('e_mail'));
  expect(await logIn(email, password)).toMatchObject({ data: { id: ids[name] } });

  const [{ passwordHash }] = await runSql(site, `SELECT password_hash FROM users WHERE id = ${ids[name]}`);
  expect(passwordHash).toMatch(/^\$argon2id/);
  expect(passwordHash).not.toBe(old);
  expect((await logIn(email, password)).data.id).toBe(ids[name]);
});

test('a preview says what each line would do, and guesses nobody', async () => {
  const member = await site.addMember();
  const pasted = [
    ['LEE, Ann <ann@example.org>', 'ready', 'Ann Lee'],
    ['ann lee\tAnn@example.org', 'repeated', 'Ann Lee'],
    ['bob@example.org;@bob-ray', 'ready', 'Bob Ray'],
    ['Sam Twin, sam@example.org', 'ambiguous', 'Sam Twin', 'Sam Twin'],
    ['Dana,Scully,dana@example.org', 'ambiguous', 'Dana'],
    [`Eve Taken, ${member.email}`, 'taken', 'Eve Taken'],
    ['Fay Two, fay@example.org', 'conflict', 'Fay Two'],
    ['Fay Two, two@example.org', 'conflict', 'Fay Two'],
    ['Short, other@example.org', 'has_address', 'Short'],
    ['Short, short@example.org', 'done'],
    ['Pat O’Neil, pat@example.org', 'ready', "Pat O'Neil"],
    ['Nobody, nobody@example.org', 'unknown'],
    ['Dana', 'no_address'],
  ];
  const lines = await site.admin.call('POST admin/users/addresses/preview', {
    pasted: pasted.map(([text]) => text).join('\n'),
  });
  expect(lines.map(({ outcome, members }) => [outcome, ...members.map((one) => one.display_name)])).toEqual(
    pasted.map((row) => row.slice(1)),
  );
  expect(lines[5].owner.user_id).toBe(member.id);
  expect((await addressless()).map(({ user_id: id }) => id)).toContain(ids['Ann Lee']);
});

test('addresses are given to all or none, with a link that sets a password days later', async () => {
  const [ann, bob] = ['Ann Lee', 'Bob Ray'].map((name) => ({ user_id: ids[name], email: addressOf(name) }));
  for (const wrong of [{ email: ADMIN.email }, { email: ann.email.toUpperCase() }, { user_id: ids.Short }])
    expect(await give([ann, { ...bob, ...wrong }])).toMatchObject({ reason: 'error.user.address_conflict' });

  expect((await give([ann, bob], { send_links: true })).data).toEqual({ given: 2, mailed: 2 });
  expect((await give([ann, bob], { send_links: true })).data).toEqual({ given: 0, mailed: 0 });
  expect((await addressless()).map(({ user_id: id }) => id)).not.toContain(ann.user_id);
  const code = await mailbox.nextCode(ann.email);
  advanceClock(site, 2 * DAY);
  await site.visitor.call('POST user/password/replacement/check', { code });
  await site.visitor.call('POST user/password/replacement', { code, pass });
  expect((await logIn(ann.email)).data).toMatchObject({ id: ann.user_id, rank: 11, mail_status: 1 });
});

test('signing up with an imported address says what to do, and a reset opens the account', async () => {
  const email = await withAddress('Reset Me');
  expect(await signUp(email)).toMatchObject(fieldError('e_mail', 'Forgot your password?'));
  await site.visitor.call('POST user/password/reset', { e_mail: email });
  await site.visitor.call('POST user/password/replacement', { code: await mailbox.nextCode(email), pass });
  expect((await logIn(email)).data.id).toBe(ids['Reset Me']);
});

test('a provider opens the account only with an address that it has verified', async () => {
  const email = await withAddress('Provided');
  expect((await echo.logIn({ externalId: 'a', email })).user).toBeNull();
  expect((await echo.logIn({ externalId: 'a', email, emailVerified: true })).user.id).toBe(ids.Provided);
});

test('where the source had not verified the address, its owner gets the account without the old password', async () => {
  const email = await withAddress('Unproved');
  await storeHash('Unproved', sha1(pass));
  await runSql(site, `UPDATE users SET verified = false WHERE id = ${ids.Unproved}`);
  const { user } = await echo.logIn({ externalId: 'b', email, emailVerified: true });
  expect(user).toMatchObject({ id: ids.Unproved, mail_status: 1 });
  expect(await logIn(email)).toMatchObject(fieldError('e_mail'));
});

test('an invitation opens an account that has no way in yet, without waiting for approval', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { approve_new_members: true });
  const email = await withAddress('Invited');
  const { data } = await signUp(email, { invite_code: await invitationFor(email) });
  expect(data).toMatchObject({ id: ids.Invited, rank: 11 });
  expect((await site.admin.call('GET admin/user', { user_id: data.id })).status).toBe('normal');
  expect((await site.admin.call('POST admin/join-invites', { pasted: email })).members).toEqual([email]);

  const { headers } = await fetch(`${site.url}/answer/api/v1/join-invite/open`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ code: await invitationFor(await withAddress('Invited Sso')) }),
  });
  const { url, cookie } = await echo.leave();
  const cookies = `${cookie}; ${headers.get('set-cookie').split(';')[0]}`;
  expect((await echo.comeBack({ url, cookie: cookies }, { externalId: 'c' })).user.id).toBe(ids['Invited Sso']);
});

test('adding someone by the name of a member without an address needs a choice', async () => {
  const later = { display_name: 'added later', email: 'later@example.org', password: pass };
  for (const user_id of [undefined, ids.Dana])
    expect(await site.admin.attempt('POST admin/user', { ...later, user_id })).toMatchObject(
      fieldError('display_name'),
    );

  const users = `Added Later, ${later.email}, ${pass}\nAdded Beside, beside@example.org, ${pass}`;
  expect(await site.admin.call('POST admin/users/preview', { users })).toMatchObject([
    { namesakes: [{ user_id: ids['Added Later'] }] },
    { namesakes: [{ user_id: ids['Added Beside'] }] },
  ]);
  const namesakes = [{ line: 1, user_id: ids['Added Later'] }];
  expect(await site.admin.attempt('POST admin/users', { users, namesakes })).toMatchObject(
    fieldError('users', 'Line 2'),
  );
  await site.admin.call('POST admin/users', { users, namesakes: [...namesakes, { line: 2, user_id: '0' }] });
  expect((await logIn(later.email)).data).toMatchObject({ id: ids['Added Later'], rank: 11 });
  expect((await logIn('beside@example.org')).data).toMatchObject({ username: 'added-beside-2', rank: 1 });
});

test('a user center joins an imported account by its verified address', async () => {
  const email = await withAddress('Centered');
  await echo.configure({});
  const { user } = await echo.logIn({ externalId: 'd', email, emailVerified: true }, 'user-center/login/redirect');
  expect(user.id).toBe(ids.Centered);
});
