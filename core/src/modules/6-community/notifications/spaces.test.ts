import { eventually } from '@askloom/sdk/testing';
import { decoded, openMailbox } from '#test/mailbox';
import { addMembers, delivered, entries } from '#test/moderation';
import { answer, ask, comment, editOf, fieldError, idsOf, newSite, OPEN_SITE, runSql } from '#test/sites';
import { newGroup, newTeam, setMembers } from '#test/spaces';

let site, mailbox, ann, bob, outsider, team;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  mailbox = await openMailbox(site);
});

beforeEach(async () => {
  [ann, bob, outsider] = await addMembers(site, 3);
  team = await newTeam(site, ann, bob);
});

const kindsOf = async (member) => (await entries(member)).map(({ kind }) => kind);
const choose = (member, choice) => member.call('PUT space/choice', { slug: team.slug, choice });
const wantMail = (member, kind) =>
  member.call('PUT user/notification/config', { [kind]: { key: 'email', enable: true } });
const WAITING = "SELECT queue FROM jobs WHERE queue LIKE '%-mail' OR queue LIKE 'events:%'";

/** Takes the mail that the site has left to send to this test's members. */
async function recipients() {
  await eventually(async () => expect(await runSql(site, WAITING)).toEqual([]), 60_000);
  const addresses = mailbox.mails.splice(0).map(({ to }) => to);
  return [ann, bob, outsider].filter(({ email }) => addresses.includes(email));
}

test('a mention of someone who cannot read warns the writer, and tells only those who can', async () => {
  const mixed = await newGroup(site, [bob, outsider]);
  const question = await ask(ann, { space: team.slug, content: `Hello @${outsider.username} and @${mixed.handle}` });
  expect(question.warning).toMatch(
    new RegExp(`^@${outsider.username} cannot read.* Not everyone in @${mixed.handle} `),
  );
  expect(await comment(ann, question, `Thanks, @${outsider.username}`)).toHaveProperty('warning');
  const { handle } = await newGroup(site, [outsider]);
  expect((await comment(ann, question, `And @${handle}`)).warning).toMatch(`@${handle} cannot read this space`);
  expect(
    await ann.call('POST answer', { question_id: question.id, content: `Ask @${outsider.username}` }),
  ).toHaveProperty('warning');
  expect(await ann.call('PUT question', editOf(question, { title: 'Edited' }))).toHaveProperty('warning');
  expect(await ask(ann, { space: team.slug, content: `Hello @${team.group.handle}` })).not.toHaveProperty('warning');
  await delivered(site);
  expect(await kindsOf(bob)).toEqual(['mention_your_group', 'mention_your_group']);

  await setMembers(site, team.group, [outsider]);
  expect(await kindsOf(outsider)).toEqual([]);
});

test('only readers are offered and invited, and an invited group tells those of its members who are', async () => {
  const question = await ask(ann, { space: team.slug });
  const [mixed, strangers] = [await newGroup(site, [bob, outsider]), await newGroup(site, [outsider])];
  const invite = (input) => ann.attempt('PUT question/invitees', { id: question.id, ...input });
  const offered = (member) => ann.call('GET user/info/search', { username: member.username, question_id: question.id });
  expect([await offered(bob), await offered(outsider)]).toMatchObject([[{ id: bob.id }], []]);
  expect(await invite({ invite_user: [bob.username, outsider.username] })).toMatchObject(
    fieldError('invite_user', outsider.username),
  );
  for (const handle of [strangers.handle, 'nobody'])
    expect(await invite({ invite_groups: [handle] })).toMatchObject(fieldError('invite_groups'));

  expect((await invite({ invite_groups: [mixed.handle] })).data.warning).toContain(mixed.handle);
  expect((await invite({ invite_user: [bob.username], invite_groups: [mixed.handle] })).data).toEqual({});
  expect(await recipients()).toEqual([bob]);
  expect(await kindsOf(bob)).toEqual(['invited_you_to_answer', 'invited_your_group']);
  const sidebar = () => ann.call('GET question/sidebar', { id: question.id });
  expect(await sidebar()).toMatchObject({ invited: [{ id: bob.id }], invited_groups: [{ id: mixed.id }] });

  await setMembers(site, team.group, [], [bob]);
  await site.admin.call('DELETE admin/group', mixed);
  expect(await sidebar()).toMatchObject({ invited: [], invited_groups: [] });
});

test('mail says when it is from a restricted space', async () => {
  await wantMail(ann, 'inbox');
  for (const space of [team.slug, undefined]) await answer(bob, await ask(ann, { space }));
  await eventually(async () => expect(await runSql(site, WAITING)).toEqual([]), 60_000);
  const texts = mailbox.mails
    .splice(0)
    .filter(({ to }) => to === ann.email)
    .map(({ text }) => decoded(text).plain);
  expect(texts.map((text) => text.includes(`the restricted space “${team.name}”`)).sort()).toEqual([false, true]);
});

test('following a space tells of its new questions, and muting it leaves it out of the main lists and the mail', async () => {
  await choose(bob, 'follow');
  await wantMail(bob, 'all_new_question_for_following_tags');
  await wantMail(outsider, 'all_new_question');
  const question = await ask(ann, { space: team.slug });
  expect(await recipients()).toEqual([bob]);
  expect(await entries(bob)).toMatchObject([{ kind: 'asked_in_space', object_info: { space: { slug: team.slug } } }]);
  expect(idsOf((await bob.call('GET question/recommend/page', {})).list)).toEqual([question.id]);
  expect((await bob.call('GET space/menu')).list[0].slug).toBe(team.slug);

  const { count } = await bob.call('GET question/page', {});
  await choose(bob, 'mute');
  await wantMail(bob, 'all_new_question');
  await ask(ann, { space: team.slug });
  expect(await recipients()).toEqual([]);
  expect((await bob.call('GET question/page', {})).count).toBe(count - 1);
  expect((await bob.call('GET question/page', { space: team.slug })).count).toBe(2);
  expect(await bob.call('GET space/menu')).toMatchObject({ count: 2, list: [{ slug: 'general' }] });
});

test('losing access takes old notifications out of the inbox and its count, and stops mail that is queued', async () => {
  const question = await ask(ann, { space: team.slug });
  await answer(site.admin, question);
  expect(await recipients()).toEqual([ann]);
  mailbox.refusing = true;
  await answer(bob, question);
  await eventually(() => expect(mailbox.refusals).toBeGreaterThan(0));
  expect(await ann.call('GET notification/status')).toMatchObject({ inbox: 2 });

  await setMembers(site, team.group, [], [ann]);
  expect(await ann.call('GET notification/status')).toMatchObject({ inbox: 0 });
  expect(await ann.call('GET notification/page', { type: 'inbox' })).toEqual({ count: 0, list: [] });
  mailbox.refusing = false;
  await eventually(async () => {
    await site.admin.call('POST admin/jobs/retry');
    expect(await runSql(site, WAITING)).toEqual([]);
  });
  expect(await recipients()).toEqual([]);
});
