import { type Comment as CommentView, longId, postId } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { type Comment, parentOf } from '../../3-content/comments';
import { loadVotes } from '../../4-participation/votes';
import { actionsOn, type Audience, COMMENT_ACTIONS } from './member-actions';

/** Loads what these comments need in a fixed number of queries, and returns how to present each. */
export async function commentViewer(
  site: Site,
  audience: Audience,
  comments: Comment[],
): Promise<(comment: Comment) => CommentView> {
  const ids = comments.map(({ id }) => id);
  const [posts, people, votes] = await Promise.all([
    loadTexts(site.db, ids),
    loadPeople(
      site.db,
      comments.flatMap(({ authorId, replyToUserId }) => [authorId, replyToUserId]),
    ),
    loadVotes(site.db, audience.viewer, 'comment', ids),
  ]);

  return (comment) => {
    const { id, replyToId, replyToUserId } = comment;
    const parent = parentOf(comment);
    const author = presentUser(site, loaded(people, comment.authorId));
    const addressee = replyToUserId === null ? undefined : presentUser(site, loaded(people, replyToUserId));
    return {
      comment_id: longId('comment', id),
      object_id: postId(site.settings.current.seo.permalink, parent.type, parent.id),
      original_text: loaded(posts, id).markdown,
      parsed_text: loaded(posts, id).html,
      licence: loaded(posts, id).licence ?? undefined,
      created_at: unixSeconds(comment.createdAt),
      vote_count: comment.score,
      is_vote: votes.has(id),
      user_id: author.id,
      username: author.username,
      user_display_name: author.display_name,
      user_avatar: author.avatar,
      user_status: author.status,
      reply_comment_id: replyToId === null ? '' : longId('comment', replyToId),
      reply_user_id: addressee?.id ?? '',
      reply_username: addressee?.username ?? '',
      reply_user_display_name: addressee?.display_name ?? '',
      reply_user_status: addressee?.status ?? '',
      member_actions: actionsOn(site, audience, comment, COMMENT_ACTIONS),
    };
  };
}
