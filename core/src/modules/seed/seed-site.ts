import { DAY, HOUR, MINUTE } from '../../kernel/clock';
import { sql, type Tx } from '../../kernel/database';
import { createAccount, findUserByEmail } from '../accounts';
import { createAnswer, moveAcceptance } from '../answers';
import { renderBody } from '../posts';
import { createQuestion, refreshHotScores, updateQuestion } from '../questions';
import type { Site } from '../site';
import { ensureTag } from '../tags';
import { answerTarget, changeVote, questionTarget } from '../votes';
import { generateHandle, generateThread, type GeneratedThread } from './generate';

const BATCH_SIZE = 50;
const QUESTIONS_PER_MEMBER = 10;
const FEWEST_MEMBERS = 12;
const LONGEST_HISTORY_MS = 730 * DAY;
const QUESTION_GAP_MS = 5 * HOUR;
const ANSWER_GAP_MS = 25 * MINUTE;
/** Reserved, so mail to a generated member goes nowhere. They have no password either. */
const DOMAIN = 'seed.invalid';

/** The site as it was, or would have been, at another time. */
const at = (site: Site, time: number): Site => ({ ...site, clock: () => time });

async function ensureMembers(site: Site, tx: Tx, count: number): Promise<number[]> {
  const ids: number[] = [];
  for (let number = 0; number < count; number += 1) {
    const name = generateHandle(number);
    const email = `${name}@${DOMAIN}`;
    const details = { username: name, displayName: name, email, passwordHash: null, verified: true };
    const user = (await findUserByEmail(tx, email)) ?? (await createAccount(site, tx, details));
    if (user) ids.push(user.id);
  }
  return ids;
}

/** Renders a thread, and returns how to post it through the same commands as members' posts. */
async function prepare(site: Site, thread: GeneratedThread, memberIds: number[]): Promise<(tx: Tx) => Promise<void>> {
  const idOf = (member: number): number => memberIds[member] as number;
  const [body, replies] = await Promise.all([
    renderBody(site, thread.question.markdown),
    Promise.all(thread.answers.map(async (post) => ({ ...post, body: await renderBody(site, post.markdown) }))),
  ]);

  return async (tx) => {
    const tags = [];
    for (const slug of thread.tags)
      tags.push(await ensureTag(site, tx, idOf(thread.question.author), { slug, name: slug }));
    const question = await createQuestion(site, tx, {
      authorId: idOf(thread.question.author),
      title: thread.title,
      body,
      tags,
    });
    await updateQuestion(site, tx, question, { viewCount: thread.views });
    for (const [voter, vote] of thread.question.votes)
      await changeVote(site, tx, idOf(voter), questionTarget(site, tx, question), 0, vote);

    for (const [index, reply] of replies.entries()) {
      const later = at(site, site.clock() + (index + 1) * ANSWER_GAP_MS);
      const answer = await createAnswer(later, tx, question, idOf(reply.author), reply.body);
      for (const [voter, vote] of reply.votes)
        await changeVote(later, tx, idOf(voter), answerTarget(later, tx, { answer, question }), 0, vote);
      if (index === thread.acceptedIndex) await moveAcceptance(later, tx, question.authorId, question, answer);
    }
  };
}

/** Adds generated threads that end a few hours ago. On a site that has some, the series goes on where it stopped. */
export async function seedSite(
  site: Site,
  count: number,
  onProgress: (done: number) => void,
): Promise<{ members: number }> {
  const gap = Math.floor(Math.min(QUESTION_GAP_MS, LONGEST_HISTORY_MS / count));
  const start = site.clock() - 3 * HOUR - gap * (count - 1);
  const [first = 0] = await site.db.values(
    sql`SELECT count(*) FROM questions JOIN users ON users.id = author_id WHERE email_key LIKE ${`%@${DOMAIN}`}`,
  );
  const members = Math.max(FEWEST_MEMBERS, Math.ceil((first + count) / QUESTIONS_PER_MEMBER));
  const memberIds = await site.db.write((tx) => ensureMembers(at(site, start - DAY), tx, members));

  for (let done = 0; done < count;) {
    const batch: ((tx: Tx) => Promise<void>)[] = [];
    for (; done < count && batch.length < BATCH_SIZE; done += 1) {
      batch.push(
        await prepare(at(site, start + done * gap), generateThread(first + done, memberIds.length), memberIds),
      );
    }
    await site.db.write(async (tx) => {
      for (const post of batch) await post(tx);
    });
    onProgress(done);
  }
  await refreshHotScores(site);
  return { members };
}
