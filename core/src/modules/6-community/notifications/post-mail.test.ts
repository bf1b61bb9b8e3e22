import { keyOf } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { addMembers, entries } from '#test/moderation';
import { advanceClock, answer, ask, comment, DAY, HOUR, newSite, OPEN_SITE, runSql, setSynonyms } from '#test/sites';

let site;
let mailbox;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  mailbox = await openMailbox(site);
});

const ALL = 'all_new_question';
const TAGGED = 'all_new_question_for_following_tags';

const switchMail = (member, enable, ...kinds) =>
  member.call(
    'PUT user/notification/config',
    Object.fromEntries(kinds.map((kind) => [kind, { key: 'email', enable }])),
  );

async function follower(tag, ...kinds) {
  const member = await site.addMember();
  await switchMail(member, true, ...kinds);
  await member.call('PUT follow/tags', { slug_name_list: [tag] });
  return member;
}

/** Takes the addresses of all the mail that the site has left to send. */
async function recipients() {
  await eventually(
    async () =>
      expect(await runSql(site, "SELECT queue FROM jobs WHERE queue LIKE '%-mail' OR queue LIKE 'events:%'")).toEqual(
        [],
      ),
    60_000,
  );
  return mailbox.mails
    .splice(0)
    .map(({ to }) => to)
    .sort();
}

test('a reply to a comment on one’s own post is one mail, whose link opens that comment', async () => {
  const [owner, other] = await addMembers(site, 2);
  const question = await ask(site.admin);
  await switchMail(site.admin, false, 'inbox');
  const reply = await answer(owner, question);
  const posted = await comment(other, reply, 'In reply to you.', {
    reply_comment_id: (await comment(owner, reply)).comment_id,
  });
  const { text } = await mailbox.next(owner.email);
  expect(text).toContain(`/${reply.id}?commentId=${posted.comment_id}`);
  expect(text).toMatch(/replied to your comment.*text\/html.*<!doctype html>/s);
  expect(await recipients()).toEqual([]);
});

test('a comment is mailed to the post’s author, and a mention or a vote to nobody', async () => {
  const [owner, named] = await addMembers(site, 2);
  const question = await ask(owner);
  await comment(site.admin, question, `Ask @${named.username}`);
  await named.call('POST vote/up', { object_id: question.id });
  expect(await recipients()).toEqual([owner.email]);
});

test('a comment that mentions the post’s author is one entry and one mail', async () => {
  const owner = await site.addMember();
  await comment(site.admin, await ask(owner), `@${owner.username} which version?`);
  expect([await recipients(), await entries(owner)]).toMatchObject([[owner.email], [{ kind: 'mention_you' }]]);
});

test('a question in a followed tag, or in its synonym, is mailed once to each follower who can take part', async () => {
  await ask(site.admin, { tags: ['kilns'] });
  await setSynonyms(site.admin, 'kilns', ['ovens']);
  await recipients();
  const [keen, both, suspended, author] = [
    await follower('kilns', TAGGED),
    await follower('kilns', TAGGED, ALL),
    await follower('kilns', TAGGED),
    await follower('kilns', TAGGED),
  ];
  await follower('kilns');
  await ask(site.admin, { tags: ['wheels'] });
  await recipients();
  await follower('wheels', TAGGED);
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });

  await ask(author, { tags: ['ovens', 'kilns'] });
  expect(await recipients()).toEqual([keen.email, both.email].sort());
  await ask(author, { tags: ['ovens'] });
  await site.visitor.call('PUT user/notification/unsubscribe', { code: await mailbox.nextCode(both.email) });
  expect(await both.call('GET user/notification/config')).toMatchObject({
    inbox: { enable: true },
    [ALL]: { enable: false },
    [TAGGED]: { enable: false },
  });
  expect(await recipients()).toEqual([keen.email]);
});

test('whoever followed a tag that has become a synonym is mailed about a question in the main tag', async () => {
  await ask(site.admin, { tags: ['js', 'javascript'] });
  await recipients();
  const keen = await follower('js', TAGGED);
  await setSynonyms(site.admin, 'javascript', ['js']);
  await ask(site.admin, { tags: ['javascript'] });
  expect(await recipients()).toEqual([keen.email]);
});

test('events and mail jobs that run again tell nobody twice, and a refused mail is still sent', async () => {
  const [asker, reader] = [await site.addMember(), await follower('none', ALL)];
  await runSql(site, 'CREATE TABLE jobs_seen (queue TEXT, payload TEXT)');
  const copy = 'INSERT INTO jobs_seen VALUES (NEW.queue, NEW.payload);';
  if (site.database.url)
    await runSql(site, `CREATE FUNCTION see() RETURNS trigger AS 'BEGIN ${copy} RETURN NEW; END' LANGUAGE plpgsql`);
  await runSql(
    site,
    `CREATE TRIGGER see AFTER INSERT ON jobs FOR EACH ROW ${site.database.url ? 'EXECUTE FUNCTION see()' : `BEGIN ${copy} END`}`,
  );

  mailbox.refusing = true;
  await answer(site.admin, await ask(asker));
  await eventually(() => expect(mailbox.refusals).toBeGreaterThan(1));
  mailbox.refusing = false;
  expect(await recipients()).toEqual([asker.email, reader.email].sort());

  await runSql(site, `DROP TRIGGER see ${site.database.url ? 'ON jobs' : ''}`);
  await runSql(
    site,
    'INSERT INTO jobs (queue, payload, run_at, claimed_until) SELECT queue, payload, 0, 0 FROM jobs_seen',
  );
  expect([await recipients(), (await entries(asker)).length]).toEqual([[], 1]);
  await switchMail(reader, false, ALL);
});

test('a question reaches more followers than one batch holds, although the mail server refuses at first', async () => {
  const { tag_id: tagId } = (await ask(site.admin, { tags: ['crowd'] })).tags[0];
  await recipients();
  const crowd = "FROM users WHERE username LIKE 'fan%'";
  await runSql(
    site,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
    INSERT INTO users (username, display_name, display_name_key, email, role, status, verified, created_at, status_changed_at)
    SELECT 'fan' || i, 'fan', 'fan', 'fan' || i || '@example.org', 'user', 'normal', true, 0, 0 FROM n`,
  );
  await runSql(site, `INSERT INTO follows SELECT id, 'tag', ${keyOf('tag', tagId)}, 0 ${crowd}`);
  await runSql(site, `INSERT INTO mail_choices (user_id, kind, wanted) SELECT id, '${TAGGED}', 1 ${crowd}`);

  mailbox.refusing = true;
  await ask(site.admin, { tags: ['crowd'] });
  mailbox.refusing = false;
  const reached = await recipients();
  expect([reached.length, new Set(reached).size]).toEqual([60, 60]);
});

test('mail about all new questions stops at 50 in a week, which followed tags do not count towards', async () => {
  await ask(site.admin, { tags: ['glazes'] });
  await recipients();
  const reader = await follower('glazes', ALL, TAGGED);
  await ask(site.admin, { tags: ['glazes'] });
  for (let count = 0; count < 52; count += 1) await ask(site.admin);
  await ask(site.admin, { tags: ['glazes'] });
  expect(await recipients()).toEqual(Array(52).fill(reader.email));

  advanceClock(site, 7 * DAY + HOUR);
  await ask(await site.logIn(ADMIN.email));
  expect(await recipients()).toEqual([reader.email]);
}, 180_000);
