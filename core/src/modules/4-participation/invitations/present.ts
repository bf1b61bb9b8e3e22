import type { GroupBrief, UserBrief } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { hasOwnGroups, loadGroups, presentGroupBrief } from '../../2-members/groups';
import type { Question } from '../../3-content/questions';
import { groupsInvitedTo, invitedTo } from './model';

export async function presentInvited(site: Site, question: Question): Promise<UserBrief[]> {
  const ids = await invitedTo(site.db, question);
  const people = await loadPeople(site.db, ids);
  return ids.map((id) => presentUser(site, loaded(people, id))).filter(({ status }) => status !== 'deleted');
}

export async function presentInvitedGroups({ db }: Site, question: Question, t: Translate): Promise<GroupBrief[]> {
  const ids = !question.isArticle && (await hasOwnGroups(db)) ? await groupsInvitedTo(db, question.id) : [];
  if (ids.length === 0) return [];
  const invited = [...(await loadGroups(db)).values()].filter(({ id }) => ids.includes(id));
  return invited.map((group) => presentGroupBrief(group, t));
}
