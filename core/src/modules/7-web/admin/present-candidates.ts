import type { Candidate } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import type { Reader } from '../../../kernel/database';
import type { User } from '../../2-members/accounts';
import { loadReputations } from '../../2-members/reputation';

/** Loads what tells these namesakes apart, and returns how to present each. */
export async function candidatePresenter(db: Reader, people: User[]): Promise<(user: User) => Candidate> {
  const reputations = await loadReputations(db, [...new Set(people.map(({ id }) => id))]);
  return ({ id, username, displayName, role, createdAt }) => ({
    user_id: String(id),
    username,
    display_name: displayName,
    rank: reputations.get(id) ?? 0,
    is_staff: role !== 'user',
    created_at: unixSeconds(createdAt),
  });
}
