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

test('seeding needs an installed site', async () => {
  expect(await runAskloom(['seed', '--questions', '1', '--data', await newFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no site'),
  });
});
