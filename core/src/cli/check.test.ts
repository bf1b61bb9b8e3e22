import { rm } from 'node:fs/promises';
import sharp from 'sharp';
import { answer, ask, comment, newSite, OPEN_SITE, reread, runSql, searchIds, untilFound } from '#test/sites';
import { canRead, newTeam } from '#test/spaces';

let site;

beforeAll(async () => (site = await newSite(OPEN_SITE)));

test('check names each counter that is wrong and each post that the index lacks, and --repair mends them', async () => {
  const member = await site.addMember();
  const question = await ask(member, { title: 'About aardvarks' });
  const reply = await answer(site.admin, question);
  await comment(member, reply);
  await member.call('POST vote/up', { object_id: reply.id });
  await untilFound(member, 'aardvarks', question);
  const before = await reread(member, question);

  const damage = {
    questions: [
      'score',
      'follow_count',
      'bookmark_count',
      'answer_count',
      'answer_score',
      'accepted_answer_id',
      'last_answer_id',
      'answered_at',
    ],
    answers: ['score'],
    comments: ['score'],
    tags: ['question_count', 'follow_count'],
    reputations: ['total'],
  };
  for (const [table, columns] of Object.entries(damage)) {
    await runSql(
      site,
      `UPDATE ${table} SET ${columns.map((column, index) => `${column} = ${770 + index}`).join(', ')}`,
    );
  }
  await runSql(site, `DELETE FROM plugin_search_database_entries WHERE id > 3`);

  const found = await site.run('check');
  expect(found).toMatchObject({ code: 1, stderr: expect.stringContaining('--repair') });
  for (const [table, columns] of Object.entries(damage)) {
    for (const column of columns) expect(found.stdout).toContain(`Found: ${table}.${column} differs`);
  }
  expect(found.stdout).toContain('Found: the search index lacks posts');

  expect(await site.run('check', '--repair')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Repaired: the search index'),
  });
  expect(await site.run('check')).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Found') });
  expect(await reread(member, question)).toEqual(before);
  expect(await searchIds(member, 'aardvarks')).toEqual([question.id]);
});

test('check finds what spaces lack, and a question whose space is lost stays for admins alone', async () => {
  const member = await site.addMember();
  const [kept, lost] = [await newTeam(site, member), await newTeam(site, member)];
  await ask(member, { space: kept.slug, tags: ['kept'] });
  const question = await ask(member, { space: lost.slug });
  await runSql(site, `DELETE FROM spaces WHERE id = ${lost.id}`);
  await runSql(site, `DELETE FROM question_totals WHERE id = ${kept.id}`);
  await runSql(site, `DELETE FROM tag_spaces WHERE space_id = ${kept.id}`);

  const { stdout } = await site.run('check');
  for (const what of ['spaces that hold questions', 'spaces lack their totals', 'tags are unknown in spaces'])
    expect(stdout).toContain(`Found: ${what}`);
  expect(await site.run('check', '--repair')).toMatchObject({ code: 0 });
  expect(await site.run('check')).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Found') });
  expect(await member.call('GET space', { slug: kept.slug })).toMatchObject({ question_count: 1 });
  expect(await member.call('GET tag', { name: 'kept' })).toMatchObject({ question_count: 1 });
  expect([await canRead(member, question), await canRead(site.admin, question)]).toEqual([false, true]);
});

test('a lost upload is named, and cannot be repaired', async () => {
  const image = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const stored = (await site.admin.upload('POST file', image, { source: 'post' })).data.slice(site.url.length);
  await rm(site.dataDir + stored);
  expect(await site.run('check', '--repair')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(stored.replace('/uploads/', '')),
  });
});
