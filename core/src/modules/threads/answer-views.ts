import { postId, type Answer as AnswerView } from '@askloom/sdk/contract';
import { unixSeconds } from '../../kernel/clock';
import { loaded } from '../../kernel/database';
import { loadPeople, presentUser } from '../accounts';
import type { Answer } from '../answers';
import { loadPosts, STATUS_CODES } from '../posts';
import type { Question } from '../questions';
import type { Site } from '../site';
import { loadVotes, voteStatusOf } from '../votes';
import { actionsOn, ANSWER_ACTIONS, type Audience } from './member-actions';

/** Loads what these answers need in a fixed number of queries, and returns how to present each. */
export async function answerViewer(
  site: Site,
  audience: Audience,
  question: Question,
  answers: Answer[],
): Promise<(answer: Answer) => AnswerView> {
  const ids = answers.map(({ id }) => id);
  const [posts, people, votes] = await Promise.all([
    loadPosts(site.db, ids),
    loadPeople(
      site.db,
      answers.map(({ authorId }) => authorId),
    ),
    loadVotes(site.db, audience.viewer, 'answer', ids),
  ]);
  const { permalink } = site.settings.current.seo;

  return (answer) => ({
    id: postId(permalink, 'answer', answer.id),
    question_id: postId(permalink, 'question', question.id),
    content: loaded(posts, answer.id).markdown,
    html: loaded(posts, answer.id).html,
    status: STATUS_CODES[answer.status],
    accepted: question.acceptedAnswerId === answer.id ? 2 : 1,
    vote_count: answer.score,
    vote_status: voteStatusOf(votes.get(answer.id)),
    create_time: unixSeconds(answer.createdAt),
    update_time: 0,
    user_info: presentUser(loaded(people, answer.authorId)),
    member_actions: actionsOn(site, audience, answer, ANSWER_ACTIONS),
  });
}
