import { LIMITS } from '@askloom/sdk/contract';
import { isIn, sql, type Sql, type Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { activeUser, notBot, users } from '../../2-members/accounts';
import { findGroupByHandle, memberOf } from '../../2-members/groups';
import { ensureCan, type MemberAccess, membersAt } from '../../3-content/access';
import { lockPost, type QuestionPost } from '../../3-content/posts';
import { groupInvitations, groupsInvitedTo, invitations, invitedTo } from './model';

interface Invitees {
  usernames: string[];
  removedIds?: number[];
  /** All the groups that are to be invited. Without it they stay as they are. */
  handles?: string[];
}

const outsiders = ({ question }: QuestionPost): Sql => sql`NOT ${membersAt(question.spaceId)}`;

/**
 * Without `removedIds` the list is replaced, and names of nobody, or of someone who could not answer, are dropped. With
 * them the names are added, and such a one is refused. Someone who cannot read the space is refused either way.
 */
async function invitePeople(
  site: Site,
  tx: Tx,
  actorId: number,
  post: QuestionPost,
  { usernames, removedIds }: Invitees,
): Promise<void> {
  const questionId = post.id;
  const names = usernames.map((name) => name.trim().toLowerCase());
  const areNamed = sql`username ${isIn(names)} AND status = 'normal' AND ${notBot}`;
  const named = await tx.select(users, sql`WHERE ${areNamed} ORDER BY username`);
  const name = removedIds && names.find((one) => !named.some(({ username }) => username === one));
  if (name !== undefined) throw invalid('invite_user', 'validation.invitee', { name });
  const [outsider] = await tx.values<string>(sql`SELECT username FROM users WHERE ${areNamed} AND ${outsiders(post)}`);
  if (outsider) throw invalid('invite_user', 'unreached.invitee', { name: outsider });

  const kept = removedIds ? await invitedTo(tx, post.question) : [];
  const wanted = [...new Set([...kept.filter((id) => !removedIds?.includes(id)), ...named.map(({ id }) => id)])];
  const limit = LIMITS.invitations.max;
  if (wanted.length > limit) throw invalid('invite_user', 'validation.invitations', { limit });

  await tx.query(sql`DELETE FROM invitations WHERE question_id = ${questionId} AND NOT user_id ${isIn(wanted)}`);
  for (const userId of wanted) {
    if (!(await tx.insertIfNew(invitations, { questionId, userId }))) continue;
    site.outbox.emit(tx, 'question.invited', { postId: questionId, actorId, userId });
  }
}

/** Returns the handles of those that are new. One that has members, of whom none can read the space, is refused. */
async function inviteGroups(
  site: Site,
  tx: Tx,
  actorId: number,
  post: QuestionPost,
  handles: string[],
): Promise<string[]> {
  const questionId = post.id;
  const unwanted = new Set(await groupsInvitedTo(tx, questionId));
  const added: string[] = [];
  for (const handle of handles) {
    const group = await findGroupByHandle(tx, handle);
    if (!group) throw invalid('invite_groups', 'error.group.unknown', { handle });
    const groupId = group.id;
    unwanted.delete(groupId);
    if (!(await tx.insertIfNew(groupInvitations, { questionId, groupId }))) continue;

    const members = sql`${memberOf([groupId])} AND ${activeUser}`;
    const outside = await tx.count(users, sql`${members} AND ${outsiders(post)}`);
    if (outside > 0 && outside === (await tx.count(users, members)))
      throw invalid('invite_groups', 'unreached.invited_group', { name: group.name });
    added.push(group.handle);
    site.outbox.emit(tx, 'question.group_invited', { postId: questionId, actorId, groupId });
  }
  for (const groupId of unwanted) await tx.delete(groupInvitations, { questionId, groupId });
  return added;
}

/** Only those who are new on the list hear of it. Returns the question's space, and the handles of the new groups. */
export function invite(
  site: Site,
  access: MemberAccess,
  questionId: number,
  invitees: Invitees,
): Promise<{ spaceId: number; newGroups: string[] }> {
  ensureCan(access, 'invite');
  const actorId = access.viewer.id;
  return site.db.write(async (tx) => {
    const post = await lockPost(tx, access, { type: 'question', id: questionId });
    ensureCan(access, 'invite', post);
    await invitePeople(site, tx, actorId, post, invitees);
    const newGroups = invitees.handles ? await inviteGroups(site, tx, actorId, post, invitees.handles) : [];
    return { spaceId: post.question.spaceId, newGroups };
  });
}
