import type { Answer as AnswerView } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadTexts, type StoredText } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import type { ViewContext } from '../../3-content/access';
import { additionsPresenter } from '../../3-content/commands';
import { loadTopComments } from '../../3-content/comments';
import { ownerOf } from '../../3-content/fields';
import { commentPost, type ThreadPost } from '../../3-content/posts';
import { reactionPresenter } from '../../4-participation/reactions';
import { loadVotes, voteStatusOf } from '../../4-participation/votes';
import { commentPresenter } from './present-comment';

type SharedView = Pick<
  AnswerView,
  | 'content'
  | 'html'
  | 'create_time'
  | 'user_info'
  | 'update_user_info'
  | 'licence'
  | 'source_url'
  | 'version'
  | 'vote_status'
  | 'top_comments'
  | 'reaction_summary'
  | 'fields'
  | 'warnings'
  | 'commands'
>;

/** Loads what questions and answers show alike, in a fixed number of queries, and returns how to present that. */
export async function postPresenter(
  site: Site,
  context: ViewContext,
  type: 'question' | 'answer',
  posts: ThreadPost[],
): Promise<{ texts: Map<number, StoredText>; present: (post: ThreadPost) => SharedView }> {
  const { db } = site;
  const ids = posts.map(({ id }) => id);
  const comments = await loadTopComments(db, ids);
  const shownComments = [...comments.values()].flatMap((page) => page.rows);
  const loadingTexts = loadTexts(db, [...ids, ...shownComments.map(({ id }) => id)]);
  const [texts, people, votes, reactionsTo, presentComment, additionsTo] = await Promise.all([
    loadingTexts,
    loadPeople(
      db,
      posts.flatMap(({ row }) => [row.authorId, row.editorId]),
    ),
    loadVotes(db, context.access.viewer, type, ids),
    reactionPresenter(site, context, ids),
    commentPresenter(site, context, shownComments, loadingTexts),
    additionsPresenter(site, context, posts.map(ownerOf)),
  ]);

  const present = (post: ThreadPost): SharedView => {
    const { id, authorId, editorId, createdAt, version } = post.row;
    const { count, rows } = loaded(comments, id);
    const { fields, warnings, commands } = additionsTo(ownerOf(post));
    return {
      content: loaded(texts, id).markdown,
      html: loaded(texts, id).html,
      licence: loaded(texts, id).licence ?? undefined,
      source_url: loaded(texts, id).sourceUrl ?? undefined,
      create_time: unixSeconds(createdAt),
      user_info: presentUser(site, loaded(people, authorId)),
      update_user_info: editorId === null ? undefined : presentUser(site, loaded(people, editorId)),
      version,
      vote_status: voteStatusOf(votes.get(id)),
      top_comments: { count, list: rows.map((comment) => presentComment(commentPost(post, comment))) },
      reaction_summary: reactionsTo(id),
      fields,
      warnings,
      commands,
    };
  };
  return { texts, present };
}
