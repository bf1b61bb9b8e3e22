import { addMembers, decideOn, flag, heldItem, queueCounts, WORD_REVIEWER } from '#test/moderation';
import {
  actionsOf,
  answer,
  ask,
  editOf,
  fieldError,
  idsOf,
  newSite,
  OPEN_SITE,
  reread,
  searchIds,
  setSynonyms,
  setThresholds,
  switchPlugin,
  tagNamed,
  untilFound,
} from '#test/sites';
import {
  canRead,
  EVERYONE,
  MEMBERS,
  move,
  newGroup,
  newSpace,
  newTeam,
  setGrants,
  setMembers,
  STAFF,
} from '#test/spaces';

const GENERAL = { slug: 'general' };
const DUPLICATE = 60;

let site, ann, bob, outsider, moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [ann, bob, outsider] = await addMembers(site, 3);
  moderator = await site.addMember('moderator');
});

const listed = async (client, input = {}) => idsOf((await client.call('GET question/page', input)).list);
const slugsOf = async (client) => (await client.call('GET spaces')).map(({ slug }) => slug);
const tagsOf = async (client, input) =>
  Object.fromEntries(
    (await client.call('GET tags/page', input)).list.map((tag) => [tag.slug_name, tag.question_count]),
  );
const movesOf = async (client, { id }) =>
  (await client.call('GET activity/timeline', { object_id: id })).timeline
    .filter((one) => one.is_move)
    .map(({ comment }) => comment);

test('a site with only the default space marks nothing, and offers no move', async () => {
  expect(await site.visitor.call('GET siteinfo')).toMatchObject({ has_spaces: false });
  const question = await ask(site.admin);
  expect(question).toMatchObject({ can_move: false, space_level: 'moderate' });
  expect(question).not.toHaveProperty('space');
});

test('a space has its own list and totals, and a question in it is marked', async () => {
  const before = (await ann.call('GET question/page', {})).count;
  const group = await newGroup(site, [ann]);
  const space = await newSpace(site, [[group, 'ask']], { slug: ' Human Resources', name: 'HR', icon: '🔒' });
  const mark = { slug: 'human-resources', name: 'HR', icon: '🔒', is_restricted: true };
  const question = await ask(ann, { space: 'HUMAN-resources', title: 'About wombats' });
  expect(question.space).toEqual(mark);
  expect(await ann.call('GET question/page', { space: mark.slug })).toMatchObject({
    count: 1,
    list: [{ space: mark }],
  });
  expect(await ann.call('GET space', mark)).toMatchObject({
    id: space.id,
    level: 'ask',
    question_count: 1,
    readers: [{ name: group.name }],
  });
  expect((await ann.call('GET question/page', {})).count).toBe(before + 1);
  expect((await outsider.call('GET question/page', {})).count).toBe(before);

  const elsewhere = await ask(ann, { title: 'More wombats' });
  await untilFound(ann, 'wombats', elsewhere);
  expect(await searchIds(ann, 'wombats space:human-resources')).toEqual([question.id]);
  expect(await searchIds(ann, 'space:human-resources')).toEqual([question.id]);
  expect(await searchIds(ann, 'wombats space:general')).toEqual([elsewhere.id]);
  expect(await searchIds(outsider, 'wombats space:human-resources')).toEqual([]);
});

test('to an outsider a restricted space is one that does not exist, and nothing is asked in the open instead', async () => {
  const { slug } = await newTeam(site, ann);
  const asking = (space) => ({ title: 'Where?', content: 'Here.', tags: [{ slug_name: 'support' }], space });
  for (const [name, inputOf] of [
    ['GET space', (one) => ({ slug: one })],
    ['GET question/page', (space) => ({ space })],
    ['GET tags/page', (space) => ({ space })],
    ['GET user/info/search', (space) => ({ username: 'm', space })],
    ['PUT space/choice', (one) => ({ slug: one, choice: 'follow' })],
    ['POST question', asking],
  ])
    expect([name, await moderator.attempt(name, inputOf(slug))]).toEqual([
      name,
      await moderator.attempt(name, inputOf('none')),
    ]);
  expect(await outsider.attempt('POST question', asking(slug))).toMatchObject(fieldError('space'));
  expect(await slugsOf(moderator)).not.toContain(slug);
});

