import { runAskloom } from '@askloom/sdk/testing';
import { newFolder } from '#test/dumps';
import { newSite } from '#test/sites';

async function threadsOf(site) {
  const { list } = await site.visitor.call('GET question/page', { page_size: 100 });
  return list.map(({ title, description, vote_count: votes, answer_count: answers, operator }) => [
    title,
    description,
    votes,
    answers,
    operator.username,
  ]);
}

test('seeding gives the same varied threads on every site, rendered and searchable when it exits', async () => {
  const [first, second] = [await newSite(), await newSite()];
  for (const site of [first, second])
    expect(await site.run('seed', '--questions', '25')).toMatchObject({ code: 0, stderr: '' });

  const threads = await threadsOf(first);
  expect(threads).toHaveLength(27);
  expect(await threadsOf(second)).toEqual(threads);
  expect(new Set(threads.map(([title]) => title)).size).toBeGreaterThan(24);

  const { list } = await first.visitor.call('GET question/page', { page_size: 100 });
  const bodies = await Promise.all(
    list.map(async ({ id }) => (await first.visitor.call('GET question/info', { id })).html),
  );
  expect(bodies.join()).toMatch(/<pre><code class="language-/);
  expect(bodies.join()).toMatch(/<[ou]l>/);
  const oldest = list.at(-1);
  expect(
    (await first.visitor.call('GET search', { q: `"${oldest.title}"` })).list.map((hit) => hit.object.id),
  ).toContain(oldest.id);
});

test('seeding with spaces deals the threads out, and lets their writers read them', async () => {
  const site = await newSite();
  for (let run = 0; run < 2; run += 1)
    expect(await site.run('seed', '--questions', '6', '--spaces', '2')).toMatchObject({ code: 0, stderr: '' });
  expect(await site.admin.call('GET admin/spaces')).toMatchObject([
    { is_default: true, question_count: 2 + 4 },
    { slug: 'seed-1', is_restricted: true, question_count: 4 },
    { slug: 'seed-2', is_restricted: true, question_count: 4 },
  ]);
  expect(await threadsOf(site)).toHaveLength(6);
  const [{ operator }] = (await site.admin.call('GET question/page', { space: 'seed-2' })).list;
  const { spaces } = await site.admin.call('GET admin/user/access', { user_id: operator.id });
  expect(spaces.map(({ space }) => space.slug)).toContain('seed-2');
  expect(await site.run('check')).toMatchObject({ code: 0 });
});

test('seeding needs an installed site', async () => {
  expect(await runAskloom(['seed', '--questions', '1', '--data', await newFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no site'),
  });
});
