import { parseId } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { flag } from '#test/moderation';
import { answer, ask, comment, DAY, HOUR, newSite, OPEN_SITE, runSql, testOnSqlite } from '#test/sites';
import { serve } from '#test/web-server';

let site;

beforeAll(async () => (site = await newSite(OPEN_SITE)));

const dashboard = async (site, input = {}) => (await site.admin.call('GET admin/dashboard', input)).info;

test('the figures count what is on show, by day in the site’s zone, and are kept until asked for again', async () => {
  expect(await dashboard(site)).toMatchObject({
    question_count: 2,
    answer_count: 2,
    user_count: 1,
    first_answer_seconds: null,
    smtp: 'not_configured',
    https: false,
  });

  const member = await site.addMember();
  const [slow, quick, open, gone] = [await ask(member), await ask(member), await ask(member), await ask(member)];
  for (const question of [slow, quick]) await answer(site.admin, question);
  await member.call('DELETE question', { id: gone.id });
  await comment(member, open);
  await site.admin.call('POST vote/up', { object_id: open.id });
  await flag(site, member, open);
  expect(await dashboard(site)).toMatchObject({ question_count: 2, report_count: 1 });

  // Late in the evening in UTC, which is the next day in Tokyo.
  const evening = (Math.floor(Date.now() / DAY) - 5) * DAY + 20 * HOUR;
  for (const [{ id }, wait] of [
    [slow, 3 * HOUR],
    [quick, HOUR],
  ]) {
    await runSql(site, `UPDATE questions SET created_at = ${evening} WHERE id = ${parseId(id).id}`);
    await runSql(site, `UPDATE answers SET created_at = ${evening + wait} WHERE question_id = ${parseId(id).id}`);
  }
  await site.admin.call('PUT admin/siteinfo/interface', { time_zone: 'Asia/Tokyo' });
  const info = await dashboard(site, { fresh: true });
  expect(info).toMatchObject({
    question_count: 5,
    answered_count: 4,
    answer_count: 4,
    comment_count: 1,
    vote_count: 1,
    user_count: 2,
    first_answer_seconds: 7200,
  });
  expect([info.days.length, info.days.at(-1).members]).toEqual([30, 2]);
  expect(info.days).toContainEqual({
    date: new Date(evening + DAY).toISOString().slice(0, 10),
    questions: 2,
    answers: 2,
    members: 0,
  });
  expect([info.database_version, info.database_size]).toEqual([
    expect.stringMatching(site.database.url ? /^PostgreSQL \d/ : /^SQLite 3/),
    expect.stringMatching(/^\d+\.\d [KM]B$/),
  ]);
});

test('an import’s scores count as votes, though they name no voter', async () => {
  const { vote_count: before } = await dashboard(site, { fresh: true });
  for (const score of [7, -2])
    await runSql(site, `UPDATE posts SET base_score = ${score} WHERE id = ${parseId((await ask(site.admin)).id).id}`);
  expect((await dashboard(site, { fresh: true })).vote_count).toBe(before + 9);
});

test('a job that keeps failing is reported with its error, and can be run again', async () => {
  const mailbox = await openMailbox(site);
  mailbox.refusing = true;
  await site.visitor.call('POST user/password/reset', { e_mail: ADMIN.email });
  await eventually(async () =>
    expect(
      await runSql(site, 'UPDATE jobs SET attempts = 80 WHERE attempts > 0 AND claimed_until = 0 RETURNING id'),
    ).toHaveLength(1),
  );
  expect((await dashboard(site)).stuck_jobs).toMatchObject([{ count: 1, error: expect.stringContaining('Try later') }]);

  mailbox.refusing = false;
  await site.admin.call('POST admin/jobs/retry');
  await mailbox.next(ADMIN.email);
  expect((await dashboard(site)).stuck_jobs).toEqual([]);
});

testOnSqlite('a release feed is read only while the setting is on', async () => {
  const feed = await serve({ '/': '{"tag_name":"v99.1.0"}' });
  const site = await newSite({ env: { RELEASE_FEED: feed.url } });
  expect(await dashboard(site)).toMatchObject({ is_outdated: true, version_info: { remote_version: '99.1.0' } });
  expect((await site.visitor.call('GET siteinfo')).general.check_update).toBe(true);
  await site.admin.call('PUT admin/siteinfo/general', { check_update: false });
  expect([(await dashboard(site, { fresh: true })).is_outdated, feed.requests.length]).toEqual([false, 1]);
});
