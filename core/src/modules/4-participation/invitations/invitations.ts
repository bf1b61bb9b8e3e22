import { keyOf } from '@askloom/sdk/contract';
import { column, defineTable, isIn, loaded, type Reader, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, type Member, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { ensureMay } from '../../2-members/reputation';
import { isPublished } from '../../3-content/posts';
import { lockQuestion, openQuestion } from '../../3-content/questions';

export const invitations = defineTable('invitations', {
  id: column.generatedKey,
  questionId: column.integer,
  userId: column.integer,
});

function invitedTo(db: Reader, questionId: number): Promise<number[]> {
  return db.values(sql`SELECT user_id FROM invitations WHERE question_id = ${questionId} ORDER BY id`);
}

/** Names of nobody, or of someone who could not answer, are dropped. Only those who are new on the list hear of it. */
async function invite(site: Site, actor: Member, questionId: number, usernames: string[]): Promise<void> {
  ensureMay(site, actor, 'answer.invite_someone_to_answer');
  const names = usernames.map((name) => name.trim().toLowerCase());

  await site.db.write(async (tx) => {
    const question = await lockQuestion(tx, questionId);
    if (!question || !isPublished(question)) throw new Refusal('error.question.not_found');
    const wanted = await tx.values(
      sql`SELECT id FROM users WHERE username ${isIn(names)} AND status = 'normal' ORDER BY username`,
    );
    await tx.query(sql`DELETE FROM invitations WHERE question_id = ${questionId} AND NOT user_id ${isIn(wanted)}`);
    for (const userId of wanted) {
      if (!(await tx.insertIfNew(invitations, { questionId, userId }))) continue;
      await site.outbox.emit(tx, 'question.invited', { postId: questionId, actorId: actor.id, userId });
    }
  });
}

export function setUpInvitations(site: Site, api: Api): void {
  api.on('GET question/invite', async ({ viewer, input }) => {
    const question = await openQuestion(site.db, viewer, keyOf('question', input.id));
    const ids = await invitedTo(site.db, question.id);
    const people = await loadPeople(site.db, ids);
    return ids.map((id) => presentUser(site, loaded(people, id))).filter(({ status }) => status !== 'deleted');
  });
  api.on('PUT question/invite', ({ viewer, input }) =>
    invite(site, viewer, requireKey('question', input.id), input.invite_user ?? []),
  );
}
