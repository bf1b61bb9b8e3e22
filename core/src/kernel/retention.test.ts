// One site ages from test to test, to three years in the last.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { addMembers, entries } from '#test/moderation';
import { advanceClock, answer, ask, DAY, editOf, HOUR, newSite, OPEN_SITE, runSql, withToken } from '#test/sites';

let site, asker, helper, named, question, reply, unsubscribeCodes;
let age = 0;

const valuesOf = async (query) => (await runSql(site, query)).map((row) => Object.values(row)[0]).sort();
const countOf = async (table) => (await valuesOf(`SELECT count(*) FROM ${table}`))[0];
const untilNoJob = (condition) => eventually(async () => expect(await countOf(`jobs WHERE ${condition}`)).toBe(0));
const untilDelivered = () => untilNoJob("queue IN ('events:inbox', 'events:badges', 'events:achievements')");
const inboxOf = (member) => valuesOf(`SELECT kind FROM notifications WHERE tab = 'inbox' AND user_id = ${member.id}`);
const plantedJobs = () => valuesOf(`SELECT queue FROM jobs WHERE payload = '"planted"'`);
const inData = (name) => path.join(site.dataDir, name);

/** Ages the site, and waits until the run that this makes due has ended. */
async function ageTo(ms) {
  const now = Date.now() + ms;
  advanceClock(site, ms - age);
  age = ms;
  await untilNoJob(`queue = 'retention' AND run_at <= ${now}`);
}

const PLUGIN_QUEUES = ['events:plugin:resting', 'plugin:resting', 'plugin:resting:nightly'];
const SHORT_LIVED = ['login_flows', 'login_tickets', 'challenges'];

/** What would take days of failures, a plugin or a killed command to bring about. */
async function plantLeftovers() {
  const now = Date.now();
  const job = (queue, attempts = 0, runAt = now) => `('${queue}', '"planted"', ${runAt}, 0, ${attempts})`;
  const jobs = [
    job('code-mail', 80),
    job('unknown'),
    job('suspension-end', 0, now + 2000 * DAY),
    ...PLUGIN_QUEUES.map((queue) => job(queue)),
  ];
  for (const statement of [
    `INSERT INTO jobs (queue, payload, run_at, claimed_until, attempts) VALUES ${jobs.join()}, ${job('forget-sessions', 0, now + DAY)}`,
    `INSERT INTO login_flows VALUES ('state', '', '', '', '', NULL, NULL, ${now})`,
    `INSERT INTO login_tickets VALUES ('key', 'scan', '{}', ${now})`,
    `INSERT INTO action_counts VALUES ('search from here', 1, ${now})`,
    // More than two batches, with rows that must stay among them.
    `WITH RECURSIVE series (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 1200)
      INSERT INTO challenges SELECT 'id' || n, '', '', CASE WHEN n % 100 = 0 THEN ${now + DAY} ELSE ${now} END FROM series`,
  ])
    await runSql(site, statement);
  // Its owner seems alive, as when a process id has been used again.
  mkdirSync(inData(`scratch-${site.pid}-0123456789ab`));
  writeFileSync(inData('askloom.db.before-restore'), 'The old site');
}

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  const mailbox = await openMailbox(site);
  [asker, helper, named] = await addMembers(site, 3);
  question = await ask(asker, { content: `A question for @${named.username}` });
  reply = await answer(helper, question);
  await answer(site.admin, question);
  unsubscribeCodes = [await mailbox.nextCode(asker.email), await mailbox.nextCode(asker.email)];
  await asker.call('POST vote/up', { object_id: reply.id });

  await site.visitor.call('POST user/password/reset', { e_mail: named.email });
  await mailbox.next(named.email);
  await withToken(asker, 'read', { name: 'Lasting' });
  await withToken(asker, 'read', { name: 'Expiring', expires_at: Math.round((Date.now() + DAY) / 1000) });
  const { id } = await site.admin.call('POST admin/users/batch', { users: `Late,late@example.org,${ADMIN.password}` });
  await eventually(async () => expect((await site.admin.call('GET admin/users/batch', { id })).status).toBe('done'));

  await untilDelivered();
  for (const member of [asker, named]) await member.call('PUT notification/read/state/all', { type: 'inbox' });
  await helper.call('PUT notification/read/state/all', { type: 'achievement' });
  await plantLeftovers();
});

test('within hours, what has expired goes, batch after batch, and so do the schedules of earlier releases', async () => {
  await ageTo(2 * HOUR);
  expect(await Promise.all(SHORT_LIVED.map(countOf))).toEqual([0, 0, 12]);
  expect(await plantedJobs()).toEqual(['code-mail', ...PLUGIN_QUEUES, 'suspension-end', 'unknown']);
  expect([await countOf('action_counts'), await countOf('account_batches')]).toEqual([1, 1]);
  expect(existsSync(inData(`scratch-${site.pid}-0123456789ab`))).toBe(true);
  expect((await asker.call('GET user/info')).id).toBe(asker.id);
});

test('after a week, logins, counts, batches and scratch folders go, but not what a retried job needs', async () => {
  await ageTo(8 * DAY);
  for (const table of ['sessions', 'action_counts', 'account_batches', 'challenges'])
    expect([table, await countOf(table)]).toEqual([table, 0]);
  expect(existsSync(inData(`scratch-${site.pid}-0123456789ab`))).toBe(false);
  expect(await Promise.all(['codes', 'post_mails', 'api_tokens'].map(countOf))).toEqual([1, 2, 2]);
  expect(await plantedJobs()).toContain('code-mail');
});

test('after a month, expired codes and tokens go, and jobs that cannot run unless they wait for a plugin', async () => {
  await ageTo(32 * DAY);
  expect([await countOf('codes'), await countOf('post_mails')]).toEqual([0, 0]);
  expect(await valuesOf('SELECT name FROM api_tokens')).toEqual(['Lasting']);
  expect(await plantedJobs()).toEqual([...PLUGIN_QUEUES, 'suspension-end']);
  expect(await inboxOf(asker)).toEqual(['answer_the_question', 'answer_the_question']);
});

test('within a year, read notifications go, while unread ones stay and an unsubscribe link still works', async () => {
  await ageTo(360 * DAY);
  expect([await inboxOf(asker), await inboxOf(helper)]).toEqual([[], ['up_voted_answer']]);
  await site.visitor.call('PUT user/notification/unsubscribe', { code: unsubscribeCodes[0] });
});

test('after three years, unread notifications are gone, an unsubscribe link still works, and the site is sound', async () => {
  await ageTo(3 * 365 * DAY);
  expect([await inboxOf(helper), await countOf('unsubscribe_codes')]).toEqual([[], 1]);
  await site.visitor.call('PUT user/notification/unsubscribe', { code: unsubscribeCodes[1] });
  expect(await plantedJobs()).toEqual([...PLUGIN_QUEUES, 'suspension-end']);
  expect(existsSync(inData('askloom.db.before-restore'))).toBe(true);
  expect(await site.run('check')).toMatchObject({ code: 0 });
});

test('an edit and a vote then announce no old mention or achievement again', async () => {
  [asker, helper, named] = await Promise.all([asker, helper, named].map(({ email }) => site.logIn(email)));
  await asker.call('PUT question', editOf(question, { title: 'A better title' }));
  await named.call('POST vote/up', { object_id: reply.id });
  await untilDelivered();
  expect(await entries(named)).toMatchObject([{ is_read: true }]);
  expect(await entries(helper, 'achievement')).toContainEqual(expect.objectContaining({ rank: 20, is_read: true }));
  expect((await helper.call('GET notification/status')).inbox).toBe(1);
});
