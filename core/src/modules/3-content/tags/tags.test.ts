import { actionsOf, ask, editOf, fieldError, idsOf, newSite, OPEN_SITE, reread } from '#test/sites';
import { searchIds, setSynonyms, setThresholds, tagNamed } from '#test/sites';

let site;
let member;
let moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [member, moderator] = [await site.addMember(), await site.addMember('moderator')];
});

const slugsOf = (tags) => tags.map((tag) => tag.slug_name);
const listedUnder = async (tag) => idsOf((await site.visitor.call('GET question/page', { tag })).list);
const countOf = async (name) => (await tagNamed(site.visitor, name)).question_count;
const create = (slug, name = slug) =>
  moderator.attempt('POST tag', { slug_name: slug, display_name: name, original_text: 'About it.' });
const suggested = async (tag) => slugsOf(await member.call('GET question/tags', { tag }));

test('c, c++, c#, .net and 中文 are five tags, each with a page of its own', async () => {
  const slugs = ['c', 'c++', 'c#', '.net', '中文'];
  for (const slug of slugs) await ask(member, { title: `Only under ${slug}!`, tags: [slug] });
  for (const slug of slugs) {
    const page = await (await fetch(`${site.url}/tags/${encodeURIComponent(slug)}`)).text();
    const main = /<main.*?<aside/s.exec(page)[0];
    expect(slugs.filter((other) => main.includes(`Only under ${other}!`))).toEqual([slug]);
  }
});

test('a slug is checked and lower-cased, and is taken once', async () => {
  expect(await create('ci / cd')).toMatchObject(fieldError('slug_name', '+ # - . _'));
  expect((await create(' Unit Tests ')).data).toEqual({ slug_name: 'unit-tests' });
  expect(await create('UNIT-tests')).toMatchObject({ ...fieldError('slug_name'), reason: 'error.tag.already_exist' });
  expect(slugsOf(await site.visitor.call('GET tags', { tags: 'Unit-Tests,nothing,support' }))).toEqual([
    'support',
    'unit-tests',
  ]);
});

test('the picker offers a tag by its name as well as its slug', async () => {
  await create('k8s', 'Kubernetes');
  expect([await suggested('Kube'), await suggested('k8')]).toEqual([['k8s'], ['k8s']]);
});

test('retagging moves a question from one count to the other', async () => {
  const question = await ask(member, { tags: ['from-a', 'kept'] });
  await member.call('PUT question', editOf(question, { tags: ['to-b', 'kept'] }));
  expect([await countOf('from-a'), await countOf('to-b'), await countOf('kept')]).toEqual([0, 1, 1]);
});

test('the questions of a synonym list and count under the main tag, each once, until it is freed', async () => {
  const [short, both, long] = [
    await ask(member, { tags: ['js'] }),
    await ask(member, { tags: ['js', 'javascript'] }),
    await ask(member, { tags: ['javascript'] }),
  ];
  await setSynonyms(member, 'javascript', ['js', 'ECMAScript']);

  const all = idsOf([long, both, short]);
  expect([await listedUnder('javascript'), await listedUnder('js')]).toEqual([all, all]);
  expect(await searchIds(member, '[ecmascript] is:question')).toEqual(all);
  expect(await tagNamed(member, 'JS')).toMatchObject({
    slug_name: 'javascript',
    main_tag_slug_name: 'javascript',
    question_count: 3,
  });
  expect((await reread(member, short)).tags).toMatchObject([{ slug_name: 'js', main_tag_slug_name: 'javascript' }]);
  expect(await suggested('ecma')).toEqual(['javascript']);
  expect(slugsOf((await member.call('GET tags/page', { slug_name: 'js' })).list)).toEqual(['javascript']);

  await member.call('DELETE question', { id: both.id });
  expect(await countOf('javascript')).toBe(2);
  await setSynonyms(member, 'javascript', ['ecmascript']);
  expect([await countOf('javascript'), await countOf('js')]).toEqual([1, 1]);
});

test('synonyms form no loop and no chain, and a refusal changes nothing', async () => {
  for (const slug of ['car', 'vehicle']) await create(slug);
  await setSynonyms(member, 'car', ['auto']);
  expect((await setSynonyms(member, 'car', ['motor', 'car'])).reason).toBe('error.tag.cannot_set_synonym_as_itself');
  expect(await setSynonyms(member, 'vehicle', ['car'])).toMatchObject(
    fieldError('synonym_tag_list', 'synonyms of its own'),
  );
  expect(await setSynonyms(member, 'vehicle', ['auto'])).toMatchObject(
    fieldError('synonym_tag_list', 'synonym of “car”'),
  );

  const { synonyms } = await member.call('GET tag/synonyms', { tag_id: (await tagNamed(member, 'car')).tag_id });
  expect(slugsOf(synonyms)).toEqual(['auto']);
  const under = { tag_id: synonyms[0].tag_id, synonym_tag_list: [{ slug_name: 'motor' }] };
  expect((await member.attempt('PUT tag/synonym', under)).reason).toBe('error.tag.not_contain_synonym_tags');
  expect((await member.attempt('GET tag', { name: 'motor' })).code).toBe(404);
});