test('a member has the best level among their groups, and each level allows what it says', async () => {
  const [readers, writers] = [await newGroup(site, [ann, bob]), await newGroup(site, [bob])];
  const { slug } = await newSpace(site, [
    [readers, 'read'],
    [writers, 'answer'],
  ]);
  const question = await ask(site.admin, { space: slug });
  const reasonsOf = async (member) =>
    [
      await member.attempt('POST collection/switch', { object_id: question.id, bookmark: true }),
      await member.attempt('POST vote/up', { object_id: question.id }),
      await member.attempt('POST comment', { object_id: question.id, original_text: 'A comment.' }),
      await member.attempt('POST answer', { question_id: question.id, content: 'An answer.' }),
      await member.attempt('POST question', {
        title: 'May I?',
        content: 'Well?',
        tags: [{ slug_name: 'support' }],
        space: slug,
      }),
    ].map(({ code }) => code);
  expect(await reasonsOf(ann)).toEqual([200, 403, 403, 403, 403]);
  expect(await reasonsOf(bob)).toEqual([200, 200, 200, 200, 403]);
  expect(actionsOf(await reread(ann, question))).toEqual(['report']);

  expect(await site.admin.call('GET admin/user/access', { user_id: bob.id })).toMatchObject({
    is_admin: false,
    spaces: expect.arrayContaining([
      {
        space: expect.objectContaining({ slug }),
        level: 'answer',
        grants: [
          { group: expect.objectContaining({ id: readers.id }), level: 'read' },
          { group: expect.objectContaining({ id: writers.id }), level: 'answer' },
        ],
      },
    ]),
  });
  await site.admin.call('PUT admin/user/status', { user_id: bob.id, status: 'suspended' });
  expect(await canRead(bob, question)).toBe(false);
  expect((await site.admin.call('GET admin/user/access', { user_id: bob.id })).spaces).toHaveLength(1);
  await site.admin.call('PUT admin/user/status', { user_id: bob.id, status: 'normal' });
});

test("a space's moderators review, close and edit there and nowhere else, and the site's do not there", async () => {
  const lead = await site.addMember();
  const leads = await newGroup(site, [lead]);
  const space = await newSpace(site, [
    [EVERYONE, 'ask'],
    [leads, 'moderate'],
  ]);
  await setThresholds(site, { 'question.edit_without_review': 500, 'question.audit': 500 });
  await site.addPlugin(WORD_REVIEWER);
  const [here, there] = [await ask(ann, { space: space.slug }), await ask(ann)];
  const [heldHere, heldThere] = [
    await ask(ann, { space: space.slug, content: 'HOLD' }),
    await ask(ann, { content: 'HOLD' }),
  ];
  const flags = [await flag(site, bob, here), await flag(site, bob, there)];
  for (const question of [here, there]) await bob.call('PUT question', editOf(question, { content: 'Suggested.' }));
  const one = { queued_post: 1, flagged_post: 1, suggested_post_edit: 1 };
  expect([await queueCounts(lead), await queueCounts(moderator)]).toEqual([one, one]);
  expect([await heldItem(lead, heldThere), await heldItem(moderator, heldHere)]).toEqual([undefined, undefined]);
  expect([await canRead(lead, heldThere), await canRead(moderator, heldHere)]).toEqual([false, false]);

  const [suggestion] = (await moderator.call('GET revisions/unreviewed', {})).list;
  expect(suggestion.info.object_id).toBe(there.id);
  expect(
    (await lead.attempt('PUT revisions/audit', { id: suggestion.unreviewed_info.id, operation: 'approve' })).code,
  ).toBe(400);
  const dismiss = async (client, id) =>
    (await client.attempt('PUT report/review', { flag_id: id, operation_type: 'ignore_report' })).code;
  expect([await dismiss(lead, flags[1]), await dismiss(moderator, flags[0]), await dismiss(lead, flags[0])]).toEqual([
    404, 404, 200,
  ]);
  await decideOn(lead, heldHere, 'approve');
  const close = async (client, { id }) => (await client.attempt('PUT question/status', { id, close_type: 64 })).code;
  expect([await close(lead, there), await close(moderator, here), await close(lead, here)]).toEqual([403, 403, 200]);
  expect(await lead.call('PUT question', editOf(heldHere, { content: 'Edited.' }))).toMatchObject({
    wait_for_review: false,
  });
  expect((await lead.attempt('DELETE user/spammer', { user_id: ann.id })).code).toBe(403);

  const { list } = await site.admin.call('GET admin/audit/page', { actor: lead.username, area: 'posts' });
  expect(list.map(({ action }) => action)).toEqual(['posts.edited', 'posts.closed']);
  await switchPlugin(site, 'word-reviewer', false);
  await setThresholds(site);
});

test("removing a spammer leaves what they wrote in other moderators' spaces to those", async () => {
  const spammer = await site.addMember();
  const [open, restricted] = [
    await ask(spammer),
    await ask(spammer, { space: (await newTeam(site, spammer, ann)).slug }),
  ];
  await moderator.call('DELETE user/spammer', { user_id: spammer.id });
  expect([await canRead(ann, open), await canRead(ann, restricted)]).toEqual([false, true]);
});

