import { type Api, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import { lockPost, unreachedAmong } from '../posts';
import { convert } from './convert';
import { chooseEditors } from './editors';

export function setUpArticles(site: Site, api: Api<Access>): void {
  const { db } = site;

  api.on('PUT question/editors', async ({ access, input, t }) => {
    const { add_users: usernames = [], add_groups: handles = [] } = input;
    const { remove_user_ids: userIds = [], remove_group_ids: groupIds = [] } = input;
    const removed = { userIds: userIds.map(Number), groupIds: groupIds.map(Number) };
    const { spaceId } = await db.write(async (tx) => {
      const post = await lockPost(tx, access, requireRef('question', input.id));
      await chooseEditors(site, tx, access, post, { usernames, handles, removed });
      return post.question;
    });
    return handles.length > 0 ? { warning: await unreachedAmong(db.backgroundReader, t, spaceId, handles) } : {};
  });

  api.on('PUT question/kind', ({ access, input }) =>
    db.write(async (tx) =>
      convert(site, tx, access, await lockPost(tx, access, requireRef('question', input.id)), input.is_article),
    ),
  );
}
