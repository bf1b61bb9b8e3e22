import { ADMIN } from '@askloom/sdk/testing';
import { answer, ask, fieldError, newSite, searchIds, untilFound } from '#test/sites';

let site;
beforeAll(async () => (site = await newSite()));

const addUsers = (users) => site.admin.attempt('POST admin/users', { users });
const listed = async (filter) =>
  (await site.admin.call('GET admin/users/page', { page_size: 100, ...filter })).list.map((user) => user.username);
const setStatus = (member, status, more = {}) =>
  site.admin.attempt('PUT admin/user/status', { user_id: member.id, status, ...more });

test.each([
  ['commas and spaces', ' Plain One ,  a@example.org , password one ', 'a@example.org', 'password one'],
  [
    'a byte-order mark, a header and CRLF',
    '\uFEFFName,E-mail,Password\r\n\r\nWindows,b@example.org,password2\r\n,,\r\n',
    'b@example.org',
    'password2',
  ],
  ['tabs', 'Doe, Jo\tc@example.org\tpass;word,3', 'c@example.org', 'pass;word,3'],
  ['semicolons', 'Zoë Ångström;d@example.org;password,4', 'd@example.org', 'password,4'],
  ['quotes', '"Roe, Al","e@example.org","pass""word,5"', 'e@example.org', 'pass"word,5'],
  ['a bare comma in the password', '王小明,f@example.org,pass, word,6', 'f@example.org', 'pass, word,6'],
  [
    'columns as a header orders them',
    'Email;Team;Password;Name\nh@example.org;Sales;password8;Ordered',
    'h@example.org',
    'password8',
  ],
  [
    'a separator after every line',
    'Ends,i@example.org,password9,\nEnds too,j@example.org,password9,',
    'i@example.org',
    'password9',
  ],
  [
    'a separator after every line but the header',
    'Name,Email,Password\nPad,k@example.org,pass,word,\nPad too,l@example.org,password9,',
    'k@example.org',
    'pass,word',
  ],
  [
    'columns with similar titles',
    'Name,Address,Passport,Email,Password\nAlike,1 High St,X12345678,m@example.org,password1',
    'm@example.org',
    'password1',
  ],
  [
    'an empty first cell',
    'Team\tName\tEmail\tPassword\n\tNo team\tn@example.org\tpassword1',
    'n@example.org',
    'password1',
  ],
  [
    'an untitled first column',
    '\tEmail\tPassword\tWho\n1\to@example.org\tpassword1\tFirst',
    'o@example.org',
    'password1',
  ],
  ['a lone quote in the password', 'Quoted,g@example.org,"password7', 'g@example.org', '"password7'],
])('bulk add reads %s', async (_, text, email, password) => {
  expect((await addUsers(text)).code).toBe(200);
  expect(await (await site.logIn(email, password)).call('GET user/info')).toMatchObject({ mail_status: 1, rank: 1 });
});

test.each([
  ['Short,x@example.org,short', 'password must be'],
  ['No address,nothing,password1', 'Invalid Email'],
  ['Two fields,x@example.org', 'password is missing'],
  [',x@example.org,password1', 'name is missing'],
  ['Blank,,password1', 'address is missing'],
  ['Spaces x@example.org password1', 'needs a name'],
  ['Again,GOOD@example.org,password1', 'Line 1 has the same email'],
  [`Taken,${ADMIN.email},password1`, 'already has an account'],
  ['root,x@example.org,password1', 'reserved'],
])('the line "%s" is named, and nobody is added', async (line, problem) => {
  const reply = await addUsers(`Good,good@example.org,password1\n\n${line}`);
  expect(reply).toMatchObject(fieldError('users', problem));
  expect(reply.msg).toContain('Line 3:');
  expect(await listed({ query: 'good@example.org' })).toEqual([]);
});

test.each([
  ['First name,Last name', 'Ann,Lee', 'Ann Lee'],
  ['Name,Team', 'Cy\u00a0 Fox,Sales', 'Cy Fox'],
  ['Username,Display name', 'bray,Bob Ray', 'Bob Ray'],
])('under the header "%s", "%s" is called %s', async (titles, cells, name) => {
  const email = `${name.replace(' ', '.')}@example.com`;
  await addUsers(`${titles},Email,Password\n${cells},${email},password1`);
  expect(await (await site.logIn(email, 'password1')).call('GET user/info')).toMatchObject({ display_name: name });
});

