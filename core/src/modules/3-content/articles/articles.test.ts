import { eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { addMembers, delivered, entries } from '#test/moderation';
import { actionsOf, answer, ask, comment, editOf, fieldError, idsOf, newSite, OPEN_SITE } from '#test/sites';
import { reread, searchIds, setThresholds, untilFound } from '#test/sites';
import { MEMBERS, move, newGroup, newSpace, newTeam, setGrants, setMembers } from '#test/spaces';

let site, mailbox, ann, bob, cat;
beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [ann, bob, cat] = await addMembers(site, 3);
  mailbox = await openMailbox(site);
  // So that whatever a member may not do below, it is not for want of reputation.
  await setThresholds(site);
});

const publish = (author, more = {}) => ask(author, { is_article: true, ...more });
const list = (client, input) => client.call('GET question/page', input);
const choose = (client, { id }, changes) => client.attempt('PUT question/editors', { id, ...changes });
const convert = (client, { id }, isArticle) => client.attempt('PUT question/kind', { id, is_article: isArticle });
const hasArticles = async (client) => (await client.call('GET siteinfo')).has_articles;

let edits = 0;
async function edit(client, article) {
  const { reason, data } = await client.attempt('PUT question', editOf(article, { content: `Edit ${(edits += 1)}` }));
  return data?.wait_for_review === false ? 'applied' : reason;
}

test('a site has articles only for those who can read one', async () => {
  const team = await newTeam(site, ann);
  expect(await hasArticles(ann)).toBe(false);
  const article = await publish(ann, { space: team.slug });
  expect(await Promise.all([ann, bob, site.visitor].map(hasArticles))).toEqual([true, false, false]);
  expect(await list(bob, { kind: 'article' })).toEqual({ count: 0, list: [] });
  expect(idsOf((await list(ann, { kind: 'article', space: team.slug })).list)).toEqual([article.id]);

  await move(site.admin, article, { slug: 'general' }, { confirm_widening: true });
  expect(await hasArticles(site.visitor)).toBe(true);
  await ann.call('DELETE question', { id: article.id });
  expect(await hasArticles(ann)).toBe(false);
});

test('an article takes comments and votes, and nothing that leads to an answer', async () => {
  const article = await publish(ann);
  const { id } = article;
  await comment(bob, article);
  await bob.call('POST vote/up', { object_id: id });

  const refused = await Promise.all([
    site.admin.attempt('POST answer', { question_id: id, content: 'An answer.' }),
    ann.attempt('POST answer/acceptance', { question_id: id }),
    ann.attempt('PUT question/invite', { id, invite_user: [bob.username] }),
    site.admin.attempt('PUT question/status', { id, close_type: 59, close_msg: 'No' }),
  ]);
  expect(refused.map(({ reason }) => reason)).toEqual(Array(4).fill('error.article.takes_no_answers'));
  const seen = await reread(site.admin, article);
  expect(seen).toMatchObject({ is_article: true, vote_count: 1, status: 1, can_accept: false, extends_actions: [] });
  expect(seen.operation).toMatchObject({ type: 'Article', msg: expect.stringContaining('no answers') });
  expect(actionsOf(seen)).not.toContain('close');
});

test('it is in the lists of all posts and of articles, and never among the unanswered', async () => {
  const tags = ['leave'];
  const question = await ask(ann, { tags, title: 'How long is a sabbatical?' });
  const article = await publish(ann, { tags, title: 'The sabbatical policy' });
  expect(question).not.toHaveProperty('is_article');
  await bob.call('PUT follow/tags', { slug_name_list: tags });

  const listed = async (input) => {
    const page = await list(bob, input);
    return [page.count, ...idsOf(page.list)];
  };
  expect(await listed({ tag: 'leave' })).toEqual([2, article.id, question.id]);
  expect(await listed({ tag: 'leave', kind: 'article', order: 'score' })).toEqual([1, article.id]);
  for (const input of [
    { tag: 'leave', kind: 'question' },
    { tag: 'leave', order: 'unanswered' },
    { order: 'unanswered' },
    { order: 'recommend' },
  ])
    expect(await listed(input)).toEqual([1, question.id]);
  const { count } = await list(site.admin, { kind: 'question' });
  expect((await site.admin.call('GET admin/dashboard')).info.question_count).toBe(count);

  await untilFound(bob, 'sabbatical', article);
  expect(await searchIds(bob, 'sabbatical is:article')).toEqual([article.id]);
  expect(await searchIds(bob, '[leave] views:0')).toEqual([article.id, question.id]);
  for (const operator of ['is:question', 'answers:0', 'hasaccepted:no'])
    expect(await searchIds(bob, `sabbatical ${operator}`)).toEqual([question.id]);
});

test('its first HTML has its contents, their anchors, and data that calls it an article', async () => {
  const { id, article } = await publish(ann, { content: '## Scope\n\nSee [below](#rules).\n\n## Rules\n\n### Root' });
  const page = await (await fetch(`${site.url}/questions/${id}`)).text();
  expect(article.contents.map(({ text }) => text)).toEqual(['Scope', 'Rules', 'Root']);
  for (const { anchor } of article.contents) {
    expect(page).toContain(`<a href="#${anchor}">`);
    expect(page.split(` id="${anchor}"`)).toHaveLength(2);
  }
  expect(page).toContain('"@type":"Article"');
  expect(page).not.toMatch(/QAPage|No answers yet/);
});

