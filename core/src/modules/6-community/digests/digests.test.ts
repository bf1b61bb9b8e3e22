import { eventually } from '@askloom/sdk/testing';
import { decoded, openMailbox } from '#test/mailbox';
import { decideOn, WORD_REVIEWER } from '#test/moderation';
import {
  advanceClock,
  answer,
  ask,
  DAY,
  HOUR,
  MINUTE,
  newSite,
  OPEN_SITE,
  runSql,
  setSynonyms,
  switchPlugin,
} from '#test/sites';
import { EVERYONE, newSpace, newTeam, setMembers } from '#test/spaces';
import { nextDueAt } from './schedule';

const ZONE = 'Asia/Kolkata';
const FOLLOWED = 'all_new_question_for_following_tags';

let site, mailbox;
let ahead = 0;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  mailbox = await openMailbox(site);
  await site.admin.call('PUT admin/siteinfo/interface', { language: 'en_US', time_zone: ZONE });
});

// Each test has readers of its own.
afterEach(() => runSql(site, 'DELETE FROM mail_choices'));

/** Takes all the mail that is due, by its address. */
async function mailAfter(ms = 0) {
  advanceClock(site, ms);
  ahead += ms;
  // A login lasts a week from its last use.
  await site.admin.call('GET user/info');
  const due = `SELECT queue FROM jobs WHERE queue LIKE 'events:%' OR (queue LIKE '%-mail' AND attempts = 0)
    OR (queue IN ('digests-due', 'digest-mail') AND run_at <= ${Date.now() + ahead})`;
  await eventually(async () => expect(await runSql(site, due)).toEqual([]), 30_000);
  return mailbox.mails.splice(0).map(({ to, text }) => ({ to, text, ...decoded(text) }));
}

/** To the next morning, and a little past it. A post of the last minute would wait for the digest after. */
const untilMorning = (frequency = 'daily') =>
  nextDueAt(frequency, Date.now() + ahead, ZONE) + 5 * MINUTE - (Date.now() + ahead);
const nextMorning = (frequency?) => mailAfter(untilMorning(frequency));

const choose = (member, frequency) => member.call('PUT user/notification/digest', { frequency });

async function reader(tag, frequency = 'daily') {
  const member = await site.addMember();
  await member.call('PUT follow/tags', { slug_name_list: [tag] });
  await choose(member, frequency);
  return member;
}

/** The titles in a digest, under its headings. */
const outlineOf = ({ plain }) =>
  Object.fromEntries(
    plain
      .split(/^== /m)
      .slice(1)
      .map((part) => [part.split(' ==')[0], [...part.matchAll(/^\* (.*)$/gm)].map(([, title]) => title)]),
  );

const titlesOf = (...questions) => questions.map(({ title }) => title);

const NEW = 'New in what you follow';
const ANSWERS = 'New answers to questions that you follow';
const UNANSWERED = 'Can you answer these?';

test('without a mail server nothing is lost, and the first digest comes once there is one', async () => {
  await nextMorning();
  await ask(site.admin, { tags: ['clay'] }).then((first) => answer(site.admin, first));
  await reader('clay');
  const smtp = await site.admin.call('GET admin/setting/smtp');
  await site.admin.call('PUT admin/setting/smtp', { smtp_host: '' });
  const question = await ask(site.admin, { tags: ['clay'] });
  expect(await mailAfter(2 * DAY)).toEqual([]);
  await site.admin.call('PUT admin/setting/smtp', smtp);
  expect((await mailAfter(15 * MINUTE)).map(outlineOf)).toEqual([{ [NEW]: titlesOf(question) }]);
});

