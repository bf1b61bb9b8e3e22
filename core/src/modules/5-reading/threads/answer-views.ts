import { type Answer as AnswerView, POST_STATUS, postId } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import type { Answer } from '../../3-content/answers';
import type { Question } from '../../3-content/questions';
import { actionsOn, ANSWER_ACTIONS, type Audience } from './member-actions';
import { postViewer } from './post-views';

/** Loads what these answers need in a fixed number of queries, and returns how to present each. */
export async function answerViewer(
  site: Site,
  audience: Audience,
  question: Question,
  answers: Answer[],
): Promise<(answer: Answer) => AnswerView> {
  const { view } = await postViewer(site, audience, 'answer', answers);
  const { permalink } = site.settings.current.seo;

  return (answer) =>
    Object.assign(view(answer), {
      id: postId(permalink, 'answer', answer.id),
      question_id: postId(permalink, 'question', question.id),
      status: POST_STATUS[answer.status],
      accepted: question.acceptedAnswerId === answer.id ? 2 : 1,
      vote_count: answer.score,
      update_time: unixSeconds(answer.editedAt),
      member_actions: actionsOn(site, audience, answer, ANSWER_ACTIONS),
    } as const);
}
