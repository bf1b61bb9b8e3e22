import { keyOf } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import { type Api, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import type { Access } from '../../3-content/access';
import { openQuestion } from '../../3-content/posts';
import { invite } from './invite';
import { invitedTo } from './model';

export function setUpInvitations(site: Site, api: Api<Access>): void {
  api.on('GET question/invite', async ({ access, input }) => {
    const question = await openQuestion(site.db, access, keyOf('question', input.id));
    const ids = await invitedTo(site.db, question.id);
    const people = await loadPeople(site.db, ids);
    return ids.map((id) => presentUser(site, loaded(people, id))).filter(({ status }) => status !== 'deleted');
  });
  api.on('PUT question/invite', ({ access, input }) =>
    invite(site, access, requireKey('question', input.id), {
      usernames: input.invite_user ?? [],
      removedIds: input.remove_user_ids?.map(Number),
    }),
  );
}
