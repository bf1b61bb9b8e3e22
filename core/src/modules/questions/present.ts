import { postId, type QuestionListItem, type QuestionSummary } from '@askloom/sdk/contract';
import { unixSeconds } from '../../kernel/clock';
import { loaded } from '../../kernel/database';
import { presentUser, type Person } from '../accounts';
import { STATUS_CODES } from '../posts';
import type { Site } from '../site';
import { presentTag, type Tag } from '../tags';
import type { Question } from './model';

export function presentSummary(site: Site, question: Question, excerpt: string, tags: Tag[]): QuestionSummary {
  const { permalink } = site.settings.current.seo;
  const answerId = (id: number | null): string => (id === null ? '0' : postId(permalink, 'answer', id));
  return {
    id: postId(permalink, 'question', question.id),
    title: question.title,
    url_title: question.slug,
    description: excerpt,
    tags: tags.map((tag) => presentTag(site, tag)),
    status: STATUS_CODES[question.status],
    pin: question.pinned ? 2 : 1,
    show: question.unlisted ? 2 : 1,
    view_count: question.viewCount,
    vote_count: question.score,
    answer_count: question.answerCount,
    follow_count: question.followCount,
    accepted_answer_id: answerId(question.acceptedAnswerId),
    last_answer_id: answerId(question.lastAnswerId),
  };
}

interface ListContext {
  excerpts: Map<number, string>;
  tags: Map<number, Tag[]>;
  people: Map<number, Person>;
  /** The byline names the asker even after an answer. */
  alwaysAsked: boolean;
}

export function presentListItem(
  site: Site,
  question: Question,
  { excerpts, tags, people, alwaysAsked }: ListContext,
): QuestionListItem {
  const answererId = alwaysAsked ? null : question.lastAnswererId;
  return {
    ...presentSummary(site, question, loaded(excerpts, question.id), loaded(tags, question.id)),
    created_at: unixSeconds(question.createdAt),
    operation_type: answererId === null ? 'asked' : 'answered',
    operated_at: unixSeconds(answererId === null ? question.createdAt : question.answeredAt),
    operator: presentUser(loaded(people, answererId ?? question.authorId)),
  };
}
