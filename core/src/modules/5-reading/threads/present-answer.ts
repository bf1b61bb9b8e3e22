import { type Answer as AnswerView, POST_STATUS, postId } from '@askloom/sdk/contract';
import { translateFor } from '../../../host';
import { unixSeconds } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import { ANSWER_MENU, presentMenu, type ViewContext } from '../../3-content/access';
import { ownerOf } from '../../3-content/fields';
import type { AnswerPost } from '../../3-content/posts';
import { loadRoles } from '../../3-content/roles';
import { postPresenter } from './present-post';

/** Loads what these answers need in a fixed number of queries, and returns how to present each. */
export async function answerPresenter(
  site: Site,
  context: ViewContext,
  posts: AnswerPost[],
): Promise<(post: AnswerPost) => AnswerView> {
  const authorIds = posts.map(({ answer }) => answer.authorId);
  const [{ present }, rolesIn] = await Promise.all([
    postPresenter(site, context, 'answer', posts),
    loadRoles(site, context.access, posts.map(ownerOf), authorIds),
  ]);
  const { permalink } = site.settings.current.seo;

  return (post) => {
    const { answer, question } = post;
    const roles = rolesIn(ownerOf(post), answer.authorId).map(({ plugin, label }) =>
      translateFor(plugin, context.t.language, label),
    );
    return Object.assign(present(post), {
      id: postId(permalink, 'answer', answer.id),
      question_id: postId(permalink, 'question', question.id),
      status: POST_STATUS[answer.status],
      accepted: question.acceptedAnswerId === answer.id ? 2 : 1,
      author_roles: roles.length > 0 ? roles : undefined,
      vote_count: answer.score,
      collected: false,
      update_time: unixSeconds(answer.editedAt),
      member_actions: presentMenu(context, ANSWER_MENU, post),
    } as const);
  };
}