test('a digest takes the place of single mails, and has what is new in followed tags, spaces and questions', async () => {
  await nextMorning();
  const watched = await ask(site.admin, { tags: ['kilns'] });
  await setSynonyms(site.admin, 'kilns', ['ovens']);
  const [liked, muted] = [await newSpace(site, [[EVERYONE, 'ask']]), await newSpace(site, [[EVERYONE, 'ask']])];
  const member = await reader('kilns');
  await member.call('PUT space/choice', { slug: liked.slug, choice: 'follow' });
  await member.call('PUT space/choice', { slug: muted.slug, choice: 'mute' });
  await member.call('POST follow', { object_id: watched.id });

  const tagged = await ask(site.admin, { tags: ['ovens'], title: 'Is <b>cone 6</b> hot enough?' });
  const article = await ask(site.admin, { space: liked.slug, is_article: true });
  await answer(site.admin, watched, 'Let it cool overnight.');
  await answer(member, watched);
  await ask(site.admin, { tags: ['kilns'], space: muted.slug });
  await ask(site.admin, { tags: ['wheels'] });
  await ask(member, { tags: ['kilns'] });
  await site.admin.call('DELETE question', { id: (await ask(site.admin, { tags: ['kilns'] })).id });
  const toMember = (mails) => mails.filter(({ to }) => to === member.email);
  expect(toMember(await mailAfter(untilMorning() - HOUR))).toEqual([]);

  const mails = await nextMorning();
  expect(mails.map(outlineOf)).toEqual([{ [NEW]: titlesOf(article, tagged), [ANSWERS]: titlesOf(watched) }]);
  expect(mails[0].plain).toContain('Let it cool overnight.');
  expect(mails[0].html).toContain('Is &lt;b&gt;cone 6&lt;/b&gt; hot enough?');

  // What is still unanswered comes up once more, which an article never is. After that there is nothing to say.
  expect((await nextMorning()).map(outlineOf)).toEqual([{ [UNANSWERED]: titlesOf(tagged) }]);
  expect(await nextMorning()).toEqual([]);
});

test('unanswered questions are those that the reader could answer, in tags they have answered in, five at a time', async () => {
  const member = await site.addMember();
  await answer(member, await ask(site.admin, { tags: ['glazes'] }));
  const open = [];
  for (let count = 0; count < 6; count += 1) open.unshift(await ask(site.admin, { tags: ['glazes'] }));
  await ask(site.admin, { tags: ['glazes'], space: (await newSpace(site, [[EVERYONE, 'read']])).slug });
  await ask(member, { tags: ['glazes'] });
  await site.admin.call('PUT question/status', {
    id: (await ask(site.admin, { tags: ['glazes'] })).id,
    close_type: 59,
    close_msg: 'Too broad.',
  });
  await mailAfter();
  await choose(member, 'daily');

  expect((await nextMorning()).map(outlineOf)).toEqual([{ [UNANSWERED]: titlesOf(...open.slice(0, 5)) }]);
  expect((await nextMorning()).map(outlineOf)).toEqual([{ [UNANSWERED]: titlesOf(open[5]) }]);
});

test('each try builds the digest with the access and the language of that moment, and one mail arrives', async () => {
  await ask(site.admin, { tags: ['pay'] }).then((first) => answer(site.admin, first));
  const [stays, leaves, suspended] = [await reader('pay'), await reader('pay'), await reader('pay')];
  const team = await newTeam(site, stays, leaves, suspended);
  const open = await ask(site.admin, { tags: ['pay'] });
  const secret = await ask(site.admin, { tags: ['pay'], space: team.slug });

  mailbox.refusing = true;
  await nextMorning();
  expect(mailbox.refusals).toBe(3);
  mailbox.refusing = false;
  await setMembers(site, team.group, [], [leaves]);
  await leaves.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'system' });
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });

  // By then the next day's jobs are due as well.
  const mails = await nextMorning();
  expect(mails.map(({ to }) => to).sort()).toEqual([stays.email, leaves.email].sort());
  const [inside, outside] = [stays, leaves].map(({ email }) => mails.find(({ to }) => to === email));
  expect(outlineOf(inside)).toEqual({ [NEW]: titlesOf(secret, open) });
  expect(inside.plain).toMatch(new RegExp(`Do not forward it.*${team.name} \\(restricted\\)`, 's'));
  expect(outlineOf(outside)).toEqual({ 你关注的新内容: titlesOf(open) });
  expect(outside.plain + outside.html).not.toContain(team.name);
});

