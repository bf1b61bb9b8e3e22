import { ADMIN, Client, eventually } from '@askloom/sdk/testing';
import { addEchoConnector } from '#test/echo-connector';
import { openMailbox } from '#test/mailbox';
import { addMembers, delivered, entries } from '#test/moderation';
import { ask, fieldError, newSite, OPEN_SITE, reread, withToken } from '#test/sites';
import { canRead, MEMBERS, newGroup, newSpace, setMembers } from '#test/spaces';

let site, mailbox, ann, bob, cat;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  mailbox = await openMailbox(site);
  [ann, bob, cat] = await addMembers(site, 3);
});

const membersOf = async (group, more = {}, client = site.admin) =>
  (await client.call('GET group/members', { group_id: group.id, ...more })).list.map(({ username }) => username);
const join = (member, group, wanted = true) =>
  member.attempt('PUT group/membership', { group_id: group.id, join: wanted });
const kindsOf = async (member) => (await entries(member)).map(({ kind }) => kind);

/** A question that only this group may read. */
const secretOf = async (group) => ask(site.admin, { space: (await newSpace(site, [[group, 'read']])).slug });

async function signUp(name, email) {
  const { access_token: token } = await site.visitor.call('POST user/register/email', {
    name,
    e_mail: email,
    pass: ADMIN.password,
  });
  return new Client(site.url, token);
}

test('a group needs only a name, and its handle is never a username, nor a username its handle', async () => {
  expect(await site.visitor.call('GET siteinfo')).toMatchObject({ has_groups: false });
  const { id } = await site.admin.call('POST admin/group', { name: '  Human   Resources ' });
  expect(await ann.call('GET group', { handle: '@Human-Resources' })).toMatchObject({
    id,
    name: 'Human Resources',
    joining: 'closed',
  });
  expect(await site.visitor.call('GET siteinfo')).toMatchObject({ has_groups: true });

  const create = (input) => site.admin.attempt('POST admin/group', input);
  expect(await create({ name: 'human resources' })).toMatchObject(fieldError('name', 'already'));
  expect(await create({ name: 'Other', handle: ann.username })).toMatchObject(fieldError('handle', 'already'));
  expect(await create({ name: 'Other', handle: 'two words' })).toMatchObject(fieldError('handle'));
  expect(await create({ name: 'Other', domains: ['not a domain!'] })).toMatchObject(fieldError('domains'));
  for (const name of [ann.username, 'Staff', '🔒']) expect((await create({ name })).code).toBe(200);
  const { list } = await site.admin.call('GET admin/groups');
  expect(list.map(({ handle }) => handle).sort()).toEqual([
    '',
    '',
    '',
    'group',
    'human-resources',
    'member1-2',
    'staff-2',
  ]);

  expect(await bob.attempt('PUT user/info', { username: 'human-resources' })).toMatchObject(fieldError('username'));
  const newcomer = await signUp('Human Resources', 'hr@example.net');
  expect((await newcomer.call('GET user/info')).username).toMatch(/^human-resources.+/);
});

test('a built-in group cannot be changed', async () => {
  for (const [name, input] of [
    ['PUT admin/group', { id: MEMBERS.id, name: 'Folk' }],
    ['DELETE admin/group', MEMBERS],
    ['PUT admin/group/members', { group_id: MEMBERS.id, remove: [ann.id] }],
  ])
    expect((await site.admin.attempt(name, input)).reason).toBe('error.group.built_in');
});

test('an open group is joined, a closed one is not, and its members are not shown to others', async () => {
  const [open, closed] = [await newGroup(site, [], { joining: 'open' }), await newGroup(site, [bob])];
  const secret = await secretOf(open);
  expect((await join(ann, open)).data).toMatchObject({ through: ['added'], member_count: 1 });
  expect((await join(ann, open)).data).toMatchObject({ member_count: 1 });
  expect(await canRead(ann, secret)).toBe(true);
  expect((await ann.call('GET group/page', { mine: true })).list).toMatchObject([{ id: open.id }]);
  await join(ann, open, false);
  expect(await canRead(ann, secret)).toBe(false);

  expect((await join(ann, closed)).reason).toBe('error.group.closed');
  expect((await ann.attempt('GET group/members', { group_id: closed.id })).code).toBe(403);
  expect(await membersOf(closed, {}, bob)).toEqual([bob.username]);
});

