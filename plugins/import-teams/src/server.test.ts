import path from 'node:path';
import { ADMIN, conformanceSuite } from '@askloom/sdk/testing';
import AdmZip from 'adm-zip';
import { newFolder } from '#test/dumps';
import { openMailbox } from '#test/mailbox';
import { newSite, reread } from '#test/sites';
import manifest from '../plugin.json';

let site;
beforeAll(async () => (site = await newSite()));

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));

test('an export comes in private, with its threads, images, links and people', async () => {
  const [zip, file] = [new AdmZip(), `${await newFolder()}/acme.zip`];
  zip.addLocalFolder(path.join(__dirname, '../fixtures/export'));
  zip.writeZip(file);
  const { code, stdout } = await site.run('import', 'teams', file);
  expect(code).toBe(0);
  for (const count of ['4 members', '2 questions', '2 articles', '2 answers', '2 comments', '3 votes'])
    expect(stdout).toContain(count);

  const mailbox = await openMailbox(site);
  await site.visitor.call('POST user/password/reset', { e_mail: 'bob@example.org' });
  const reset = { code: await mailbox.nextCode('bob@example.org'), pass: ADMIN.password };
  await site.visitor.call('POST user/password/replacement', reset);
  const bob = await site.logIn('bob@example.org');
  expect(await bob.call('GET user/info')).toMatchObject({ display_name: 'Bob Ray', rank: 36 });

  const redirectOf = async (old) => (await fetch(site.url + old, { redirect: 'manual' })).headers.get('location');
  const [id, articleId] = (await Promise.all(['/c/acme/questions/10/why', '/articles/20'].map(redirectOf))).map(
    (address) => address.split('/')[2],
  );
  expect((await site.visitor.attempt('GET question/info', { id })).code).toBe(401);
  const question = await reread(bob, { id });
  expect(question).toMatchObject({ vote_count: 2, vote_status: 'vote_up', answer_count: 1, collected: true });
  expect(question.html).toMatch(/<img [^>]*src="[^"]*\/uploads\/post\//);
  for (const old of ['/questions/10/why/12', '/c/acme/a/12/2'])
    expect(await redirectOf(old)).toBe(`/questions/${id}/${question.accepted_answer_id}`);

  const { info: answer } = await bob.call('GET answer/info', { id: question.accepted_answer_id });
  expect(answer.content.match(/http[^\s)]+/g)).toEqual([
    `${site.url}/questions/${articleId}`,
    'https://stackoverflowteams.com/c/acme/questions/10',
    'https://stackoverflow.com/questions/10/a-public-one.',
  ]);
  expect(await reread(bob, { id: articleId })).toMatchObject({
    is_article: true,
    user_info: { is_bot: true },
    content: expect.stringMatching(/\/users\/bob-ray\).*\/tags\/c%23\)/),
  });
  expect((await site.run('check')).code).toBe(0);
});