test.each([
  ['Name,Email,Department\nXa,x@example.org,Engineering', 'Line 1: The header must'],
  ['eve, bad-address, password-123', 'Line 1: Invalid Email'],
  ['Eve, eve.mail.example.org, my password\nXa,x@example.org,password1', 'Line 1: Invalid Email'],
  ['Eve Surname, no email, passw0rd!\nXa,x@example.org,password1', 'Line 1: Invalid Email'],
  ['Xa,x@example.org,"pass,word",Sales', 'Line 1: There is more after the password'],
  [['xa', 'xb', 'xc'].map((name) => `${name},${name}@example.org,password1,Sales`).join('\n'), 'There is more'],
  ['Xa,x@example.org,short\nXb,xb@example.org,password1\nXc,none,password1\nXd', 'Other lines to correct: 3, 4'],
])('the list %j is refused', async (text, problem) => {
  expect(await addUsers(text)).toMatchObject(fieldError('users', problem));
});

test('a password is as long as the login settings allow, for one account and for a list', async () => {
  const password = 'p'.repeat(40);
  const addOne = () =>
    site.admin.attempt('POST admin/user', { display_name: 'Long', email: 'long@example.org', password });
  const addList = () => addUsers(`Longer,longer@example.org,${password}`);
  expect([await addOne(), await addList()]).toMatchObject([fieldError('password'), fieldError('users', '8 to 32')]);
  await site.admin.call('PUT admin/siteinfo/login', { max_password_length: 64 });
  expect([await addOne(), await addList()]).toMatchObject([{ code: 200 }, { code: 200 }]);
});

test('namesakes get numbered usernames, as a preview that adds nobody has shown', async () => {
  const johns = (...boxes) => boxes.map((box) => `John Smith,${box}@branch.example.org,password1`).join('\n');
  await addUsers(johns('first'));
  const users = `Name,Email,Password\n${johns('second', 'third')}`;
  expect(await site.admin.call('POST admin/users/preview', { users })).toEqual([
    { line: 2, display_name: 'John Smith', username: 'john-smith-2', email: 'second@branch.example.org' },
    { line: 3, display_name: 'John Smith', username: 'john-smith-3', email: 'third@branch.example.org' },
  ]);
  expect(await listed({ query: 'john' })).toEqual(['john-smith']);
  await addUsers(users);
  expect(await listed({ query: '@Branch.example.org' })).toEqual(['john-smith-3', 'john-smith-2', 'john-smith']);
  expect([await listed({ query: 'third@' }), await listed({ query: '@john-smith-2' })]).toEqual([
    ['john-smith-3'],
    ['john-smith-2'],
  ]);
});

test.each([
  ['UTC', '2099-01-15', '2099-01-15T00:00Z', 'Jan 15, 2099, 12:00:00 AM UTC'],
  ['Europe/Berlin', '2099-01-15', '2099-01-14T23:00Z', 'Jan 15, 2099, 12:00:00 AM GMT+1'],
  // Its clocks skip this midnight.
  ['America/Havana', '2099-03-08', '2099-03-08T05:00Z', 'Mar 8, 2099, 1:00:00 AM'],
])('on a site in %s, a suspension until %s ends as that day starts', async (zone, day, moment, shown) => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/siteinfo/interface', { language: 'en_US', time_zone: zone });
  for (const wrong of ['2099-02-30', '15.01.2099', '2001-01-01'])
    expect(await setStatus(member, 'suspended', { suspend_until_day: wrong })).toMatchObject(
      fieldError('suspend_until_day'),
    );
  await setStatus(member, 'suspended', { suspend_until_day: day });
  expect((await site.admin.call('GET admin/user', { user_id: member.id })).suspended_until).toBe(
    Date.parse(moment) / 1000,
  );
  const [{ detail }] = (await site.admin.call('GET admin/audit/page', {})).list;
  expect(detail.replace(/\s/g, ' ')).toContain(`Until ${shown}`);
  await setStatus(member, 'deleted');
});