test('an owner hears of a request, and grants or declines it', async () => {
  const group = await newGroup(site, [], { joining: 'request' });
  await site.admin.call('PUT admin/group/members', { group_id: group.id, add_owners: [ann.id] });
  for (const member of [bob, cat, cat])
    expect((await join(member, group)).data).toMatchObject({ has_requested: true, through: [] });
  await delivered(site);
  expect((await entries(ann)).filter(({ kind }) => kind === 'asked_to_join_group')).toMatchObject([
    { object_info: { is_group: true, url_title: group.handle } },
    {},
  ]);
  expect(await kindsOf(site.admin)).not.toContain('asked_to_join_group');
  expect((await bob.attempt('GET group/members', { group_id: group.id, requests: true })).code).toBe(403);
  expect(await membersOf(group, { requests: true }, ann)).toEqual([bob.username, cat.username]);

  await ann.call('PUT group/members', { group_id: group.id, add: [bob.id], remove: [cat.id] });
  expect(await membersOf(group)).toEqual([ann.username, bob.username]);
  expect(await membersOf(group, { requests: true })).toEqual([]);
  await delivered(site);
  expect(await kindsOf(bob)).toContain('let_you_into_group');
  expect(await kindsOf(cat)).not.toContain('let_you_into_group');
});

test('declining tells the asker, removes nobody who was let in meanwhile, and leaves the next request news', async () => {
  const [owner, asker] = [await site.addMember(), await site.addMember()];
  const group = await newGroup(site, [], { joining: 'request' });
  await site.admin.call('PUT admin/group/members', { group_id: group.id, add_owners: [owner.id] });
  const decline = () => owner.call('PUT group/members', { group_id: group.id, decline: [asker.id] });
  await join(asker, group);
  await decline();
  await join(asker, group);
  await setMembers(site, group, [asker]);
  await decline();
  await delivered(site);
  expect(await membersOf(group)).toEqual([owner.username, asker.username]);
  expect(await kindsOf(owner)).toEqual(['asked_to_join_group', 'asked_to_join_group']);
  expect(await kindsOf(asker)).toEqual(['let_you_into_group', 'declined_your_request']);
});

test('approving lets in only those who are still asking', async () => {
  const group = await newGroup(site, [], { joining: 'request' });
  for (const asker of [ann, bob]) await join(asker, group);
  await bob.call('PUT group/membership', { group_id: group.id, join: false });
  const reply = await site.admin.call('PUT admin/group/members', { group_id: group.id, approve: [ann.id, bob.id] });
  expect([reply.added, await membersOf(group)]).toEqual([1, [ann.username]]);
  expect(await membersOf(group, { requests: true })).toEqual([]);
});

test('an owner manages members and not owners, and every change is in the audit log', async () => {
  const group = await newGroup(site, [cat]);
  const change = (client, input) => client.attempt('PUT group/members', { group_id: group.id, ...input });
  await site.admin.call('PUT admin/group/members', { group_id: group.id, add_owners: [ann.id, bob.id] });
  expect((await change(cat, { remove: [ann.id] })).reason).toBe('error.group.owners_only');
  expect((await change(await withToken(site.admin, 'write'), { remove: [cat.id] })).reason).toBe(
    'error.group.owners_only',
  );
  expect((await change(ann, { remove: [cat.id, bob.id] })).reason).toBe('error.group.owners_only');
  expect(await change(ann, { add: ['99999999999'] })).toMatchObject(fieldError('add'));
  await change(ann, { add_owners: [cat.id] });
  expect(await cat.call('GET group', group)).toMatchObject({ can_manage: false });
  await change(ann, { remove: [cat.id] });

  const { list } = await site.admin.call('GET admin/audit/page', { area: 'groups' });
  expect(list[0]).toMatchObject({
    action: 'groups.member_removed',
    label: group.name,
    actor: { id: ann.id },
    user: { id: cat.id },
  });
});

test('a pasted list adds whom it can, and says whom it cannot', async () => {
  const group = await newGroup(site);
  await signUp('unproved', 'unproved@example.net');
  const pasted = `Ann <${ann.email.toUpperCase()}>; unproved@example.net\n@${bob.username}, nobody`;
  const paste = () => site.admin.call('PUT admin/group/members', { group_id: group.id, pasted });
  expect(await paste()).toEqual({ added: 2, unknown: ['unproved@example.net', 'nobody'] });
  expect(await paste()).toMatchObject({ added: 0 });
  expect(await membersOf(group)).toEqual([ann.username, bob.username]);
});

test('a name beside a pasted address adds nobody, and is handed back if it is another member’s', async () => {
  const group = await newGroup(site);
  const pasted = `${ann.username},${ann.email},Sales\n${bob.username}, ${cat.email}`;
  const reply = await site.admin.call('PUT admin/group/members', { group_id: group.id, pasted });
  expect(reply).toEqual({ added: 2, unknown: [bob.username] });
  expect(await membersOf(group)).toEqual([ann.username, cat.username]);
});

