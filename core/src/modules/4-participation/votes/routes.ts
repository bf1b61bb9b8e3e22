import { parseId } from '@askloom/sdk/contract';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { refAmong } from '../../3-content/posts';
import { castVote } from './cast-vote';
import { voteStatusOf } from './model';

const DIRECTIONS = [
  ['POST vote/up', 1],
  ['POST vote/down', -1],
] as const;

export function setUpVotes(site: Site, api: Api<Access>): void {
  for (const [call, direction] of DIRECTIONS) {
    api.on(call, async ({ access, input }) => {
      const ref = refAmong(parseId(input.object_id), 'question', 'answer', 'comment');
      const { up, down, own } = await castVote(site, access, ref, direction, input.is_cancel ?? false);
      return { up_votes: up, down_votes: down, votes: up - down, vote_status: voteStatusOf(own) };
    });
  }
}