test('users are found by part of a name in any case, by address and by id', async () => {
  expect(await listed({ query: 'ÅNGSTR' })).toEqual(['zoe-angstrom']);
  expect(await listed({ query: 'A@example.org' })).toEqual(['plain-one']);
  expect(await listed({ query: 'user:1' })).toEqual(['admin']);
  expect(await listed({ staff: true })).toEqual(['admin']);
});

test('a new role ends the tokens of the account', async () => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/user/role', { user_id: member.id, role_id: 2 });
  expect(await member.call('GET user/info')).toBeNull();
  expect(await (await site.logIn(member.email)).call('GET admin/roles')).toHaveLength(3);
});

test('an admin cannot change their own role or status, nor that of nobody', async () => {
  const msg = 'Forbidden to operate on yourself';
  expect([
    await site.admin.attempt('PUT admin/user/role', { user_id: site.admin.id, role_id: 1 }),
    await setStatus(site.admin, 'suspended'),
  ]).toMatchObject([
    { reason: 'error.user.cannot_update_your_role', msg },
    { reason: 'error.admin.cannot_modify_self_status', msg },
  ]);
  expect((await setStatus({ id: '9'.repeat(20) }, 'suspended')).reason).toBe('error.user.not_found');
});

test('a status holds for a live token at once, and activating twice pays once', async () => {
  const member = await site.addMember();
  for (const status of ['suspended', 'inactive']) {
    await setStatus(member, status);
    await expect(ask(member)).rejects.toMatchObject({ envelope: { data: { type: status } } });
    expect(await listed({ status })).toEqual([member.username]);
  }

  expect((await site.admin.attempt('POST admin/user/activation', { user_id: member.id })).reason).toBe(
    'error.email.not_configured',
  );
  const { activation_url: link } = await site.admin.call('GET admin/user/activation', { user_id: member.id });
  expect(
    await site.visitor.call('POST user/email/verification', { code: new URL(link).searchParams.get('code') }),
  ).toMatchObject({ status: 'normal', rank: 1 });
  expect((await site.admin.attempt('GET admin/user/activation', { user_id: member.id })).reason).toBe(
    'error.user.already_activated',
  );
});

test("a deleted account's posts stay under another name, and its address comes free", async () => {
  const member = await site.addMember();
  const { id } = await ask(member);
  await setStatus(member, 'deleted');
  expect((await site.visitor.call('GET question/info', { id })).user_info.display_name).toMatch(/^user\w{6}$/);
  expect(await member.call('GET user/info')).toBeNull();
  expect((await setStatus(member, 'normal')).reason).toBe('error.user.not_found');
  expect((await addUsers(`Successor,${member.email},password1`)).code).toBe(200);
});

test('removing their content hides it from every read, and every count follows', async () => {
  const spammer = await site.addMember();
  const host = await ask(site.admin, { tags: ['target'] });
  const spam = await ask(spammer, { content: 'Buy wombats.', tags: ['target'] });
  const underSpam = await answer(site.admin, spam, 'No wombats here.');
  const spamAnswer = await answer(spammer, host, 'Cheap wombats.');
  await site.admin.call('POST answer/acceptance', { question_id: host.id, answer_id: spamAnswer.id });
  await untilFound(site.visitor, 'wombats', spamAnswer);

  await setStatus(spammer, 'deleted', { remove_all_content: true });
  expect(await searchIds(site.visitor, 'wombats')).toEqual([]);
  expect((await site.visitor.call('GET question/page', { tag: 'target' })).list).toMatchObject([
    { id: host.id, answer_count: 0, accepted_answer_id: '0', last_answer_id: '0' },
  ]);
  expect((await site.visitor.call('GET tag', { name: 'target' })).question_count).toBe(1);
  expect((await site.visitor.call('GET answer/page', { question_id: host.id })).count).toBe(0);
  expect((await site.visitor.attempt('GET question/info', { id: spam.id })).code).toBe(404);
  expect((await site.visitor.attempt('GET answer/page', { question_id: spam.id })).code).toBe(404);
  for (const { id } of [spamAnswer, underSpam])
    expect((await site.visitor.attempt('GET answer/info', { id })).code).toBe(400);
  expect((await site.admin.attempt('POST vote/up', { object_id: spam.id })).code).toBe(400);
  expect((await site.admin.call('GET question/info', { id: spam.id })).status).toBe(10);
});
