import type { MemberRecord, PostFacts } from '@askloom/sdk/server';
import { EXPERT, type HealthHost, presentOwnerId, type Upkeep } from './upkeep';

const MOST_MODERATORS = 20;

/** Those of these members who can own a post in a space: they are active, and may take part there. */
export async function ableAmong(host: HealthHost, ids: number[], spaceId: number): Promise<MemberRecord[]> {
  const members = await host.members.find({ ids, spaceId, level: 'answer', limit: 500 });
  return members.filter(({ status }) => status === 'active');
}

/** Its owner. Unless they can verify it, also its experts, or failing those the moderators of its space. */
export async function keepersOf(host: HealthHost, { spaceId, tagIds }: PostFacts, upkeep: Upkeep): Promise<number[]> {
  const ownerId = presentOwnerId(upkeep);
  const moderators = (ids?: number[]): Promise<MemberRecord[]> =>
    host.members.find({ ids, spaceId, level: 'moderate', limit: MOST_MODERATORS });
  const experts = await host.roles.holders({ name: EXPERT, spaceId, tagIds });
  if (ownerId && (experts.includes(ownerId) || (await moderators([ownerId])).length > 0)) return [ownerId];

  const verifiers = experts.length > 0 ? experts : (await moderators()).map(({ id }) => id);
  return [ownerId, ...verifiers].filter(Boolean).slice(0, 500);
}

/** Nobody is told what they did themselves. */
export const others = (actorId: number | null, ...ids: number[]): number[] =>
  [...new Set(ids)].filter((id) => id !== 0 && id !== actorId);
