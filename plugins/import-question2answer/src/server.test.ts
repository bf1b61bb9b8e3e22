import path from 'node:path';
import { conformanceSuite } from '@askloom/sdk/testing';
import { redirectOf } from '#test/converters';
import { newSite, reread } from '#test/sites';
import manifest from '../plugin.json';

let site;
beforeAll(async () => (site = await newSite()));

test('a dump comes in with its threads, passwords and addresses, and what was hidden stays so', async () => {
  const dump = path.join(__dirname, '../fixtures/mariadb-dump.sql');
  const { code, stdout } = await site.run(
    'import',
    'question2answer',
    dump,
    '--prefix',
    'ask_',
    '--time-zone',
    'Asia/Tokyo',
  );
  expect(code).toBe(0);
  for (const count of ['5 questions', '4 answers', '1 comments', '3 members', '3 votes'])
    expect(stdout).toContain(count);
  expect((await site.run('check')).code).toBe(0);
  for (const name of ['tea', 'cook']) await site.logIn(`${name}@example.org`, 'askloom-sample');

  const idAt = async (address) => (await redirectOf(site, address))?.split('/')[2];
  const question = await reread(site.visitor, { id: await idAt('/qa/1/how-do-i-descale') });
  expect(question.create_time * 1000).toBe(Date.parse('2020-07-01T03:00Z'));
  expect(question.html).toContain('*not* &lt;b&gt;bold');
  for (const old of ['/1', '/index.php/1/slug', '/?qa=1/slug', '/?qa=1&qa_1=slug', '/index.php?qa=1&qa_1=slug']) {
    expect([old, await idAt(old)]).toEqual([old, question.id]);
  }
  expect(await redirectOf(site, '/1/slug?show=2')).toBe(`/questions/${question.id}/${question.accepted_answer_id}`);
  expect(await redirectOf(site, '/user/The+Cook/answers')).toMatch(/^\/users\/the.?cook$/);
  expect(await redirectOf(site, '/?qa=tag&qa_1=kettle')).toBe('/tags/kettle');
  expect(await redirectOf(site, '/questions/kitchen/hot-drinks')).toBe('/tags/hot-drinks');
  expect((await fetch(`${site.url}/?qa=image&qa_blobid=18446744073709551615`)).headers.get('content-type')).toBe(
    'image/png',
  );

  const { list: answers } = await site.visitor.call('GET answer/page', { question_id: question.id });
  expect(answers.map(({ html }) => html)).toEqual([
    expect.stringMatching(/<strong>vinegar.*<img [^>]*src="[^"]*\/uploads\//s),
    expect.stringContaining(`/questions/${await idAt('/9')}`),
  ]);
  const { list } = await site.visitor.call('GET question/page', { order: 'newest' });
  expect(list.map(({ title }) => title)).not.toContain('A removed question');
  const { list: removed } = await site.admin.call('GET admin/question/page', { status: 'deleted' });
  const { id } = removed.find(({ title }) => title === 'A removed question');
  expect((await site.visitor.attempt('GET answer/page', { question_id: id })).code).toBe(404);
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
