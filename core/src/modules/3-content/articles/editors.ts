import { LIMITS } from '@askloom/sdk/contract';
import { isIn, sql, type Sql, type Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { activeUser, notBot, users } from '../../2-members/accounts';
import { findGroupByHandle, loadGroups, memberOf } from '../../2-members/groups';
import { ensureCan, type MemberAccess, membersAt } from '../access';
import type { QuestionPost } from '../posts';
import { type Editors, editorsOf, type Question, questions } from '../questions';

/** It names only what changes, so that two people who have the list open undo nothing of each other's. */
interface EditorChanges {
  usernames: string[];
  handles: string[];
  removed: Editors;
}

/** A condition on `users`: being named lets them edit it. */
export const ableToEdit = ({ spaceId }: Question): Sql => sql`${activeUser} AND ${membersAt(spaceId, 'answer')}`;

async function requireMember(tx: Tx, article: Question, typed: string): Promise<number> {
  const name = typed.trim().replace(/^@/, '').toLowerCase();
  const [id] = await tx.values(sql`SELECT id FROM users WHERE username = ${name} AND ${activeUser} AND ${notBot}`);
  if (!id) throw invalid('add_users', 'article.editors.unknown', { name });
  if ((await tx.count(users, sql`id = ${id} AND ${ableToEdit(article)}`)) === 0)
    throw invalid('add_users', 'article.editors.outsider', { name });
  return id;
}

/** An empty group is accepted, since it may be filled later. */
async function requireGroup(tx: Tx, article: Question, handle: string): Promise<number> {
  const group = await findGroupByHandle(tx, handle);
  if (!group) throw invalid('add_groups', 'error.group.unknown', { handle });
  const members = sql`${memberOf([group.id])} AND ${activeUser}`;
  if ((await tx.count(users, members)) > 0 && (await tx.count(users, sql`${members} AND ${ableToEdit(article)}`)) === 0)
    throw invalid('add_groups', 'article.editors.outside_group', { name: group.name });
  return group.id;
}

/** Only those who are new on the list hear of it. Deleted accounts and groups make room for them. */
export async function chooseEditors(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  post: QuestionPost,
  { usernames, handles, removed }: EditorChanges,
): Promise<void> {
  ensureCan(access, 'chooseEditors', post);
  const { id, row: article } = post;
  const before = editorsOf(article);
  const deleted = await tx.values(sql`SELECT id FROM users WHERE id ${isIn(before.userIds)} AND status = 'deleted'`);

  const people = new Set(before.userIds);
  for (const userId of [...removed.userIds, ...deleted]) people.delete(userId);
  for (const username of usernames) people.add(await requireMember(tx, article, username));
  people.delete(article.authorId);
  if (people.size > LIMITS.editors.max) throw invalid('add_users', 'article.editors.too_many', LIMITS.editors);

  const existing = await loadGroups(tx);
  const groups = new Set(before.groupIds.filter((one) => existing.has(one) && !removed.groupIds.includes(one)));
  for (const handle of handles) groups.add(await requireGroup(tx, article, handle));
  if (groups.size > LIMITS.editorGroups.max)
    throw invalid('add_groups', 'article.editors.too_many', LIMITS.editorGroups);

  const editors: Editors = { userIds: [...people], groupIds: [...groups] };
  await tx.update(questions, { id }, { namedEditors: JSON.stringify(editors) });
  const userIds = [...people].filter((userId) => !before.userIds.includes(userId));
  const groupIds = [...groups].filter((groupId) => !before.groupIds.includes(groupId));
  if (userIds.length + groupIds.length > 0)
    site.outbox.emit(tx, 'question.editors_named', { postId: id, actorId: access.viewer.id, userIds, groupIds });
}
