import {
  POST_STATUS,
  postId,
  type QuestionListItem,
  type QuestionMatch,
  type QuestionNotice,
  type QuestionSummary,
} from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { loadPeople, type Person, presentUser } from '../../2-members/accounts';
import { type Access, presentSpaceOf } from '../access';
import { loadValues, type Owner, ownerOf, presentValues, type Values } from '../fields';
import { presentReason, questionPost, STATUS_WORDS } from '../posts';
import { loadQuestionTags, presentTag, type Tag } from '../tags';
import type { Question } from './model';

type Figures = Pick<
  QuestionSummary,
  'accepted_answer_id' | 'last_answer_id' | (`${string}_count` & keyof QuestionSummary)
>;

export function presentFigures(site: Site, question: Question): Figures {
  const answerId = (id: number | null): string =>
    id === null ? '0' : postId(site.settings.current.seo.permalink, 'answer', id);
  return {
    view_count: question.viewCount,
    unique_view_count: question.viewCount,
    vote_count: question.score,
    answer_count: question.answerCount,
    follow_count: question.followCount,
    collection_count: question.bookmarkCount,
    accepted_answer_id: answerId(question.acceptedAnswerId),
    last_answer_id: answerId(question.lastAnswerId),
  };
}

export function presentName(
  site: Site,
  { id, title, slug, isArticle }: Pick<Question, 'id' | 'title' | 'slug' | 'isArticle'>,
): Pick<QuestionSummary, 'id' | 'title' | 'url_title' | 'is_article'> {
  return {
    id: postId(site.settings.current.seo.permalink, 'question', id),
    title,
    url_title: slug,
    is_article: isArticle || undefined,
  };
}

export function presentSummary(
  site: Site,
  access: Access,
  question: Question,
  excerpt: string,
  tags: Tag[],
): QuestionSummary {
  // Here and below, spreading one object into another would be most of what a list costs.
  return Object.assign(presentFigures(site, question), presentName(site, question), {
    description: excerpt,
    tags: tags.map((tag) => presentTag(site, tag)),
    space: presentSpaceOf(access, question),
    status: POST_STATUS[question.status],
    pin: question.pinned ? 2 : 1,
    show: question.unlisted ? 2 : 1,
  } as const);
}

export function presentMatch(site: Site, access: Access, question: Question): QuestionMatch {
  return {
    ...presentName(site, question),
    ...presentFigures(site, question),
    space: presentSpaceOf(access, question),
    status: STATUS_WORDS[question.status],
    accepted_answer: question.acceptedAnswerId !== null,
  };
}

export function presentNotice(
  { status, isArticle, closeReason, closeNote, closedAt }: Question,
  t: Translate,
): QuestionNotice | undefined {
  if (status === 'normal') {
    // All that a client which knows nothing of articles can be told, short of calling it closed.
    if (!isArticle) return undefined;
    return { level: 'secondary', type: t('article.name'), description: '', msg: t('article.notice.normal'), time: 0 };
  }
  if (status !== 'closed') {
    return {
      level: status === 'deleted' ? 'danger' : 'secondary',
      type: '',
      description: '',
      msg: t(isArticle ? `article.notice.${status}` : `notice.${status}`),
      time: 0,
    };
  }
  const reason = closeReason === null ? undefined : presentReason(closeReason, t);
  return {
    level: 'info',
    type: reason?.name ?? t('notice.no_reason'),
    description: reason?.description ?? '',
    msg: closeNote ?? '',
    time: unixSeconds(closedAt),
  };
}

interface ListContext {
  access: Access;
  excerpts: Map<number, string>;
  tags: Map<number, Tag[]>;
  people: Map<number, Person>;
  valuesOf: (owner: Owner) => Values;
  /** The byline names the asker even after an answer or an edit. */
  alwaysAsked: boolean;
}

function bylineOf(
  question: Question,
  alwaysAsked: boolean,
): [QuestionListItem['operation_type'], number, number | null] {
  const { authorId, createdAt, editorId, editedAt, lastAnswererId, answeredAt } = question;
  if (alwaysAsked) return ['asked', authorId, createdAt];
  if (editorId !== null && (editedAt ?? 0) >= (answeredAt ?? 0)) return ['modified', editorId, editedAt];
  return lastAnswererId === null ? ['asked', authorId, createdAt] : ['answered', lastAnswererId, answeredAt];
}

function presentListItem(
  site: Site,
  question: Question,
  { access, excerpts, tags, people, valuesOf, alwaysAsked }: ListContext,
): QuestionListItem {
  const [did, userId, at] = bylineOf(question, alwaysAsked);
  const owner = ownerOf(questionPost(question));
  return Object.assign(
    presentSummary(site, access, question, loaded(excerpts, question.id), loaded(tags, question.id)),
    {
      created_at: unixSeconds(question.createdAt),
      operation_type: did,
      operated_at: unixSeconds(at),
      operator: presentUser(site, loaded(people, userId)),
      fields: presentValues(access, owner, valuesOf(owner)),
    },
  );
}

/** A fixed number of queries, however many questions there are. */
export async function presentQuestionList(
  site: Site,
  access: Access,
  questions: Question[],
  alwaysAsked: boolean,
): Promise<QuestionListItem[]> {
  const ids = questions.map(({ id }) => id);
  const [excerpts, tags, people, valuesOf] = await Promise.all([
    loadExcerpts(site.db, ids),
    loadQuestionTags(site.db, ids),
    loadPeople(
      site.db,
      questions.flatMap(({ authorId, editorId, lastAnswererId }) => [authorId, editorId, lastAnswererId]),
    ),
    loadValues(
      site,
      site.db,
      ids.map((id) => ({ type: 'question', id })),
    ),
  ]);
  return questions.map((question) =>
    presentListItem(site, question, { access, excerpts, tags, people, valuesOf, alwaysAsked }),
  );
}
