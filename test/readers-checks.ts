// Compares what a site shows each viewer with `ReadersModel`. What a post is like comes from an admin, who reads all.
import { POST_STATUS } from '@askloom/sdk/contract';
import { idsOf } from './sites';

const WHOLE = { page_size: 100 };

const factsOf = (post, questionId) => ({
  id: post.id,
  questionId,
  authorId: post.user_info.id,
  isDeleted: post.status === POST_STATUS.deleted,
});

/** A question as an admin gets it, with its answers. */
export async function readThread(admin, id) {
  const question = await admin.call('GET question/info', { id });
  const { list } = await admin.call('GET answer/page', { question_id: id, ...WHOLE });
  return {
    ...factsOf(question, id),
    isUnlisted: question.show === 2,
    tags: question.tags.map((tag) => tag.slug_name),
    space: question.space?.slug,
    answers: list.map((answer) => factsOf(answer, id)),
  };
}

async function expectList(viewer, call, input, expected, key = 'id') {
  const { count, list } = await viewer.call(call, { ...input, ...WHOLE });
  const asked = { viewer: viewer.username, call, input };
  expect({ ...asked, count, ids: list.map((item) => item[key]).sort() }).toEqual({
    ...asked,
    count: expected.length,
    ids: idsOf(expected).sort(),
  });
}

/** The part that is cheap enough to follow every change of access. */
export async function expectSpacesToAgree(model, viewer) {
  const readable = model.spaces.filter((space) => !space.isDeleted && model.reaches(viewer, space));
  const shown = (await viewer.call('GET spaces')).map(({ slug, level }) => `${slug} ${level}`);
  expect([viewer.username, ...shown.sort()]).toEqual([
    viewer.username,
    ...readable.map((space) => `${space.slug} ${model.levelIn(viewer, space)}`).sort(),
  ]);
  const { list } = await viewer.call('GET question/page', WHOLE);
  const closed = list.filter(({ id }) => model.spaceOf.has(id) && !model.reachesThread(viewer, id));
  expect([viewer.username, ...idsOf(closed)]).toEqual([viewer.username]);
}

async function expectSingleReads(model, viewer, thread, ownTag) {
  const reads = [
    ['GET question/info', { id: thread.id }, model.mayRead(viewer, thread)],
    ['GET answer/page', { question_id: thread.id }, model.mayRead(viewer, thread)],
    // A tag stays known where a revision has it.
    ['GET tag', { name: ownTag }, model.reachesThread(viewer, thread.id)],
    ...thread.answers.map((answer) => ['GET answer/info', { id: answer.id }, model.mayRead(viewer, thread, answer)]),
  ];
  for (const [call, input, mayRead] of reads) {
    const { code } = await viewer.attempt(call, input);
    expect([viewer.username, call, input, code === 200]).toEqual([viewer.username, call, input, mayRead]);
  }
}

async function expectLists(model, viewer, listed) {
  const isUnanswered = ({ answers }) => answers.every(({ isDeleted }) => isDeleted);
  await expectList(viewer, 'GET question/page', {}, listed);
  await expectList(viewer, 'GET question/page', { order: 'unanswered' }, listed.filter(isUnanswered));

  const shown = await viewer.call('GET spaces');
  for (const space of model.spaces.filter(({ isDeleted }) => !isDeleted)) {
    const here = listed.filter(({ id }) => model.spaceOf.get(id) === space);
    await expectList(viewer, 'GET question/page', { space: space.slug }, here);
    await expectList(
      viewer,
      'GET question/page',
      { space: space.slug, order: 'unanswered' },
      here.filter(isUnanswered),
    );
    expect(shown.find(({ slug }) => slug === space.slug)?.question_count ?? 0).toBe(here.length);
  }
}

/** `mainOf` has the tags that everyone knows, and `ownTags` one for each question. */
async function expectTags(model, viewer, listed, { mainOf, ownTags }) {
  const main = (slug) => mainOf.get(slug) ?? slug;
  const under = (slug) => listed.filter(({ tags }) => tags.map(main).includes(main(slug)));
  for (const tag of mainOf.keys()) {
    await expectList(viewer, 'GET question/page', { tag }, under(tag));
    expect((await viewer.call('GET tag', { name: tag })).question_count).toBe(under(tag).length);
  }

  const known = [...ownTags].flatMap(([id, slug]) => (model.reachesThread(viewer, id) ? slug : []));
  const expected = [...new Set(mainOf.values()), ...known].map((slug) => `${slug} ${under(slug).length}`);
  const { count, list } = await viewer.call('GET tags/page', WHOLE);
  expect([viewer.username, count, ...list.map((tag) => `${tag.slug_name} ${tag.question_count}`).sort()]).toEqual([
    viewer.username,
    expected.length,
    ...expected.sort(),
  ]);
}

/** A profile also lists an unlisted question for its author and its moderators, and an answer under a deleted one. */
async function expectProfile(model, viewer, threads, { id, username }) {
  const isShown = (post) => post.authorId === id && !post.isDeleted && model.reachesThread(viewer, post.questionId);
  const questions = threads.filter((one) => isShown(one) && (!one.isUnlisted || model.isInsider(viewer, one)));
  const answers = threads.flatMap((thread) => thread.answers).filter(isShown);
  await expectList(viewer, 'GET personal/question/page', { username }, questions, 'question_id');
  await expectList(viewer, 'GET personal/answer/page', { username }, answers, 'answer_id');
  expect(await viewer.call('GET personal/user/info', { username })).toMatchObject({
    question_count: questions.length,
    answer_count: answers.length,
  });
}

/** `threads` are all that the site has, and `recent` those that are also read one by one. */
export async function expectReadsToAgree(model, viewer, { threads, recent, owners, ...tags }) {
  const listed = threads.filter((thread) => model.isListed(viewer, thread));
  await expectSpacesToAgree(model, viewer);
  for (const thread of recent) await expectSingleReads(model, viewer, thread, tags.ownTags.get(thread.id));
  await expectLists(model, viewer, listed);
  await expectTags(model, viewer, listed, tags);
  for (const owner of owners) await expectProfile(model, viewer, threads, owner);
}
