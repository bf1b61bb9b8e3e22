import { mkdir, writeFile } from 'node:fs/promises';
import { openMailbox } from '#test/mailbox';
import { answer, ask, fieldError, newSite, runSql, testOnSqlite } from '#test/sites';
import { digest } from '../../../kernel/secrets';

let site;
let mailbox;
/** A site that verifies the mail server's certificate. */
let strict;

beforeAll(async () => {
  site = await newSite({ env: { SKIP_SMTP_TLS_VERIFY: '1' } });
  const german = { label: 'Deutsch', server: { mail: { answered: { body: '{{name}} hat geantwortet.' } } }, shell: {} };
  await mkdir(`${site.dataDir}/languages`);
  await writeFile(`${site.dataDir}/languages/de_DE.json`, JSON.stringify(german));
  await site.restart();
  mailbox = await openMailbox(site);
});

const wantsMail = async (member) => (await member.call('GET user/notification/config')).inbox.enable;

test('an answer is mailed to the asker in their language, as text and a whole HTML document in which text stays text', async () => {
  const asker = await site.addMember();
  await asker.call('PUT user/interface', { language: 'de_DE', color_scheme: 'default' });
  const question = await ask(asker, { title: 'Is <img src=x> a tag?' });
  const posted = await answer(site.admin, question, 'It is `<b>`.');

  const { text } = await mailbox.next(asker.email);
  const [, plain, html] = text.split(/Content-Type: text\/(?:plain|html)/);
  expect(plain).toContain('admin hat geantwortet.');
  expect(plain).toContain(`${site.url}/questions/${question.id}/${question.url_title}/${posted.id}`);
  expect(html).toMatch(/<!doctype html><html lang="de-DE">.*Is &lt;img src=x&gt; a tag.*It is &lt;b&gt;\..*<\/html>/s);
});

test('one click in a mail program unsubscribes, and so does a second; opening the link does not', async () => {
  const invited = await site.addMember();
  await site.admin.call('PUT question/invite', { id: (await ask(site.admin)).id, invite_user: [invited.username] });
  const { text } = await mailbox.next(invited.email);
  expect(text).toContain('List-Unsubscribe-Post: List-Unsubscribe=One-Click');
  const [, link] = /List-Unsubscribe:\s+<(.*?)>/.exec(text);
  const click = async () =>
    (await fetch(link, { method: 'POST', body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }) })).status;

  expect([(await fetch(link)).status, await wantsMail(invited)]).toEqual([200, true]);
  expect([await click(), await wantsMail(invited), await click()]).toEqual([200, false, 200]);
  expect((await site.visitor.attempt('PUT user/notification/unsubscribe', { code: 'made-up' })).code).toBe(403);
});

test('a member’s mails share one unsubscribe code, and one from when each had its own still works', async () => {
  const asker = await site.addMember();
  for (let count = 0; count < 2; count += 1) await answer(site.admin, await ask(asker));
  expect(await mailbox.nextCode(asker.email)).toBe(await mailbox.nextCode(asker.email));

  await runSql(
    site,
    `INSERT INTO unsubscribe_codes (secret_hash, user_id, kind) VALUES ('${digest('old')}', ${asker.id}, 'inbox')`,
  );
  await site.visitor.call('PUT user/notification/unsubscribe', { code: 'old' });
  expect(await wantsMail(asker)).toBe(false);
});

test('nobody is mailed who has switched it off, is suspended, or answered themselves', async () => {
  const [unwilling, suspended, own, last] = await Promise.all([1, 2, 3, 4].map(() => site.addMember()));
  const questions = [await ask(unwilling), await ask(suspended), await ask(own), await ask(last)];
  await unwilling.call('PUT user/notification/config', { inbox: { key: 'email', enable: false } });
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });
  for (const question of questions) await answer(question.user_info.id === own.id ? own : site.admin, question);

  await mailbox.next(last.email);
  expect(mailbox.mails).toEqual([]);
});

testOnSqlite.each(['SSL', 'TLS'])(
  'mail goes out encrypted with %s, and not to a certificate that is not trusted',
  async (encryption) => {
    const test = { test_email_recipient: 'owner@example.org' };
    const secured = await openMailbox(site, encryption);
    await site.admin.call('PUT admin/setting/smtp', test);
    expect(await secured.next('owner@example.org')).toMatchObject({ secure: true });

    strict ??= await newSite();
    await openMailbox(strict, encryption);
    expect(await strict.admin.attempt('PUT admin/setting/smtp', test)).toMatchObject(
      fieldError('test_email_recipient', 'certificate'),
    );
  },
);