test('a mail domain lets in whoever has proved an address there, for as long as they have it', async () => {
  const group = await newGroup(site, [], { domains: ['@Corp.example, *.labs.example'] });
  const secret = await secretOf(group);
  const proved = async (name, email) => {
    const member = await signUp(name, email);
    expect(await canRead(member, secret)).toBe(false);
    await member.call('POST user/email/verification', { code: await mailbox.nextCode(email) });
    return member;
  };
  const [dan, eve, fay] = [
    await proved('dan', 'Dan@corp.example'),
    await proved('eve', 'eve@x.labs.example'),
    await proved('fay', 'fay@notcorp.example'),
  ];
  expect([await canRead(dan, secret), await canRead(eve, secret), await canRead(fay, secret)]).toEqual([
    true,
    true,
    false,
  ]);
  expect((await join(dan, group, false)).data).toMatchObject({ through: ['domain'], member_count: 2 });

  await dan.call('POST user/email/change/code', { e_mail: 'dan@home.example', pass: ADMIN.password });
  await dan.call('PUT user/email', { code: await mailbox.nextCode('dan@home.example') });
  expect(await canRead(dan, secret)).toBe(false);
  await site.admin.call('PUT admin/group', { id: group.id, domains: [] });
  expect(await canRead(eve, secret)).toBe(false);
});

test('on a site that verifies no addresses, signing up with one opens nothing until a link has proved it', async () => {
  const secret = await secretOf(await newGroup(site, [], { domains: ['bank.example'] }));
  await site.admin.call('PUT admin/siteinfo/login', { require_email_verification: false });
  const claimant = await signUp('claimant', 'boss@bank.example');
  await site.admin.call('PUT admin/siteinfo/login', { require_email_verification: true });
  expect(await claimant.call('GET user/info')).toMatchObject({ mail_status: 1 });
  expect(await canRead(claimant, secret)).toBe(false);

  await site.visitor.call('POST user/password/reset', { e_mail: 'boss@bank.example' });
  await site.visitor.call('POST user/password/replacement', {
    code: await mailbox.nextCode('boss@bank.example'),
    pass: 'a new password',
  });
  expect(await canRead(await site.logIn('boss@bank.example', 'a new password'), secret)).toBe(true);
});

test("a provider's groups are applied at each login, to every session, and only from the provider that is named", async () => {
  const echo = await addEchoConnector(site);
  const [{ key }] = (await site.admin.call('GET admin/groups')).providers;
  const group = await newGroup(site, [], { provider: key, provider_groups: ['Legal Team'] });
  const secret = await secretOf(group);
  const logIn = (groups) => echo.logIn({ externalId: 'g1', email: 'gus@example.net', emailVerified: true, groups });

  const { client, user } = await logIn(['legal team', 'Other']);
  expect(await canRead(client, secret)).toBe(true);
  await logIn(undefined);
  expect(await canRead(client, secret)).toBe(true);
  await logIn(['Other']);
  expect(await canRead(client, secret)).toBe(false);

  await site.admin.call('PUT admin/group', { id: group.id, provider_groups: ['Other'] });
  expect(await canRead(client, secret)).toBe(true);
  await site.admin.call('PUT admin/group', { id: group.id, provider: 'another:one' });
  expect(await canRead(client, secret)).toBe(false);
  await setMembers(site, group, [user]);
  await logIn([]);
  expect(await canRead(client, secret)).toBe(true);
});

test('a mention of a group tells its members once, follows its handle, and is plain text once it is gone', async () => {
  const group = await newGroup(site, [ann, bob, cat]);
  const question = await ask(cat, { content: `For @${group.handle}, and @${ann.username}.` });
  expect(question.html).toContain(`<a class="mention" href="/groups/${group.handle}">@${group.handle}</a>,`);
  await delivered(site);
  const about = async (member) =>
    (await entries(member)).filter((one) => one.object_info.object_id === question.id).map(({ kind }) => kind);
  expect([await about(ann), await about(bob), await about(cat)]).toEqual([['mention_you'], ['mention_your_group'], []]);

  await site.admin.call('PUT admin/group', { id: group.id, handle: 'renamed' });
  await eventually(async () =>
    expect((await reread(ann, question)).html).toContain('href="/groups/renamed">@renamed<'),
  );
  await site.admin.call('DELETE admin/group', { id: group.id });
  await newGroup(site, [], { handle: group.handle });
  await eventually(async () => expect((await reread(ann, question)).html).toContain(`For @${group.handle}, and`));
});
