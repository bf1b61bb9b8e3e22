import { ROLE_IDS } from '@askloom/sdk/contract';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expectReadsToAgree, expectSpacesToAgree, readThread } from '#test/readers-checks';
import { EVERYONE, LEVELS, MEMBERS, ReadersModel, STAFF } from '#test/readers-model';
import { answer, ask, editOf, newSite, reputationOf, setSynonyms, setThresholds, tagNamed } from '#test/sites';

const SEED = 20_261_225;
const SEQUENCES = 8;
const TAGS = ['red', 'green', 'blue', 'cyan'];
const ALWAYS_IN_DEFAULT = [
  { group_id: EVERYONE, level: 'ask' },
  { group_id: STAFF, level: 'moderate' },
];

let site;
let members;
let commonTags;
let serial = 0;

// These outlast a sequence, as the site does.
const model = new ReadersModel();
const threads = new Map();
/** By a question's id, the tag that no other has. */
const ownTags = new Map();
/** How often each step has been accepted. */
const accepted = {};

beforeAll(async () => {
  site = await newSite();
  await setThresholds(site);
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  members = [await site.addMember(), await site.addMember(), await site.addMember(), site.admin];
  for (const member of members) model.roles.set(member.id, member === site.admin ? 'admin' : 'user');

  const [{ id, slug }] = await site.admin.call('GET spaces');
  model.spaces.push({ id, slug, grants: ALWAYS_IN_DEFAULT });
  for (const member of members.slice(0, 3)) await addGroup([member.id]);
  for (const group of model.groups.keys()) await addSpace([{ group_id: group, level: 'ask' }]);

  // No step touches this question or those of a new site, so everyone always knows their tags.
  await ask(members[0], { tags: TAGS });
  for (const question of (await site.admin.call('GET question/page', {})).list)
    model.spaceOf.set(question.id, model.spaces[0]);
  commonTags = (await site.admin.call('GET tags/page', {})).list.map((tag) => tag.slug_name);
});

const pick = (list, index) => list[index % list.length];

const liveSpaces = () => model.spaces.filter(({ isDeleted }) => !isDeleted);

async function addGroup(ids) {
  const { id } = await site.admin.call('POST admin/group', { name: `Group ${(serial += 1)}`, joining: 'open' });
  await site.admin.call('PUT admin/group/members', { group_id: id, add: ids });
  model.groups.set(id, new Set(ids));
}

async function addSpace(grants) {
  const slug = `space-${(serial += 1)}`;
  model.spaces.push({ ...(await site.admin.call('POST admin/space', { slug, name: slug, grants })), slug, grants });
}

async function askIn(space, member, tags) {
  const own = `own-${(serial += 1)}`;
  const reply = await member.attempt('POST question', {
    title: `Question with ${own}`,
    content: 'The body of a question.',
    tags: [...tags, own].map((slug) => ({ slug_name: slug })),
    space: space.slug,
  });
  if (reply.code !== 200) return reply;
  model.spaceOf.set(reply.data.id, space);
  ownTags.set(reply.data.id, own);
  return reply;
}

/** Everyone cannot be made a moderator. */
function grantsOf(choices) {
  const groups = [...model.groups.keys(), ...model.groups.keys(), EVERYONE, MEMBERS, STAFF];
  return choices
    .map(([which, level]) => ({ group_id: pick(groups, which), level }))
    .filter(({ group_id: id, level }) => id !== EVERYONE || level !== 'moderate');
}

