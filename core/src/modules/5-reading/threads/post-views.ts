import type { Answer as AnswerView } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadTexts, type StoredText } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import type { Answer } from '../../3-content/answers';
import { loadTopComments } from '../../3-content/comments';
import type { Question } from '../../3-content/questions';
import { loadReactions } from '../../4-participation/reactions';
import { loadVotes, voteStatusOf } from '../../4-participation/votes';
import { commentViewer } from './comment-views';
import type { Audience } from './member-actions';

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
>;

/** Loads what questions and answers show alike, in a fixed number of queries, and returns how to present that. */
export async function postViewer(
  site: Site,
  audience: Audience,
  type: 'question' | 'answer',
  rows: (Question | Answer)[],
): Promise<{ texts: Map<number, StoredText>; view: (row: Question | Answer) => SharedView }> {
  const { db } = site;
  const ids = rows.map(({ id }) => id);
  const [texts, people, votes, comments, reactionsTo] = await Promise.all([
    loadTexts(db, ids),
    loadPeople(
      db,
      rows.flatMap(({ authorId, editorId }) => [authorId, editorId]),
    ),
    loadVotes(db, audience.viewer, type, ids),
    loadTopComments(db, ids),
    loadReactions(site, audience, ids),
  ]);
  const viewComment = await commentViewer(
    site,
    audience,
    [...comments.values()].flatMap((page) => page.rows),
  );

  const view = ({ id, authorId, editorId, createdAt, version }: Question | Answer): SharedView => ({
    content: loaded(texts, id).markdown,
    html: loaded(texts, id).html,
    licence: loaded(texts, id).licence ?? undefined,
    source_url: loaded(texts, id).sourceUrl ?? undefined,
    create_time: unixSeconds(createdAt),
    user_info: presentUser(site, loaded(people, authorId)),
    update_user_info: editorId === null ? undefined : presentUser(site, loaded(people, editorId)),
    version,
    vote_status: voteStatusOf(votes.get(id)),
    top_comments: { count: loaded(comments, id).count, list: loaded(comments, id).rows.map(viewComment) },
    reaction_summary: reactionsTo(id),
  });
  return { texts, view };
}
