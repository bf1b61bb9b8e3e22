import { keyOf } from '@askloom/sdk/contract';
import { type Api, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { openQuestion, unreachedAmong } from '../../3-content/posts';
import { invite } from './invite';
import { presentInvited } from './present';

export function setUpInvitations(site: Site, api: Api<Access>): void {
  api.on('GET question/invite', async ({ access, input }) => {
    const { question } = await openQuestion(site.db, access, keyOf('question', input.id));
    return presentInvited(site, question);
  });
  api.on('PUT question/invite', async ({ access, input }) => {
    await invite(site, access, requireKey('question', input.id), {
      usernames: input.invite_user ?? [],
      removedIds: input.remove_user_ids?.map(Number),
    });
  });
  api.on('PUT question/invitees', async ({ access, input, t }) => {
    const isOnlyGroups = input.invite_groups && !input.invite_user;
    const { spaceId, newGroups } = await invite(site, access, requireKey('question', input.id), {
      usernames: input.invite_user ?? [],
      removedIds: input.remove_user_ids?.map(Number) ?? (isOnlyGroups ? [] : undefined),
      handles: input.invite_groups,
    });
    return newGroups.length > 0
      ? { warning: await unreachedAmong(site.db.backgroundReader, t, spaceId, newGroups) }
      : {};
  });
}