/** Each changes who may read, on the site and then in the model. They take turns, so that both have the same order. */
const ACCESS_STEPS = {
  async move({ member, question, choice }) {
    const [source, target] = [model.spaceOf.get(question.id), pick(liveSpaces(), choice)];
    const mover = choice % 3 === 0 ? member : site.admin;
    const reply = await mover.attempt('PUT question/space', {
      id: question.id,
      space: target.slug,
      confirm_widening: true,
    });
    if (reply.code !== 200 || target === source) return reply;
    expect([model.reaches(mover, source, 'answer'), model.reaches(mover, target, 'ask')]).toEqual([true, true]);
    model.spaceOf.set(question.id, target);
    return reply;
  },
  async grant({ which, grants }) {
    const [space, given] = [pick(liveSpaces(), which), grantsOf(grants)];
    await site.admin.call('PUT admin/space', { id: space.id, grants: given });
    space.grants = space === model.spaces[0] ? [...given, ...ALWAYS_IN_DEFAULT] : given;
  },
  async membership({ member, which, choice }) {
    const [id, ids] = pick([...model.groups], which);
    const join = !ids.has(member.id);
    if (choice % 2 === 0) await member.call('PUT group/membership', { group_id: id, join });
    else await site.admin.call('PUT admin/group/members', { group_id: id, [join ? 'add' : 'remove']: [member.id] });
    ids[join ? 'add' : 'delete'](member.id);
  },
  async replaceGroup({ member, which }) {
    const id = pick([...model.groups.keys()], which);
    await site.admin.call('DELETE admin/group', { id });
    model.groups.delete(id);
    await addGroup([member.id]);
  },
  async replaceSpace({ which, grants }) {
    const space = pick(liveSpaces().slice(1), which);
    await site.admin.call('DELETE admin/space', { id: space.id });
    Object.assign(space, { grants: [], isDeleted: true });
    await addSpace(grantsOf(grants));
  },
  async role({ which, choice }) {
    const [at, role] = [which % 3, pick(['user', 'moderator', 'user', 'admin', 'user'], choice)];
    const { id, email } = members[at];
    await site.admin.call('PUT admin/user/role', { user_id: id, role_id: ROLE_IDS[role] });
    model.roles.set(id, role);
    // That has ended their sessions.
    Object.assign(members[at], await site.logIn(email));
  },
};

/** Each takes a random member, post and choice. Many are refused, and a refusal must leave nothing behind either. */
const STEPS = {
  async ask({ member, tags, choice, world }) {
    const open = liveSpaces().filter((space) => choice % 4 === 0 || model.reaches(member, space, 'ask'));
    const reply = await askIn(pick(open, choice), member, tags);
    if (reply.code === 200) world.questions.push(reply.data);
    return reply;
  },
  async answer({ member, question, world }) {
    world.serial += 1;
    const reply = await member.attempt('POST answer', { question_id: question.id, content: `Answer ${world.serial}` });
    if (reply.code === 200) world.answers.push(reply.data.info);
    return reply;
  },
  editQuestion: ({ member, question, choice }) =>
    member.attempt('PUT question', editOf(question, { content: `Edit ${choice}` })),
  editAnswer: ({ member, reply, choice }) =>
    member.attempt('PUT answer', { id: reply.id, content: `Edited ${choice}` }),
  retag: ({ member, question, tags }) => member.attempt('PUT question', editOf(question, { tags })),
  voteUp: ({ member, post }) => member.attempt('POST vote/up', { object_id: post.id }),
  voteDown: ({ member, post }) => member.attempt('POST vote/down', { object_id: post.id }),
  unvote: ({ member, post, choice }) =>
    member.attempt(pick(['POST vote/up', 'POST vote/down'], choice), { object_id: post.id, is_cancel: true }),
  accept: ({ reply }) =>
    site.admin.attempt('POST answer/acceptance', { question_id: reply.question_id, answer_id: reply.id }),
  unaccept: ({ member, question }) => member.attempt('POST answer/acceptance', { question_id: question.id }),
  deleteQuestion: ({ member, question }) => member.attempt('DELETE question', { id: question.id }),
  deleteAnswer: ({ member, reply }) => member.attempt('DELETE answer', { id: reply.id }),
  recoverQuestion: ({ question }) => site.admin.attempt('POST question/recover', { question_id: question.id }),
  recoverAnswer: ({ reply }) => site.admin.attempt('POST answer/recover', { answer_id: reply.id }),
  unlist: ({ question, choice }) =>
    site.admin.attempt('PUT question/operation', { id: question.id, operation: pick(['hide', 'show'], choice) }),
  bookmark: ({ member, question, choice }) =>
    member.attempt('POST collection/switch', { object_id: question.id, bookmark: choice % 3 > 0 }),
  follow: ({ member, tags }) => member.attempt('PUT follow/tags', { slug_name_list: tags }),
  synonyms: ({ tags: [main, ...others] }) => setSynonyms(site.admin, main, others.slice(0, 1)),
};

const step = fc.record({
  name: fc.constantFrom(
    ...[...Object.keys(STEPS), 'voteUp', 'voteDown', 'accept', 'answer', 'ask', 'ask'],
    ...[...Object.keys(ACCESS_STEPS), 'move', 'move', 'grant', 'membership'],
  ),
  who: fc.nat(99),
  which: fc.nat(99),
  choice: fc.nat(99),
  tags: fc.shuffledSubarray(TAGS, { minLength: 1 }),
  grants: fc.array(fc.tuple(fc.nat(99), fc.constantFrom(...LEVELS)), { minLength: 1, maxLength: 3 }),
});

const inTurn = pLimit(1);