test('a move takes the thread and its tags along, asks before it widens, and is in the timeline and the log', async () => {
  const team = await newTeam(site, ann, bob);
  const question = await ask(ann, { tags: ['salaries'] });
  await ann.call('PUT question', editOf(question, { tags: ['bonuses'] }));
  const reply = await answer(bob, question);
  expect([(await reread(ann, question)).can_move, (await reread(bob, question)).can_move]).toEqual([true, false]);
  expect((await move(bob, question, team)).code).toBe(403);
  expect(await move(moderator, question, team)).toMatchObject(fieldError('space'));

  expect((await move(ann, question, team)).code).toBe(200);
  expect((await move(ann, question, team)).code).toBe(200);
  expect((await outsider.attempt('GET answer/info', { id: reply.id })).reason).toBe('error.answer.not_found');
  for (const name of ['salaries', 'bonuses']) expect((await outsider.attempt('GET tag', { name })).code).toBe(404);
  expect(await tagsOf(bob, { space: team.slug })).toEqual({ bonuses: 1 });
  expect((await move(ann, question, GENERAL, { confirm_widening: true })).code).toBe(403);

  const wider = await newSpace(site, [
    [team.group, 'ask'],
    [STAFF, 'read'],
  ]);
  for (const target of [wider, GENERAL])
    expect(await move(site.admin, question, target)).toMatchObject({ code: 409, reason: 'error.space.widens' });
  expect((await move(site.admin, question, await newSpace(site, []))).code).toBe(200);
  expect((await move(site.admin, question, GENERAL, { confirm_widening: true })).code).toBe(200);
  expect(await tagNamed(outsider, 'bonuses')).toMatchObject({ question_count: 1 });
  expect((await movesOf(bob, question)).at(-1)).toBe(`From General to ${team.name}`);
  expect((await movesOf(outsider, question)).at(-1)).toBe('From General to another space');
  expect((await site.admin.call('GET admin/audit/page', { actor: ann.username })).list).toMatchObject([
    { action: 'posts.moved', detail: `General → ${team.name}` },
  ]);
});

test('a tag counts what each viewer may read, and one that staff made is known to all wherever it is used', async () => {
  const team = await newTeam(site, ann);
  await site.admin.call('POST tag', { slug_name: 'policy', display_name: 'Policy', original_text: 'Rules.' });
  const inside = await ask(ann, { space: team.slug, tags: ['policy', 'pol-shared', 'pol-secret'] });
  const outside = await ask(ann, { tags: ['pol-shared'] });
  expect(await tagsOf(ann, { slug_name: 'pol' })).toEqual({ 'pol-shared': 2, policy: 1, 'pol-secret': 1 });
  expect(await tagsOf(outsider, { slug_name: 'pol' })).toEqual({ 'pol-shared': 1, policy: 0 });
  expect(await listed(ann, { tag: 'pol-shared' })).toEqual([outside.id, inside.id]);
  expect(await outsider.call('GET question/page', { tag: 'pol-shared' })).toMatchObject({
    count: 1,
    list: [{ id: outside.id }],
  });
  const again = { slug_name: 'pol-secret', display_name: 'Secret', original_text: 'Mine.' };
  expect((await moderator.attempt('POST tag', again)).msg).toMatch('Choose another tag');

  await setSynonyms(site.admin, 'pol-shared', ['pol-secret']);
  await setSynonyms(moderator, 'pol-shared', ['pol-other']);
  const synonymsOf = async (client) =>
    (await client.call('GET tag/synonyms', await tagNamed(client, 'pol-shared'))).synonyms.map((tag) => tag.slug_name);
  expect([await synonymsOf(ann), await synonymsOf(outsider)]).toEqual([['pol-other', 'pol-secret'], ['pol-other']]);
});

test('an id links to a restricted post only for a writer who may read it, and the link outlasts an edit by another', async () => {
  const secret = await ask(ann, { space: (await newTeam(site, ann)).slug });
  const content = `See #${secret.id}.`;
  expect(await outsider.call('POST post/render', { content })).not.toContain('<a');
  const question = await ask(ann, { content });
  await outsider.call('PUT question', editOf(question, { content: `${content} Edited.` }));
  expect((await reread(ann, question)).html).toContain(`href="/questions/${secret.id}"`);
});

test('a duplicate of a restricted question tells its other readers why it has no link', async () => {
  const secret = await ask(ann, { space: (await newTeam(site, ann)).slug });
  const question = await ask(outsider);
  const address = `${site.url}/questions/${secret.id}`;
  await site.admin.call('PUT question/status', { id: question.id, close_type: DUPLICATE, close_msg: address });
  expect((await reread(ann, question)).operation.duplicate_of.id).toBe(secret.id);
  expect((await reread(outsider, question)).operation.msg).toMatch('in a space that you cannot read');
});

