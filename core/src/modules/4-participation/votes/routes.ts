import { parseId } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { castVote } from './cast-vote';
import { voteStatusOf } from './model';

const DIRECTIONS = [
  ['POST vote/up', 1],
  ['POST vote/down', -1],
] as const;

export function setUpVotes(site: Site, api: Api): void {
  for (const [call, direction] of DIRECTIONS) {
    api.on(call, async ({ viewer, input }) => {
      const ref = parseId(input.object_id);
      if (!ref) throw new Refusal('error.object.not_found');
      const { up, down, own } = await castVote(site, viewer, ref, direction, input.is_cancel ?? false);
      return { up_votes: up, down_votes: down, votes: up - down, vote_status: voteStatusOf(own) };
    });
  }
}
