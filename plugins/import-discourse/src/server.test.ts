import { gzipSync } from 'node:zlib';
import { conformanceSuite } from '@askloom/sdk/testing';
import { tarball } from '#test/archives';
import { FILES, pgDump, PICTURE, TABLES } from '#test/discourse-site';
import { fileOf, redirectOf } from '#test/converters';
import { newSite, reread } from '#test/sites';
import manifest from '../plugin.json';

let site;
beforeAll(async () => (site = await newSite()));

test('a backup comes in with its threads, passwords, addresses and access', async () => {
  const entries = Object.entries({ 'dump.sql.gz': gzipSync(pgDump(TABLES)), ...FILES });
  const backup = await fileOf('forum.tar.gz', tarball(entries.map(([path, content]) => ({ path, content }))));
  const { code, stdout } = await site.run('import', 'discourse', backup);
  expect(code).toBe(0);
  for (const count of ['2 questions', '2 answers', '1 comments', '4 members', '1 whispers'])
    expect(stdout).toContain(count);
  expect((await site.run('check')).code).toBe(0);

  const [tea, cook] = [
    await site.logIn('tea@example.org', 'askloom-sample'),
    await site.logIn('cook@example.org', 'askloom-sample'),
  ];
  const listedFor = async (client) => (await client.call('GET question/page', { order: 'newest' })).list;
  const [open, ...others] = await listedFor(site.visitor);
  expect([open.title, others, (await listedFor(cook)).length]).toEqual(['How do I descale a kettle?', [], 1]);

  const question = await reread(site.visitor, open);
  const accepted = `/questions/${question.id}/${question.accepted_answer_id}`;
  expect(question.html).toMatch(/kettle:<br ?\/?>\s*it is furred.*<img [^>]*src="[^"]*\/uploads\//s);
  expect(await redirectOf(site, '/t/any-slug/1/2?u=tea')).toBe(accepted);
  for (const old of ['/t/slug-1/1', '/t/1/4', '/p/11', '/viewtopic.php?t=77']) {
    expect(await redirectOf(site, old)).toMatch(`/questions/${question.id}`);
  }
  expect(await redirectOf(site, '/c/kitchen/4/l/latest')).toBe('/spaces/kitchen');
  expect(await redirectOf(site, '/tag/kettle')).toBe('/tags/kettle');
  expect(await redirectOf(site, '/u/Cook/summary')).toBe('/users/cook');
  expect((await fetch(`${site.url}/uploads/short-url/${PICTURE.code}.png`)).headers.get('content-type')).toBe(
    'image/png',
  );

  const restricted = await reread(
    tea,
    (await listedFor(tea)).find(({ id }) => id !== open.id),
  );
  expect(restricted.content).toContain(`See ${site.url}${accepted}`);
  expect((await site.visitor.attempt('GET question/info', { id: restricted.id })).code).toBe(404);
  const attachment = /\((http\S+)\)/.exec(restricted.content)?.[1] ?? '';
  expect([attachment, (await fetch(attachment)).ok]).toEqual([expect.stringContaining('/uploads/'), false]);
  expect(await redirectOf(site, '/t/slug-3/3')).toBeUndefined();
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
