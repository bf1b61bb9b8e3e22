// Likes, bookmarks and what members watch.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import type { Forum, Post } from './forum';
import type { Row } from './row';
import type { Tags } from './tags';

/** Of `post_action_type_id`. Later versions keep bookmarks in a table of their own. */
const [BOOKMARK, LIKE] = [1, 2];
/** The `notification_level` after it is watching for new topics only. */
const WATCHING = 3;

export function activityReaders(
  forum: Forum,
  access: Access,
  tags: Tags,
): Record<string, (row: Row) => ArchiveRecord | undefined> {
  function onPost(row: Row, post: Post | undefined): { post: number; member: number; created_at?: string } | undefined {
    const member = row.number('user_id');
    if (!post?.kind || member < 1 || !forum.users.has(member)) return undefined;
    return { post: post.id, member, created_at: row.moment('created_at') };
  }

  function follow(row: Row, what: Partial<ArchiveRecord<'follow'>> | false): ArchiveRecord | undefined {
    const member = row.number('user_id');
    const isWatching = row.number('notification_level') >= WATCHING && member > 0 && forum.users.has(member);
    return isWatching && what ? { type: 'follow', member, ...what } : undefined;
  }

  return {
    post_actions(row) {
      const action = !row.has('deleted_at') && onPost(row, forum.posts.get(row.number('post_id')));
      if (!action) return undefined;
      const type = row.number('post_action_type_id');
      if (type === LIKE) return { type: 'vote', ...action, value: 1 };
      if (type !== BOOKMARK) forum.skip('flags');
      return type === BOOKMARK && !forum.rowCounts.has('bookmarks') ? { type: 'bookmark', ...action } : undefined;
    },
    bookmarks(row) {
      const [kind, id] = [row.text('bookmarkable_type'), row.number('bookmarkable_id')];
      const post =
        kind === 'Topic' ? forum.postAt(id, 1) : forum.posts.get(kind === 'Post' ? id : row.number('post_id'));
      const bookmark = onPost(row, post);
      if (!bookmark) forum.skip('bookmarks of what is left out');
      return bookmark && { type: 'bookmark', ...bookmark };
    },
    topic_users(row) {
      const question = forum.postAt(row.number('topic_id'), 1);
      return follow(row, question?.kind === 'question' && { post: question.id });
    },
    category_users(row) {
      const id = row.number('category_id');
      return follow(row, forum.categories.has(id) && { space: access.spaceOf(id) });
    },
    tag_users(row) {
      const tag = tags.names.get(row.number('tag_id'));
      return follow(row, tag !== undefined && { tag });
    },
  };
}
