import { ROLE_IDS } from '@askloom/sdk/contract';
import { loaded, raw, sql, type Sql } from '../../../kernel/database';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentManagedUser, type User } from '../../2-members/accounts';
import { withSecondFactor } from '../../2-members/second-factors';
import { mergeAccounts, requirePair } from './merge-accounts';
import { roleAfter } from './merge-profiles';
import { DROP_VOTES, dropSurplusVotes, surplusVotes } from './merge-votes';

export function setUpAccountMerges(site: Site, api: Api): void {
  const { db } = site;
  site.jobs.handleOnce(DROP_VOTES, (tx, merged) => dropSurplusVotes(site, tx, merged));

  api.on('POST admin/user/merge/preview', async ({ viewer, input, t }) => {
    const pair = await requirePair(db, viewer, Number(input.user_id), Number(input.into_user_id));
    const { from, into } = pair;
    const holder = into.email === null ? from : into;
    const ids = [from.id, into.id];
    const [people, protectedIds] = [await loadPeople(db, ids), await withSecondFactor(db, ids)];
    const present = ({ id }: User): ReturnType<typeof presentManagedUser> =>
      presentManagedUser(site, loaded(people, id), protectedIds.has(id), t);
    const count = async (table: string, condition: Sql = sql`author_id = ${from.id}`): Promise<number> =>
      (await db.backgroundReader.values(sql`SELECT count(*) FROM ${raw(table)} WHERE ${condition}`))[0] ?? 0;
    return {
      merged: present(from),
      kept: present(into),
      questions: await count('questions'),
      answers: await count('answers'),
      comments: await count('comments'),
      votes: await count('votes', sql`user_id = ${from.id}`),
      dropped_votes: await count('votes', surplusVotes({ fromId: from.id, intoId: into.id })),
      e_mail: holder.email ?? '',
      is_unproven: holder.email !== null && (!holder.verified || (holder.addressUnproven && holder.role === 'user')),
      role_id: ROLE_IDS[roleAfter(pair)],
    };
  });

  api.on('POST admin/user/merge', ({ viewer, input }) =>
    mergeAccounts(site, viewer, Number(input.user_id), Number(input.into_user_id)),
  );
}