/** The steps that a member takes on an existing post, with which of the subjects that is. */
const SUBJECT_OF = {
  ...{ answer: 'question', editQuestion: 'question', retag: 'question', unaccept: 'question', bookmark: 'question' },
  ...{ deleteQuestion: 'question', editAnswer: 'reply', deleteAnswer: 'reply' },
  ...{ voteUp: 'post', voteDown: 'post', unvote: 'post' },
};

async function run(world, { name, who, ...rest }, isAlone) {
  const { which } = rest;
  const { questions, answers } = world;
  const subjects = {
    question: pick(questions, which),
    reply: pick(answers, which),
    post: pick([...questions, ...answers], which),
  };
  const given = { world, member: pick(members, who), ...subjects, ...rest };
  const reply = await (name in STEPS ? STEPS[name](given) : inTurn(ACCESS_STEPS[name], given));
  const isAccepted = (reply?.code ?? 200) === 200;
  if (isAccepted) accepted[name] = (accepted[name] ?? 0) + 1;

  const subject = subjects[SUBJECT_OF[name]];
  if (isAlone && isAccepted && subject)
    expect([name, model.reachesThread(given.member, subject.question_id ?? subject.id)]).toEqual([name, true]);
  return reply;
}

/** Counts again from what the lists hold, sharing no code with the site. */
async function expectListsToAgree({ questions }) {
  for (const { id } of questions) {
    const question = await site.admin.call('GET question/info', { id });
    const { list } = await site.admin.call('GET answer/page', {
      question_id: id,
      page_size: 1000,
      without_deleted: true,
    });
    expect(question.answer_count).toBe(list.length);
    expect(list.filter((one) => one.accepted === 2).map((one) => one.id)).toEqual(
      [question.accepted_answer_id].filter((one) => one !== '0'),
    );
    for (const post of [question, ...list]) {
      const { timeline } = await site.admin.call('GET activity/timeline', { object_id: post.id, show_vote: true });
      const standing = (kind) => timeline.filter((event) => event.activity_type === kind && !event.cancelled).length;
      expect(post.vote_count).toBe(standing('upvote') - standing('downvote'));
    }
  }
  for (const member of members) expect(await reputationOf(member)).toBeGreaterThanOrEqual(1);
}

const viewers = () => [site.visitor, ...members];

async function expectModelToAgree({ questions }) {
  const unread = [...model.spaceOf.keys()].filter((id) => !threads.has(id));
  for (const id of unread) threads.set(id, await readThread(site.admin, id));
  const recent = questions.map(({ id }) => threads.get(id));

  const mainOf = new Map();
  for (const tag of commonTags) mainOf.set(tag, (await tagNamed(site.admin, tag)).main_tag_slug_name || tag);
  const facts = { threads: [...threads.values()], recent, owners: members, mainOf, ownTags };
  await Promise.all(viewers().map((viewer) => expectReadsToAgree(model, viewer, facts)));
}

test.each([
  ['one after another', 1],
  ['four at a time', 4],
])(
  'after any sequence of commands, %s, every counter equals a recount, and each viewer reads what the model says',
  async (_name, atOnce) => {
    const property = fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 80 }), async (steps) => {
      const first = (await askIn(model.spaces[0], members[0], TAGS)).data;
      const world = { questions: [first], answers: [await answer(members[1], first)], serial: 0 };
      for (let start = 0; start < steps.length; start += atOnce) {
        const batch = steps.slice(start, start + atOnce);
        const replies = await Promise.all(batch.map((one) => run(world, one, atOnce === 1)));
        expect(replies.filter((reply) => reply?.code >= 500)).toEqual([]);
        // Whatever was cached after the last change must not outlast this one.
        if (batch.some(({ name }) => name in ACCESS_STEPS))
          await Promise.all(viewers().map((viewer) => expectSpacesToAgree(model, viewer)));
      }
      await expectListsToAgree(world);
      await expectModelToAgree(world);
      expect(await site.run('check')).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^Counters.* are sound/),
      });
    });
    // The site keeps what earlier sequences did, so a shortened one would not replay faithfully.
    await fc.assert(property, { seed: SEED + atOnce, numRuns: SEQUENCES / 2, endOnFailure: true });
  },
  240_000,
);

test('the sequences have taken every step, and left questions that some may read and others not', () => {
  expect(Object.keys({ ...STEPS, ...ACCESS_STEPS }).filter((name) => !accepted[name])).toEqual([]);
  const readersOf = (id) => viewers().filter((viewer) => model.reachesThread(viewer, id)).length;
  expect(new Set([...threads.keys()].map(readersOf)).size).toBeGreaterThan(2);
});
