import { type Comment as CommentView, longId, postId } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { COMMENT_MENU, presentMenu, type ViewContext } from '../../3-content/access';
import { additionsPresenter } from '../../3-content/commands';
import type { Comment } from '../../3-content/comments';
import { ownerOf } from '../../3-content/fields';
import { type CommentPost, threadPostOf } from '../../3-content/posts';
import { loadVotes } from '../../4-participation/votes';

/** Loads what these comments need in a fixed number of queries, and returns how to present each. */
export async function commentPresenter(
  site: Site,
  context: ViewContext,
  comments: Comment[],
  loadingTexts?: ReturnType<typeof loadTexts>,
): Promise<(post: CommentPost) => CommentView> {
  const ids = comments.map(({ id }) => id);
  const [texts, people, votes, additionsTo] = await Promise.all([
    loadingTexts ?? loadTexts(site.db, ids),
    loadPeople(
      site.db,
      comments.flatMap(({ authorId, replyToUserId }) => [authorId, replyToUserId]),
    ),
    loadVotes(site.db, context.access.viewer, 'comment', ids),
    additionsPresenter(
      site,
      context,
      comments.map(({ id, questionId }) => ({ type: 'comment', id, questionId })),
    ),
  ]);

  return (post) => {
    const { comment } = post;
    const { id, replyToId, replyToUserId } = comment;
    const parent = threadPostOf(post);
    const author = presentUser(site, loaded(people, comment.authorId));
    const addressee = replyToUserId === null ? undefined : presentUser(site, loaded(people, replyToUserId));
    return {
      comment_id: longId('comment', id),
      object_id: postId(site.settings.current.seo.permalink, parent.type, parent.id),
      original_text: loaded(texts, id).markdown,
      parsed_text: loaded(texts, id).html,
      licence: loaded(texts, id).licence ?? undefined,
      created_at: unixSeconds(comment.createdAt),
      vote_count: comment.score,
      is_pending: comment.status === 'pending' || undefined,
      is_vote: votes.has(id),
      user_id: author.id,
      username: author.username,
      user_display_name: author.display_name,
      user_avatar: author.avatar,
      user_status: author.status,
      user_is_bot: author.is_bot,
      reply_comment_id: replyToId === null ? '' : longId('comment', replyToId),
      reply_user_id: addressee?.id ?? '',
      reply_username: addressee?.username ?? '',
      reply_user_display_name: addressee?.display_name ?? '',
      reply_user_status: addressee?.status ?? '',
      member_actions: presentMenu(context, COMMENT_MENU, post),
      commands: additionsTo(ownerOf(post)).commands,
    };
  };
}
