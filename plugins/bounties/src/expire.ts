import { type Answer, POST_STATUS } from '@askloom/sdk/contract';
import { subjectOf, wireIdOf } from '@askloom/sdk/server';
import { type Bounty, type BountyHost, openBounties, unlessGone } from './bounty';
import { canWin, giveBack, payOut } from './settle';

const PAGE_SIZE = 20;

const keyOf = (answer: Answer): number => subjectOf('answer', answer.id).id;

/** The site lists the accepted answer first, and the rest by score. */
async function findWinner(host: BountyHost, bounty: Bounty): Promise<Answer | undefined> {
  const { min_score: minScore } = host.settings;
  const isAccepted = (answer: Answer): boolean => answer.accepted === 2;
  const deserves = (answer: Answer): boolean =>
    (isAccepted(answer) && keyOf(answer) !== bounty.acceptedAnswerId) ||
    (keyOf(answer) > bounty.lastAnswerId && answer.vote_count >= minScore);

  const query = { question_id: wireIdOf('question', bounty.questionId), page_size: PAGE_SIZE };
  for (let page = 1; ; page += 1) {
    const { count, list } = await host.content.call('GET answer/page', { ...query, order: 'default', page });
    const winner = list.find((answer) => canWin(bounty, answer) && deserves(answer));
    if (winner || page * PAGE_SIZE >= count) return winner;
  }
}

/** Gives the bounty back if its question can no longer be answered, and says whether that is so. */
export async function endIfUnanswerable(host: BountyHost, bounty: Bounty): Promise<boolean> {
  const id = wireIdOf('question', bounty.questionId);
  const question = await unlessGone(host.content.call('GET question/info', { id }));
  if (question?.is_article) await giveBack(host, bounty, 'converted');
  else if (question?.status === POST_STATUS.normal) return false;
  else await giveBack(host, bounty, question ? 'closed' : 'deleted');
  return true;
}

/** No event comes for what happened while the plugin was off. Each job takes one page of the open bounties. */
export async function catchUp(host: BountyHost, offset: number): Promise<void> {
  const page = await openBounties(host).find({ offset, limit: PAGE_SIZE });
  let kept = 0;
  for (const { document } of page) if (!(await endIfUnanswerable(host, document))) kept += 1;
  if (page.length === PAGE_SIZE) await host.jobs.enqueue({ task: 'catch up', offset: offset + kept });
}

export async function expire(host: BountyHost, bounty: Bounty): Promise<void> {
  if (await endIfUnanswerable(host, bounty)) return;
  const winner = await findWinner(host, bounty);
  if (!winner || !(await payOut(host, bounty, winner, 'expiry'))) await giveBack(host, bounty, 'expired');
}
