import { type Collection, type Host, isCallError } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** An open bounty, under its question's id. The question's fields show it, and change in the same batches. */
export interface Bounty {
  /** Tells it from an earlier or a later bounty on the same question. */
  id: string;
  questionId: number;
  stakerId: number;
  amount: number;
  endsAt: number;
  /** These two are as they were when it was offered, or 0. */
  lastAnswerId: number;
  acceptedAnswerId: number;
}

export type Job =
  ({ task: 'remind' | 'expire' } & Pick<Bounty, 'id' | 'questionId'>) | { task: 'catch up'; offset: number };

export type Types = { settings: Settings; job: Job };

export type BountyHost = Host<Types>;

export const OPEN = 'open';

export const openBounties = (host: BountyHost): Collection<Bounty> => host.collection(OPEN);

export const bountyOn = (host: BountyHost, questionId: number | null): Promise<Bounty | null> =>
  openBounties(host).get(String(questionId));

/** Null for a post that is deleted or held. Any other failure is thrown, so that no bounty is settled on a guess. */
export async function unlessGone<Reply>(reading: Promise<Reply>): Promise<Reply | null> {
  try {
    return await reading;
  } catch (error) {
    if (isCallError(error) && error.reason.endsWith('.not_found')) return null;
    throw error;
  }
}