test('a former slug leads on until another space takes it, and bad details are refused', async () => {
  const space = await newSpace(site, [[MEMBERS, 'ask']], { slug: 'people' });
  await site.admin.call('PUT admin/space', { id: space.id, slug: '人事' });
  expect(await ann.call('GET space', { slug: 'people' })).toMatchObject({ id: space.id, slug: '人事', level: 'ask' });
  await newSpace(site, [], { slug: 'people' });
  expect((await ann.attempt('GET space', { slug: 'people' })).code).toBe(404);

  const create = (more) => site.admin.attempt('POST admin/space', { slug: 'fresh', name: 'Fresh', ...more });
  for (const slug of ['People', 'a/b', '..', 'deleted-7'])
    expect(await create({ slug })).toMatchObject(fieldError('slug'));
  for (const grant of [
    { group_id: '999', level: 'read' },
    { group_id: EVERYONE.id, level: 'moderate' },
  ])
    expect(await create({ grants: [grant] })).toMatchObject(fieldError('grants'));
  expect(await create({ icon: ':lock:' })).toMatchObject(fieldError('icon'));
  expect((await create({ icon: '👩🏽‍💻 ' })).code).toBe(200);
});

test('the default space stays open, and cannot be deleted', async () => {
  const [space] = await site.admin.call('GET admin/spaces');
  await setGrants(site, space, [[EVERYONE, 'read']]);
  expect((await site.admin.call('GET admin/spaces'))[0].grants).toEqual(space.grants);
  expect((await site.admin.attempt('DELETE admin/space', space)).reason).toBe('error.space.default');
});

test('deleting a group or a space opens nothing, not even to one that takes its name', async () => {
  const [first, second] = [await newTeam(site, ann), await newTeam(site, ann)];
  const questions = [await ask(ann, { space: first.slug }), await ask(ann, { space: second.slug })];
  await site.admin.call('DELETE admin/group', first.group);
  await site.admin.call('DELETE admin/space', second);
  await setMembers(site, await newGroup(site, [], { name: first.group.name, handle: first.group.handle }), [ann]);
  await newSpace(site, [[EVERYONE, 'ask']], { slug: second.slug });
  for (const question of questions) {
    const readers = [ann, moderator, site.visitor, site.admin];
    expect(await Promise.all(readers.map((client) => canRead(client, question)))).toEqual([false, false, false, true]);
  }

  const stateOf = async ({ id }) => (await site.admin.call('GET admin/spaces')).find((space) => space.id === id);
  expect(await stateOf(second)).toMatchObject({ is_deleted: true, question_count: 1, grants: [] });
  const grants = [{ group_id: second.group.id, level: 'read' }];
  expect(await site.admin.attempt('PUT admin/space', { id: second.id, grants })).toMatchObject(fieldError('slug'));
  await site.admin.call('PUT admin/space', { id: second.id, slug: 'restored', grants });
  expect(await canRead(ann, questions[1])).toBe(true);

  const empty = await newSpace(site, []);
  await site.admin.call('DELETE admin/space', empty);
  expect(await stateOf(empty)).toBeUndefined();
  expect(await site.run('check')).toMatchObject({ code: 0 });
});

test('a text is not posted to more readers than its writer was shown', async () => {
  const [team, other] = [await newTeam(site, ann, bob), await newGroup(site)];
  const question = await ask(ann, { space: team.slug });
  const { id: answerId } = await answer(site.admin, question);
  let turn = 0;
  const reasons = async () => {
    const [content, shown] = [`Between us, part ${(turn += 1)}.`, { shown_readers: [team.group.id] }];
    const asked = { title: content, content, tags: [{ slug_name: 'support' }], space: team.slug, ...shown };
    const replies = [
      await bob.attempt('POST question', asked),
      await bob.attempt('POST question/answer', { ...asked, title: `Also: ${content}`, answer_content: content }),
      await (turn === 1 ? bob : ann).attempt('POST answer', { question_id: question.id, content, ...shown }),
      await bob.attempt('POST comment', { object_id: question.id, original_text: content, ...shown }),
      await ann.attempt('PUT question', editOf(question, { content, ...shown })),
      await site.admin.attempt('PUT answer', { id: answerId, content, ...shown }),
    ];
    return replies.map(({ reason }) => reason);
  };
  expect(await reasons()).toEqual(Array(6).fill('base.success'));
  for (const added of [other, EVERYONE]) {
    await setGrants(site, team, [
      [team.group, 'ask'],
      [added, 'read'],
    ]);
    expect(await reasons()).toEqual(Array(6).fill('error.space.widened'));
  }
});
