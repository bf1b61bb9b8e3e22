import type { UserBrief } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { invitedTo } from './model';

export async function presentInvited(site: Site, questionId: number): Promise<UserBrief[]> {
  const ids = await invitedTo(site.db, questionId);
  const people = await loadPeople(site.db, ids);
  return ids.map((id) => presentUser(site, loaded(people, id))).filter(({ status }) => status !== 'deleted');
}