test('a merge moves questions, followers and synonyms, and the old name leads to the new tag', async () => {
  const [only, both] = [await ask(member, { tags: ['pg'] }), await ask(member, { tags: ['pg', 'postgres'] })];
  await setSynonyms(member, 'pg', ['pgsql']);
  await member.call('PUT follow/tags', { slug_name_list: ['pgsql', 'unknown'] });
  await moderator.call('PUT follow/tags', { slug_name_list: ['pg', 'postgres'] });
  const [source, target] = [await tagNamed(member, 'pg'), await tagNamed(member, 'postgres')];
  await moderator.call('POST tag/merge', { source_tag_id: source.tag_id, target_tag_id: target.tag_id });

  for (const question of [only, both]) expect(slugsOf((await reread(member, question)).tags)).toEqual(['postgres']);
  for (const name of ['pg', 'pgsql']) {
    expect(await tagNamed(member, name)).toMatchObject({
      slug_name: 'postgres',
      question_count: 2,
      follow_count: 2,
      is_follower: true,
    });
  }
  await member.call('PUT follow/tags', {});
  expect(await member.call('GET tags/following')).toEqual([]);
});

test('only an unused tag can be deleted; staff see and recover it, and its question or its slug revives it', async () => {
  const question = await ask(member, { tags: ['passing'] });
  const one = { tag_id: question.tags[0].tag_id };
  const isThere = async () => (await member.attempt('GET tag', { name: 'passing' })).code === 200;
  await moderator.call('PUT question/operation', { id: question.id, operation: 'hide' });
  expect((await moderator.attempt('DELETE tag', one)).reason).toBe('error.tag.is_used_cannot_delete');
  await member.call('DELETE question', { id: question.id });

  await moderator.call('DELETE tag', one);
  expect([await isThere(), await suggested('pass')]).toEqual([false, []]);
  expect(actionsOf(await tagNamed(moderator, 'passing'))).toEqual(['undelete']);
  expect(slugsOf((await reread(member, question)).tags)).toEqual(['passing']);

  for (const revive of [
    () => moderator.call('POST tag/recover', one),
    () => create('passing', 'Passing again'),
    () => moderator.call('POST question/recover', { question_id: question.id }),
  ]) {
    await moderator.call('DELETE tag', one);
    await revive();
    expect(await isThere()).toBe(true);
  }
  expect(await tagNamed(member, 'passing')).toMatchObject({ ...one, display_name: 'Passing again' });
});

test('only staff add or remove a reserved tag, by any of its names, and an edit keeps a required one', async () => {
  for (const slug of ['official', 'topic']) await create(slug);
  await setSynonyms(moderator, 'official', ['announced']);
  const lists = { reserved_tags: [{ slug_name: 'official' }], recommend_tags: [{ slug_name: 'topic' }] };
  await site.admin.call('PUT admin/siteinfo/write', { ...lists, required_tag: true });
  const question = await ask(member, { tags: ['topic'] });
  const retag = (editor, tags) => editor.attempt('PUT question', editOf(question, { tags }));

  expect(await retag(member, ['topic', 'announced'])).toMatchObject(fieldError('tags', 'Only moderators can use'));
  expect((await retag(moderator, ['topic', 'official'])).code).toBe(200);
  expect(await retag(member, ['topic'])).toMatchObject(fieldError('tags', 'Only moderators can remove'));
  expect(await retag(moderator, ['official'])).toMatchObject(fieldError('tags', 'at least one of these tags: topic'));
  expect((await retag(member, ['official', 'topic', 'support'])).code).toBe(200);
  expect(slugsOf((await reread(member, question)).tags)).toEqual(['topic', 'official', 'support']);
  expect(await setSynonyms(member, 'support', ['official'])).toMatchObject(fieldError('synonym_tag_list'));
});

test('managing synonyms and editing tags each need their privilege', async () => {
  await setThresholds(site, { 'tag.synonym': 70, 'tag.edit': 80, 'tag.edit_without_review': 90 });
  const { tag_id: id } = await tagNamed(member, 'support');
  expect((await setSynonyms(member, 'support', ['help'])).msg).toContain('70 reputation');
  expect((await member.attempt('PUT tag', { tag_id: id, display_name: 'Help' })).msg).toContain('80 reputation');
  expect(actionsOf(await member.call('GET tag/synonyms', { tag_id: id }))).toEqual([]);
});
