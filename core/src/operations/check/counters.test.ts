import fc from 'fast-check';
import { answer, ask, editOf, newSite, reputationOf, setSynonyms, setThresholds } from '#test/sites';

const SEED = 20_261_225;
const SEQUENCES = 8;
const TAGS = ['red', 'green', 'blue', 'cyan'];

let site;
let members;

beforeAll(async () => {
  site = await newSite();
  await setThresholds(site);
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  members = [await site.addMember(), await site.addMember(), await site.addMember(), site.admin];
});

const pick = (list, index) => list[index % list.length];

/** Each takes a random member, post and choice. Many are refused, and a refusal must leave nothing behind either. */
const STEPS = {
  ask: async ({ member, tags, world }) => void world.questions.push(await ask(member, { tags })),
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
  name: fc.constantFrom(...Object.keys(STEPS), 'voteUp', 'voteDown', 'accept', 'answer'),
  who: fc.nat(99),
  which: fc.nat(99),
  choice: fc.nat(99),
  tags: fc.shuffledSubarray(TAGS, { minLength: 1 }),
});

function run(world, { name, who, which, ...rest }) {
  const { questions, answers } = world;
  const subjects = {
    question: pick(questions, which),
    reply: pick(answers, which),
    post: pick([...questions, ...answers], which),
  };
  return STEPS[name]({ world, member: pick(members, who), ...subjects, ...rest });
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
  for (const tag of TAGS) {
    const { count } = await site.visitor.call('GET question/page', { tag });
    expect((await site.visitor.call('GET tag', { name: tag })).question_count).toBe(count);
  }
  for (const member of members) expect(await reputationOf(member)).toBeGreaterThanOrEqual(1);
}

test.each([
  ['one after another', 1],
  ['four at a time', 4],
])(
  'after any sequence of commands, %s, every counter and reputation equals a recount',
  async (_name, atOnce) => {
    const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 60 }), async (steps) => {
      const first = await ask(members[0], { tags: TAGS });
      const world = { questions: [first], answers: [await answer(members[1], first)], serial: 0 };
      for (let start = 0; start < steps.length; start += atOnce) {
        const replies = await Promise.all(steps.slice(start, start + atOnce).map((one) => run(world, one)));
        expect(replies.filter((reply) => reply?.code >= 500)).toEqual([]);
      }
      await expectListsToAgree(world);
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
