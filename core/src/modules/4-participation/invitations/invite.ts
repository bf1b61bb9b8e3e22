import { LIMITS } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { users } from '../../2-members/accounts';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost } from '../../3-content/posts';
import { invitations, invitedTo } from './model';

/**
 * Only those who are new on the list hear of it. Without `removedIds` the list is replaced, and names of nobody, or of
 * someone who could not answer, are dropped. With them the names are added, and such a one is refused.
 */
export async function invite(
  site: Site,
  access: MemberAccess,
  questionId: number,
  { usernames, removedIds }: { usernames: string[]; removedIds?: number[] },
): Promise<void> {
  ensureCan(access, 'invite');
  const names = usernames.map((name) => name.trim().toLowerCase());

  await site.db.write(async (tx) => {
    ensureCan(access, 'invite', await lockPost(tx, access, { type: 'question', id: questionId }));
    const named = await tx.select(users, sql`WHERE username ${isIn(names)} AND status = 'normal' ORDER BY username`);
    const name = removedIds && names.find((one) => !named.some(({ username }) => username === one));
    if (name !== undefined) throw invalid('invite_user', 'validation.invitee', { name });

    const kept = removedIds ? (await invitedTo(tx, questionId)).filter((id) => !removedIds.includes(id)) : [];
    const wanted = [...new Set([...kept, ...named.map(({ id }) => id)])];
    const limit = LIMITS.invitations.max;
    if (wanted.length > limit) throw invalid('invite_user', 'validation.invitations', { limit });

    await tx.query(sql`DELETE FROM invitations WHERE question_id = ${questionId} AND NOT user_id ${isIn(wanted)}`);
    for (const userId of wanted) {
      if (!(await tx.insertIfNew(invitations, { questionId, userId }))) continue;
      site.outbox.emit(tx, 'question.invited', { postId: questionId, actorId: access.viewer.id, userId });
    }
  });
}
