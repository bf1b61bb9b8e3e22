import { postId, type QuestionDetail } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import {
  can,
  INVITE_MENU,
  isInReadableSpace,
  mayRead,
  presentMenu,
  QUESTION_MENU,
  type ViewContext,
} from '../../3-content/access';
import { findAnswerBy } from '../../3-content/answers';
import { presentArticle } from '../../3-content/articles';
import { isFollowing } from '../../3-content/follows';
import { questionPost } from '../../3-content/posts';
import { canMove, originalOf, presentNotice, presentSummary, type Question } from '../../3-content/questions';
import { loadQuestionTags } from '../../3-content/tags';
import { isBookmarked } from '../../4-participation/bookmarks';
import { postPresenter } from './present-post';

export async function presentQuestion(site: Site, context: ViewContext, question: Question): Promise<QuestionDetail> {
  const { db } = site;
  const { access } = context;
  const { viewer } = access;
  const post = questionPost(question);
  const { id, lastAnswererId } = question;
  const [{ texts, present }, tags, people, followed, collected, ownAnswer, original] = await Promise.all([
    postPresenter(site, context, 'question', [post]),
    loadQuestionTags(db, [id]),
    loadPeople(db, [lastAnswererId]),
    isFollowing(db, viewer, { type: 'question', id }),
    isBookmarked(db, viewer, id),
    viewer && findAnswerBy(db, viewer.id, id),
    originalOf(db, question),
  ]);
  const { permalink } = site.settings.current.seo;
  const notice = presentNotice(question, context.t);
  const duplicateOf =
    original && mayRead(access, questionPost(original))
      ? { id: postId(permalink, 'question', original.id), title: original.title, url_title: original.slug }
      : undefined;
  // The closer's text is its address, with its title.
  if (notice && original && !isInReadableSpace(access, questionPost(original)))
    notice.msg = context.t('notice.hidden_original');

  return Object.assign(
    presentSummary(site, access, question, loaded(texts, id).excerpt, loaded(tags, id)),
    present(post),
    question.isArticle ? await presentArticle(site, context, post, loaded(texts, id).html) : {},
    {
      update_time: unixSeconds(question.activeAt),
      edit_time: unixSeconds(question.editedAt),
      operation: notice && { ...notice, duplicate_of: duplicateOf },
      last_answered_user_info: lastAnswererId === null ? undefined : presentUser(site, loaded(people, lastAnswererId)),
      answered: ownAnswer !== undefined,
      first_answer_id: ownAnswer ? postId(permalink, 'answer', ownAnswer.id) : '',
      can_accept: can(access, 'accept', post),
      can_move: canMove(access, post),
      can_convert: can(access, 'convert', post) || undefined,
      space_level: loaded(access.spaces.levels, question.spaceId),
      collected,
      is_followed: followed,
      member_actions: presentMenu(context, QUESTION_MENU, post),
      extends_actions: presentMenu(context, INVITE_MENU, post),
    },
  );
}
