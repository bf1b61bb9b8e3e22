import { eventually } from '@askloom/sdk/testing';
import { answer, ask, comment, editOf, newSite, OPEN_SITE, reread, setSynonyms, tagNamed } from '#test/sites';

let site, ann, bob, cat;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, env: { METRICS: 'on' } });
  [ann, bob, cat] = [await site.addMember(), await site.addMember(), await site.addMember()];
});

const jobsEnd = () =>
  eventually(
    async () => expect(await (await fetch(`${site.url}/metrics`)).text()).toMatch(/^askloom_jobs_due 0$/m),
    60_000,
  );

/** What the page was rendered from, and when. */
async function bootOf(address) {
  const html = await (await fetch(site.url + address)).text();
  return JSON.parse(/<script type="application\/json" id="boot">(.*?)<\/script>/.exec(html)[1]);
}

const pathOf = ({ id, url_title: slug }) => `/questions/${id}/${slug}`;

test('a page outlasts the writes that do not change it', async () => {
  const other = await ask(bob, { title: 'Watering a cactus', tags: ['plants'] });
  const question = await ask(ann, { title: 'Watering a fern', tags: ['plants'] });
  await comment(ann, await answer(ann, question));
  const elsewhere = await ask(bob, { title: 'Tuning a piano', tags: ['music'] });
  const reply = await answer(bob, other);
  const writes = {
    'a vote on a related question': () => cat.call('POST vote/up', { object_id: other.id }),
    'a vote on an answer to that': () => cat.call('POST vote/up', { object_id: reply.id }),
    'a comment there': () => comment(cat, other),
    'a reaction there': () =>
      cat.call('PUT meta/reaction', { object_id: other.id, emoji: 'heart', reaction: 'activate' }),
    'an answer elsewhere': () => answer(cat, elsewhere),
    'a question in another tag': () => ask(cat, { tags: ['music'] }),
    'a question in a new tag': () => ask(site.admin, { tags: ['weather'] }),
    'a new tag': () =>
      site.admin.call('POST tag', { slug_name: 'tides', display_name: 'Tides', original_text: 'The sea.' }),
    "its author's login": () => site.logIn(ann.email),
    'a new member': () => site.addMember(),
    'a vote on the question itself': () => cat.call('POST vote/up', { object_id: question.id }),
  };
  const ending = [];
  for (const [index, [name, write]] of Object.entries(writes).entries()) {
    await jobsEnd();
    const address = `${pathOf(question)}?${index}`;
    const before = await bootOf(address);
    expect(JSON.stringify(before)).toContain('Watering a cactus');
    await write();
    await jobsEnd();
    if ((await bootOf(address)).renderedAt !== before.renderedAt) ending.push(name);
  }
  expect(ending).toEqual(['a vote on the question itself']);
});

test('after any write, a cached page says what a new one would', async () => {
  const question = await ask(ann, { title: 'Baking sourdough', tags: ['bread'] });
  const related = await ask(bob, { title: 'Storing sourdough', tags: ['bread'] });
  const [reply, linking] = [await answer(bob, question), await ask(cat, { title: 'Ovens', tags: ['ovens'] })];
  const note = await comment(cat, reply);
  const { admin } = site;
  let link;
  const writes = [
    () => cat.call('POST vote/up', { object_id: reply.id }),
    () => ann.call('POST vote/up', { object_id: note.comment_id }),
    () => cat.call('POST vote/up', { object_id: related.id }),
    () => ann.call('POST answer/acceptance', { question_id: question.id, answer_id: reply.id }),
    () => cat.call('PUT meta/reaction', { object_id: reply.id, emoji: 'smile', reaction: 'activate' }),
    () => cat.call('PUT user/info', { display_name: 'Catherine' }),
    () => cat.call('PUT comment', { comment_id: note.comment_id, original_text: 'Second thoughts.' }),
    () => bob.call('PUT answer', { id: reply.id, content: 'Bake it hotter.' }),
    () => cat.call('POST collection/switch', { object_id: question.id, bookmark: true }),
    () => cat.call('POST follow', { object_id: question.id }),
    () => admin.call('PUT question/invite', { id: question.id, invite_user: [cat.username] }),
    () => answer(ann, related),
    async () => bob.call('PUT question', editOf(await reread(bob, related), { title: 'Freezing sourdough' })),
    async () => (link = await answer(bob, linking, `See ${site.url}/questions/${question.id}`)),
    () => admin.call('DELETE answer', { id: link.id }),
    () => admin.call('PUT question/operation', { id: related.id, operation: 'hide' }),
    async () =>
      admin.call('PUT tag', {
        tag_id: (await tagNamed(admin, 'bread')).tag_id,
        slug_name: 'bread',
        display_name: 'Loaves',
      }),
    () => setSynonyms(admin, 'ovens', ['bread']),
    () => admin.call('PUT admin/siteinfo/write', { recommend_tags: [{ slug_name: 'ovens' }] }),
    () => ask(admin, { tags: ['ovens', 'yeast'] }),
    () => admin.call('PUT admin/siteinfo/write', { reserved_tags: [{ slug_name: 'yeast' }] }),
    () => site.logIn(bob.email),
    () => admin.call('DELETE comment', { comment_id: note.comment_id }),
    () => admin.call('PUT admin/user/status', { user_id: bob.id, status: 'deleted', remove_all_content: true }),
  ];
  const pages = [pathOf(question), '/questions', '/tags', '/users', `/users/${cat.username}`];
  // View counts may lag, with the hot list that follows them. A page's calls end in any order.
  const contentOf = async (address) =>
    (await bootOf(address)).reads
      .filter(({ endpoint }) => endpoint !== 'hotQuestions')
      .map((read) => JSON.stringify(read).replace(/view_count":\d+/g, ''))
      .sort();

  for (const [index, write] of writes.entries()) {
    await jobsEnd();
    // Twice, since a busy site caches only what is asked for again.
    for (const page of [...pages, ...pages]) await bootOf(page);
    await write();
    await jobsEnd();
    const cached = await Promise.all(pages.map(contentOf));
    // This ends everything that is cached, rows as well as pages.
    await admin.call('PUT admin/siteinfo/seo', { permalink: 1 });
    expect([index, cached]).toEqual([index, await Promise.all(pages.map(contentOf))]);
  }
});