test('only its author, moderators and those whom they name can edit it, and the named are told once', async () => {
  const article = await publish(ann);
  const group = await newGroup(site, [cat]);
  expect(await edit(bob, article)).toBe('error.article.editors_only');
  expect(actionsOf(await reread(bob, article))).not.toContain('edit');
  expect([await edit(ann, article), await edit(site.admin, article)]).toEqual(['applied', 'applied']);

  await choose(ann, article, { add_users: [bob.username] });
  await choose(site.admin, article, { add_users: [bob.username], add_groups: [group.handle] });
  await setThresholds(site, { 'question.edit': 500, 'question.edit_without_review': 500 });
  expect([await edit(bob, article), await edit(cat, article)]).toEqual(['applied', 'applied']);
  await setThresholds(site);
  expect((await choose(bob, article, { add_users: [cat.username] })).code).toBe(403);

  await delivered(site);
  const told = async (member) => (await entries(member, 'inbox', { inbox_type: 'invites' })).map(({ kind }) => kind);
  expect([await told(bob), await told(cat)]).toEqual([['named_you_editor'], ['named_your_group_editor']]);
  expect((await mailbox.next(cat.email)).text).toContain('made you an editor');
  expect((await entries(ann))[0].notification_action).toBe('edited your article');

  await choose(ann, article, { remove_user_ids: [bob.id] });
  await setMembers(site, group, [], [cat]);
  expect([await edit(bob, article), await edit(cat, article)]).toEqual(Array(2).fill('error.article.editors_only'));

  await site.admin.call('DELETE admin/group', { id: group.id });
  expect((await reread(ann, article)).article.editor_groups).toEqual([]);
  const five = await Promise.all(Array.from({ length: 5 }, async () => (await newGroup(site)).handle));
  expect((await choose(ann, article, { add_groups: five })).code).toBe(200);
  const sixth = await newGroup(site);
  expect(await choose(ann, article, { add_groups: [sixth.handle] })).toMatchObject(fieldError('add_groups', '5'));
});

test('an editor needs a voice in its space, when named and when editing', async () => {
  const [writers, others] = [await newGroup(site, [ann]), await newGroup(site, [bob])];
  const [asking, reading] = [
    [writers, 'ask'],
    [MEMBERS, 'read'],
  ];
  const space = await newSpace(site, [asking, reading]);
  const article = await publish(ann, { space: space.slug });
  expect(await choose(ann, article, { add_users: ['nobody'] })).toMatchObject(fieldError('add_users', '@nobody'));
  expect(await choose(ann, article, { add_users: [bob.username] })).toMatchObject(
    fieldError('add_users', 'cannot write'),
  );
  expect(await choose(ann, article, { add_groups: [others.handle] })).toMatchObject(fieldError('add_groups', 'Nobody'));

  await setGrants(site, space, [asking, reading, [others, 'answer']]);
  await choose(ann, article, { add_users: [bob.username] });
  expect((await reread(cat, article)).article.editors).toMatchObject([{ id: bob.id }]);

  await setGrants(site, space, [asking, reading]);
  expect(await edit(bob, article)).toBe('error.space.level');
  expect((await reread(cat, article)).article).toMatchObject({ editors: [], lapsed_editors: [] });
  expect((await reread(ann, article)).article).toMatchObject({ editors: [], lapsed_editors: [{ id: bob.id }] });
});

test('followers hear that an article was published, and not that something was asked', async () => {
  const follower = await site.addMember();
  const team = await newTeam(site, ann, follower);
  await follower.call('PUT space/choice', { slug: team.slug, choice: 'follow' });
  await follower.call('PUT user/notification/config', {
    all_new_question_for_following_tags: { key: 'email', enable: true },
  });
  await publish(ann, { space: team.slug, title: 'Office hours' });
  expect((await mailbox.next(follower.email)).text).toContain('New article: Office hours');
  await eventually(async () => expect((await entries(follower))[0].notification_action).toBe('published the article'));
});

test('a moderator turns a question into an article and back, unless it has ever had an answer', async () => {
  const question = await ask(ann);
  const isWaiting = async () => idsOf((await list(bob, { order: 'unanswered' })).list).includes(question.id);
  expect((await convert(ann, question, true)).code).toBe(403);
  await convert(site.admin, question, true);
  await choose(ann, question, { add_users: [bob.username] });
  expect(await isWaiting()).toBe(false);
  await convert(site.admin, question, false);
  expect(await isWaiting()).toBe(true);
  await convert(site.admin, question, true);
  expect((await reread(ann, question)).article.editors).toEqual([]);

  const answered = await ask(ann);
  await bob.call('DELETE answer', { id: (await answer(bob, answered)).id });
  expect((await convert(site.admin, answered, true)).reason).toBe('error.article.cannot_convert');
});

test('an admin chooses who may publish one', async () => {
  const whoMay = async (authors) => {
    await site.admin.call('PUT admin/siteinfo/write', { article_authors: authors });
    const attempts = [ann, site.admin].map(async (client) => [
      (await client.call('GET siteinfo')).can_write_articles,
      await publish(client).then(
        () => true,
        () => false,
      ),
    ]);
    return (await Promise.all(attempts)).flat();
  };
  expect(await whoMay('nobody')).toEqual([false, false, false, false]);
  expect(await whoMay('moderators')).toEqual([false, false, true, true]);
  expect(await whoMay('askers')).toEqual([true, true, true, true]);
});

test('after all that, the stored totals equal a recount', async () => {
  expect(await site.run('check')).toMatchObject({ code: 0 });
});
