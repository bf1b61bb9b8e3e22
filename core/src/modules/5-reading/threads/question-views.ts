import { postId, type QuestionDetail, type QuestionListItem } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { findAnswerBy, mayAccept } from '../../3-content/answers';
import { isFollowing } from '../../3-content/follows';
import { mayOpen } from '../../3-content/posts';
import { originalOf, presentListItem, presentNotice, presentSummary, type Question } from '../../3-content/questions';
import { loadQuestionTags } from '../../3-content/tags';
import { isBookmarked } from '../../4-participation/bookmarks';
import { actionsOn, type Audience, QUESTION_ACTIONS, QUESTION_EXTRAS } from './member-actions';
import { postViewer } from './post-views';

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
      questions.flatMap(({ authorId, editorId, lastAnswererId }) => [authorId, editorId, lastAnswererId]),
    ),
  ]);
  return questions.map((question) => presentListItem(site, question, { excerpts, tags, people, alwaysAsked }));
}

export async function viewQuestion(site: Site, audience: Audience, question: Question): Promise<QuestionDetail> {
  const { db } = site;
  const { viewer } = audience;
  const { id, lastAnswererId } = question;
  const [{ texts, view }, tags, people, followed, collected, ownAnswer, original] = await Promise.all([
    postViewer(site, audience, 'question', [question]),
    loadQuestionTags(db, [id]),
    loadPeople(db, [lastAnswererId]),
    isFollowing(db, viewer, { type: 'question', id }),
    isBookmarked(db, viewer, id),
    viewer && findAnswerBy(db, viewer.id, id),
    originalOf(db, question),
  ]);
  const { permalink } = site.settings.current.seo;
  const notice = presentNotice(question, audience.t);
  const duplicateOf =
    original && mayOpen(viewer, original)
      ? { id: postId(permalink, 'question', original.id), title: original.title, url_title: original.slug }
      : undefined;

  return Object.assign(presentSummary(site, question, loaded(texts, id).excerpt, loaded(tags, id)), view(question), {
    update_time: unixSeconds(question.activeAt),
    edit_time: unixSeconds(question.editedAt),
    operation: notice && { ...notice, duplicate_of: duplicateOf },
    last_answered_user_info: lastAnswererId === null ? undefined : presentUser(site, loaded(people, lastAnswererId)),
    answered: ownAnswer !== undefined,
    first_answer_id: ownAnswer ? postId(permalink, 'answer', ownAnswer.id) : '',
    can_accept: mayAccept(site, viewer, question),
    collected,
    is_followed: followed,
    member_actions: actionsOn(site, audience, question, QUESTION_ACTIONS),
    extends_actions: actionsOn(site, audience, question, QUESTION_EXTRAS),
  });
}
