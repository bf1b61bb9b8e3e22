import { postId, type QuestionDetail, type QuestionListItem } from '@askloom/sdk/contract';
import { unixSeconds } from '../../kernel/clock';
import { loaded } from '../../kernel/database';
import { loadPeople, presentUser } from '../accounts';
import { findAnswerBy, mayAccept } from '../answers';
import { isFollowing } from '../follows';
import { loadExcerpts, loadPosts } from '../posts';
import { presentListItem, presentSummary, type Question } from '../questions';
import type { Site } from '../site';
import { loadQuestionTags } from '../tags';
import { loadVotes, voteStatusOf } from '../votes';
import { actionsOn, QUESTION_ACTIONS, QUESTION_EXTRAS, type Audience } from './member-actions';

/** A fixed number of queries, however many questions there are. */
export async function viewQuestionList(
  site: Site,
  questions: Question[],
  alwaysAsked: boolean,
): Promise<QuestionListItem[]> {
  const ids = questions.map(({ id }) => id);
  const [excerpts, tags, people] = await Promise.all([
    loadExcerpts(site.db, ids),
    loadQuestionTags(site.db, ids),
    loadPeople(
      site.db,
      questions.flatMap(({ authorId, lastAnswererId }) => [authorId, lastAnswererId]),
    ),
  ]);
  return questions.map((question) => presentListItem(site, question, { excerpts, tags, people, alwaysAsked }));
}

export async function viewQuestion(site: Site, audience: Audience, question: Question): Promise<QuestionDetail> {
  const { db } = site;
  const { viewer } = audience;
  const { id, authorId, lastAnswererId } = question;
  const [posts, tags, people, votes, followed, ownAnswer] = await Promise.all([
    loadPosts(db, [id]),
    loadQuestionTags(db, [id]),
    loadPeople(db, [authorId, lastAnswererId]),
    loadVotes(db, viewer, 'question', [id]),
    isFollowing(db, viewer, { type: 'question', id }),
    viewer && findAnswerBy(db, viewer.id, id),
  ]);

  const { excerpt, markdown, html } = loaded(posts, id);
  return {
    ...presentSummary(site, question, excerpt, loaded(tags, id)),
    content: markdown,
    html,
    create_time: unixSeconds(question.createdAt),
    update_time: unixSeconds(question.activeAt),
    edit_time: 0,
    user_info: presentUser(loaded(people, authorId)),
    last_answered_user_info: lastAnswererId === null ? undefined : presentUser(loaded(people, lastAnswererId)),
    vote_status: voteStatusOf(votes.get(id)),
    answered: ownAnswer !== undefined,
    first_answer_id: ownAnswer ? postId(site.settings.current.seo.permalink, 'answer', ownAnswer.id) : '',
    can_accept: mayAccept(site, viewer, question),
    collected: false,
    collection_count: 0,
    is_followed: followed,
    member_actions: actionsOn(site, audience, question, QUESTION_ACTIONS),
    extends_actions: actionsOn(site, audience, question, QUESTION_EXTRAS),
  };
}
