import { type Answer as AnswerView, POST_STATUS, postId } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import { ANSWER_MENU, presentMenu, type ViewContext } from '../../3-content/access';
import type { AnswerPost } from '../../3-content/posts';
import { postPresenter } from './present-post';

/** Loads what these answers need in a fixed number of queries, and returns how to present each. */
export async function answerPresenter(
  site: Site,
  context: ViewContext,
  posts: AnswerPost[],
): Promise<(post: AnswerPost) => AnswerView> {
  const { present } = await postPresenter(site, context, 'answer', posts);
  const { permalink } = site.settings.current.seo;

  return (post) => {
    const { answer, question } = post;
    return Object.assign(present(post), {
      id: postId(permalink, 'answer', answer.id),
      question_id: postId(permalink, 'question', question.id),
      status: POST_STATUS[answer.status],
      accepted: question.acceptedAnswerId === answer.id ? 2 : 1,
      vote_count: answer.score,
      collected: false,
      update_time: unixSeconds(answer.editedAt),
      member_actions: presentMenu(context, ANSWER_MENU, post),
    } as const);
  };
}
