import { eventually, CallFailed } from '@askloom/sdk/testing';
import { setTimeout as delay } from 'node:timers/promises';
import { keyOf } from '@askloom/sdk/contract';
import { answer, ask, comment, runSql } from './sites';
import { newTeam } from './spaces';

/** Members who ask, answer, comment, vote and use a space without a pause, and note what the site acknowledged and refused. */
export async function startWriters(site) {
  const members = [await site.addMember(), await site.addMember(), await site.addMember()];
  const team = await newTeam(site, ...members);
  const log = { posts: [], votes: [], inSpace: [], refusals: [], lostConnections: 0 };
  let isStopped = false;

  const write = async (member) => {
    const question = await ask(member);
    log.posts.push(keyOf('question', question.id));
    log.posts.push(keyOf('answer', (await answer(site.admin, question)).id));
    log.posts.push(keyOf('comment', (await comment(member, question)).comment_id));
    await site.admin.call('POST vote/up', { object_id: question.id });
    log.votes.push(keyOf('question', question.id));
  };
  const writeInSpace = async (member) => {
    const article = await ask(member, { space: team.slug, is_article: true });
    log.inSpace.push(keyOf('question', article.id));
    await member.call('PUT question/editors', { id: article.id, add_groups: [team.group.handle] });
    const question = await ask(member);
    await answer(site.admin, question);
    await site.admin.call('PUT question/space', { id: question.id, space: team.slug });
    log.inSpace.push(keyOf('question', question.id));
  };
  const running = members.map(async (member, index) => {
    while (!isStopped) {
      try {
        await (index === 0 ? writeInSpace : write)(member);
      } catch (error) {
        if (error instanceof CallFailed) log.refusals.push(error.envelope);
        else log.lostConnections += 1;
        await delay(50);
      }
    }
  });

  return {
    log,
    /** Resolves once some more writes have been acknowledged. */
    progress(count = 10) {
      const goal = log.posts.length + count;
      return eventually(() => expect(log.posts.length).toBeGreaterThanOrEqual(goal), 60_000);
    },
    async stop() {
      isStopped = true;
      await Promise.all(running);
    },
  };
}

/** Every acknowledged write is there, the work that it queued has been done, and `askloom check` agrees. */
export async function expectNothingLost(site, { posts, votes, inSpace }) {
  const valuesOf = async (statement) => (await runSql(site, statement)).flatMap(Object.values);
  expect(await valuesOf('SELECT id FROM posts')).toEqual(expect.arrayContaining(posts));
  expect(await valuesOf('SELECT id FROM questions WHERE score = 1')).toEqual(expect.arrayContaining(votes));
  expect(inSpace).not.toEqual([]);
  expect(await valuesOf('SELECT id FROM questions WHERE space_id <> 1')).toEqual(expect.arrayContaining(inSpace));
  await eventually(
    async () => expect(await valuesOf("SELECT queue FROM jobs WHERE queue LIKE '%events%'")).toEqual([]),
    90_000,
  );
  expect(await site.run('check')).toMatchObject({ code: 0 });
}
