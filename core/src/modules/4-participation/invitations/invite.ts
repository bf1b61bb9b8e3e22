import { isIn, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost } from '../../3-content/posts';
import { invitations } from './model';

/** Names of nobody, or of someone who could not answer, are dropped. Only those who are new on the list hear of it. */
export async function invite(site: Site, access: MemberAccess, questionId: number, usernames: string[]): Promise<void> {
  ensureCan(access, 'invite');
  const names = usernames.map((name) => name.trim().toLowerCase());

  await site.db.write(async (tx) => {
    ensureCan(access, 'invite', await lockPost(tx, access, { type: 'question', id: questionId }));
    const wanted = await tx.values(
      sql`SELECT id FROM users WHERE username ${isIn(names)} AND status = 'normal' ORDER BY username`,
    );
    await tx.query(sql`DELETE FROM invitations WHERE question_id = ${questionId} AND NOT user_id ${isIn(wanted)}`);
    for (const userId of wanted) {
      if (!(await tx.insertIfNew(invitations, { questionId, userId }))) continue;
      await site.outbox.emit(tx, 'question.invited', { postId: questionId, actorId: access.viewer.id, userId });
    }
  });
}
