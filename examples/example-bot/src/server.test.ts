// SQLite only: the plugin has no SQL, and the services that it uses are tested on both databases.
import { eventually } from '@askloom/sdk/testing';
import { entries } from '#test/moderation';
import { advanceClock, answer, ask, HOUR, newSite, runSql } from '#test/sites';

test('it comments once on a question that is left unanswered, tells staff, and leaves the others alone', async () => {
  const site = await newSite();
  await site.addPlugin('dist/examples/example-bot.tgz', { minutes: 60 });
  const member = await site.addMember();
  const [waiting, answered, closed, deleted] = [
    await ask(member),
    await ask(member),
    await ask(member),
    await ask(member),
  ];
  await answer(site.admin, answered);
  await site.admin.call('PUT question/status', { id: closed.id, close_type: 59, close_msg: 'Off topic' });
  await member.call('DELETE question', { id: deleted.id });

  const untilJobs = (count) =>
    eventually(async () =>
      expect(await runSql(site, "SELECT id FROM jobs WHERE queue = 'plugin:example-bot'")).toHaveLength(count),
    );
  const commentsOn = async ({ id }) => (await member.call('GET comment/page', { object_id: id })).list;
  await untilJobs(4);
  expect(await commentsOn(waiting)).toEqual([]);

  // As if each job were delivered again, an hour later.
  await runSql(
    site,
    `INSERT INTO jobs (queue, payload, run_at, claimed_until)
    SELECT queue, payload, run_at + ${HOUR}, 0 FROM jobs WHERE queue = 'plugin:example-bot'`,
  );
  for (const left of [4, 0]) {
    await advanceClock(site, HOUR);
    await untilJobs(left);
  }

  expect(await commentsOn(waiting)).toMatchObject([
    { user_display_name: 'Reminder bot', original_text: expect.stringContaining('Nobody has answered') },
  ]);
  expect([await commentsOn(answered), await commentsOn(closed)]).toEqual([[], []]);
  expect((await entries(site.admin)).filter(({ notice }) => notice)).toMatchObject([
    { notice: { message: 'This question is still waiting for an answer.' }, object_info: { title: waiting.title } },
  ]);
});
