import { LIMITS } from '@askloom/sdk/contract';
import { isIn, sql, type Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { users } from '../../2-members/accounts';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost } from '../../3-content/posts';
import { invitations } from './model';

const tidied = (names: string[]): string[] => names.map((name) => name.trim().toLowerCase());

/** The list that results from one member's changes to `base`, with whatever others have changed since. */
async function withChanges(tx: Tx, questionId: number, base: string[], names: string[]): Promise<string[]> {
  const present = await tx.values<string>(
    sql`SELECT username FROM invitations JOIN users ON users.id = user_id WHERE question_id = ${questionId}`,
  );
  const kept = present.filter((name) => names.includes(name) || !base.includes(name));
  return [...new Set([...kept, ...names.filter((name) => !base.includes(name))])];
}

/**
 * Only those who are new on the list hear of it. Without a `base`, the list is replaced, and names of nobody, or of
 * someone who could not answer, are dropped. With one, adding such a name is refused.
 */
export async function invite(
  site: Site,
  access: MemberAccess,
  questionId: number,
  typed: { usernames: string[]; base?: string[] },
): Promise<void> {
  ensureCan(access, 'invite');
  const names = tidied(typed.usernames);
  const base = typed.base && tidied(typed.base);

  await site.db.write(async (tx) => {
    ensureCan(access, 'invite', await lockPost(tx, access, { type: 'question', id: questionId }));
    const listed = base ? await withChanges(tx, questionId, base, names) : names;
    const wanted = await tx.select(users, sql`WHERE username ${isIn(listed)} AND status = 'normal' ORDER BY username`);
    const name = base && names.find((one) => !base.includes(one) && !wanted.some(({ username }) => username === one));
    if (name !== undefined) throw invalid('invite_user', 'validation.invitee', { name });
    const limit = LIMITS.invitations.max;
    if (wanted.length > limit) throw invalid('invite_user', 'validation.invitations', { limit });

    const ids = wanted.map(({ id }) => id);
    await tx.query(sql`DELETE FROM invitations WHERE question_id = ${questionId} AND NOT user_id ${isIn(ids)}`);
    for (const userId of ids) {
      if (!(await tx.insertIfNew(invitations, { questionId, userId }))) continue;
      await site.outbox.emit(tx, 'question.invited', { postId: questionId, actorId: access.viewer.id, userId });
    }
  });
}
