import { answer, ask, comment, editOf, newSite, setThresholds } from '#test/sites';

let site;
let asker;
let helper;
let moderator;

beforeAll(async () => {
  site = await newSite();
  await setThresholds(site);
  [asker, helper, moderator] = [await site.addMember(), await site.addMember(), await site.addMember('moderator')];
});

/** Oldest first. */
const timelineOf = async (client, id, votes) =>
  (await client.call('GET activity/timeline', { object_id: id, show_vote: votes })).timeline.reverse();
const kindsIn = (timeline) => timeline.map((event) => event.activity_type + (event.cancelled ? ' (cancelled)' : ''));

test('a question and its answer each tell of all that happened to them', async () => {
  const question = await ask(asker);
  const { id } = question;
  await asker.call('PUT question', editOf(question, { title: 'Better', edit_summary: '<b>Shorter</b>' }));
  const posted = await answer(helper, question);
  await helper.call('PUT answer', { id: posted.id, content: 'A better answer.' });
  await comment(helper, question, 'On the *question*.');
  await comment(asker, posted);
  await helper.call('DELETE comment', { comment_id: (await comment(helper, question)).comment_id });
  await asker.call('POST answer/acceptance', { question_id: id, answer_id: posted.id });
  await asker.call('POST answer/acceptance', { question_id: id });
  await moderator.call('PUT question/status', { id, close_type: 59, close_msg: 'Enough' });
  await moderator.call('PUT question/reopen', { question_id: id });
  for (const operation of ['pin', 'unpin', 'hide', 'show'])
    await moderator.call('PUT question/operation', { id, operation });
  await moderator.call('DELETE answer', { id: posted.id });
  await moderator.call('POST answer/recover', { answer_id: posted.id });
  await moderator.call('DELETE question', { id });
  await moderator.call('POST question/recover', { question_id: id });

  const timeline = await timelineOf(helper, id);
  expect(kindsIn(timeline).join()).toBe(
    'asked,edited,answered,commented,accept (cancelled),closed,reopened,pin,unpin,hide,show,deleted,undeleted',
  );
  expect(timeline.map((event) => event.comment).filter(Boolean)).toEqual([
    '&lt;b&gt;Shorter&lt;/b&gt;',
    '<p>On the <em>question</em>.</p>\n',
    'Something else: Enough',
  ]);
  expect(kindsIn(await timelineOf(asker, posted.id)).join()).toBe(
    'answered,edited,commented,accept (cancelled),deleted,undeleted',
  );

  const compared = { new_revision_id: timeline[1].revision_id, old_revision_id: timeline[0].revision_id };
  expect(await helper.call('GET activity/timeline/detail', compared)).toMatchObject({
    new_revision: { title: 'Better' },
    old_revision: { title: question.title, tags: [{ slug_name: 'support' }] },
  });
  expect(
    (await helper.call('GET activity/timeline/detail', { ...compared, old_revision_id: '0' })).old_revision,
  ).toBeNull();
});

test('votes show when asked for, undone ones stay, and only admins see who voted down', async () => {
  const { id } = await ask(asker);
  await helper.call('POST vote/up', { object_id: id });
  await helper.call('POST vote/down', { object_id: id });

  expect(kindsIn(await timelineOf(asker, id))).toEqual(['asked']);
  expect(kindsIn(await timelineOf(asker, id, true))).toEqual(['asked', 'upvote (cancelled)', 'downvote']);
  expect((await timelineOf(moderator, id, true))[2].user_info).toMatchObject({ id: '', username: 'N/A' });
  expect((await timelineOf(site.admin, id, true))[2].user_info.username).toBe(helper.username);
});

test('a tag has a timeline too', async () => {
  await moderator.call('POST tag', { slug_name: 'brief', display_name: 'Brief', original_text: 'Short-lived.' });
  const { tag_id: id } = await moderator.call('GET tag', { name: 'brief' });
  await moderator.call('PUT tag', { tag_id: id, original_text: 'Very short-lived.' });
  await moderator.call('DELETE tag', { tag_id: id });
  expect((await asker.attempt('GET activity/timeline', { object_id: id })).code).toBe(400);
  await moderator.call('POST tag/recover', { tag_id: id });
  expect(kindsIn(await timelineOf(asker, id))).toEqual(['created', 'edited', 'deleted', 'undeleted']);
});