test('a question that is approved after a digest has gone is in the next, and the rest of a long list is counted', async () => {
  await site.addPlugin(WORD_REVIEWER);
  const asker = await site.addMember();
  const member = await reader('none');
  await member.call('PUT user/notification/config', { all_new_question: { key: 'email', enable: true } });
  const held = await ask(asker, { content: 'Please HOLD this one.' });
  for (let count = 0; count < 12; count += 1) await ask(site.admin);
  const [first] = await nextMorning();
  expect([outlineOf(first)['New across the site'].length, first.plain]).toEqual([
    10,
    expect.stringContaining('And 2 more'),
  ]);
  expect(first.plain).not.toContain(held.title);

  await decideOn(site.admin, held, 'approve');
  await switchPlugin(site, 'word-reviewer', false);
  expect((await nextMorning()).map(outlineOf)).toEqual([{ 'New across the site': titlesOf(held) }]);
});

test('changing back and forth loses and repeats nothing, and an older client leaves the choice alone', async () => {
  await mailAfter(Math.round(untilMorning('weekly') / 2));
  await nextMorning('weekly');
  await ask(site.admin, { tags: ['slip'], is_article: true });
  const member = await reader('slip');
  const before = await ask(site.admin, { tags: ['slip'] });
  await mailAfter();
  await choose(member, 'each');
  const single = await ask(site.admin, { tags: ['slip'], is_article: true });
  expect(await mailAfter()).toMatchObject([{ subject: expect.stringContaining(single.title) }]);
  await choose(member, 'weekly');
  await member.call('PUT user/notification/config', await member.call('GET user/notification/config'));

  expect(await mailAfter(6 * DAY)).toEqual([]);
  const mails = await nextMorning();
  expect(mails.map(outlineOf)).toEqual([{ [NEW]: titlesOf(before) }]);
  expect(mails[0].subject).toContain('Weekly digest');
});

test('one click stops the digest, and brings no single mail back', async () => {
  await ask(site.admin, { tags: ['raku'] });
  const member = await reader('raku');
  const [{ text }] = await nextMorning();
  expect(text).toContain('List-Unsubscribe-Post: List-Unsubscribe=One-Click');
  const [, link] = /List-Unsubscribe:\s+<(\S+)>/.exec(text);
  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await fetch(link, { method: 'POST', body })).status).toBe(200);

  await ask(site.admin, { tags: ['raku'] });
  expect([...(await mailAfter()), ...(await nextMorning())]).toEqual([]);
  expect(await member.call('GET user/notification/config')).toMatchObject({
    inbox: { enable: true },
    [FOLLOWED]: { enable: false },
  });
});

test('more members than a batch holds are gone through, the unverified get nothing, and a job that runs again sends nothing', async () => {
  const crowd = "FROM users WHERE username LIKE 'fan%'";
  await runSql(
    site,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
    INSERT INTO users (username, display_name, display_name_key, email, role, status, verified, created_at, status_changed_at)
    SELECT 'fan' || i, 'fan', 'fan', 'fan' || i || '@example.org', 'user', 'normal', i % 40 = 0, 0, 0 FROM n`,
  );
  await runSql(site, `INSERT INTO mail_choices (user_id, kind, wanted) SELECT id, 'all_new_question', 1 ${crowd}`);
  await runSql(site, `INSERT INTO digests SELECT id, 'daily', 0, 0, 0, '[]' ${crowd}`);
  const job = `'{"userId":' || id || ',"queuedAt":${Date.now() + ahead}}'`;
  const verified = ['fan120@example.org', 'fan40@example.org', 'fan80@example.org'];
  expect((await mailAfter(15 * MINUTE)).map(({ to }) => to).sort()).toEqual(verified);

  await ask(site.admin);
  await runSql(
    site,
    `INSERT INTO jobs (queue, payload, run_at, claimed_until) SELECT 'digest-mail', ${job}, ${Date.now() + ahead + 10 * MINUTE}, 0 ${crowd} AND verified`,
  );
  expect(await mailAfter(10 * MINUTE)).toEqual([]);
});
