import { type QuestionListItem, type QuestionOrder, questionPath, subjectOf } from '@askloom/sdk/contract';
import { ButtonLink, EmptyState, Muted, Pager, Row } from '@askloom/sdk/ui';
import { useAddress, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import type { Load } from '../../runtime/page-loader';
import { Loaded } from '../../ui/loaded';
import { OrderTabs } from '../../ui/order-tabs';
import { choiceIn, fieldFiltersIn, pageIn } from '../../ui/query-values';
import { Byline } from '../posts/byline';
import { PostRow, PostRows } from '../posts/post-row';
import { StatusBadges } from '../posts/status-badges';
import { useCounted, useThreadCountKey } from '../../ui/use-counted';
import { CompactSwitch } from './compact-switch';
import { questionsApi } from './questions-api';
import { FieldFilters, FieldList } from '../../plugins/lazy-parts';
import { Slot, useHasFields, useRemotesInSlot } from '../../plugins/slot';

const PAGE_SIZE = 20;
export const ORDERS = ['newest', 'active', 'hot', 'score', 'unanswered'] as const;

type Orders = readonly [QuestionOrder, ...QuestionOrder[]];

export interface Listing {
  page: number;
  page_size: number;
  order: QuestionOrder;
  field?: string[];
}

export function listingIn(query: URLSearchParams, orders: Orders): Listing {
  return { page: pageIn(query), page_size: PAGE_SIZE, order: choiceIn(query, 'order', orders) };
}

function inputFor(query: URLSearchParams, tag?: string): Listing & { tag?: string } {
  return { ...listingIn(query, tag ? ORDERS : [...ORDERS, 'recommend']), tag, field: fieldFiltersIn(query) };
}

export function loadQuestions(load: Load, query: URLSearchParams, tag?: string): Promise<unknown> {
  return load(questionsApi.endpoints.questions, inputFor(query, tag));
}

function QuestionRow({ question, hasSlot }: { question: QuestionListItem; hasSlot: boolean }): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  return (
    <PostRow
      to={questionPath(permalink, question)}
      title={question.title}
      badges={<StatusBadges post={question} />}
      excerpt={question.description}
      space={question.space}
      tags={question.tags}
      byline={
        <Byline
          user={question.operator}
          did={question.operation_type}
          at={question.operated_at}
          isArticle={question.is_article}
        />
      }
      votes={question.vote_count}
      answers={question.answer_count}
      accepted={question.accepted_answer_id !== '0'}
      isArticle={question.is_article}
      views={question.view_count}
    >
      {question.fields && <FieldList values={question.fields} inRow />}
      {hasSlot && <Slot name="question-row" props={{ question, subject: subjectOf('question', question.id) }} />}
    </PostRow>
  );
}

function NoQuestions({ reason }: { reason: string }): ReactNode {
  const t = useTranslate();
  return (
    <EmptyState
      icon={<MessagesSquare size={40} strokeWidth={1.4} aria-hidden />}
      title={t(`questions.empty.${reason}.title`)}
      message={t(`questions.empty.${reason}.message`)}
    >
      <ButtonLink variant="primary" to={reason === 'recommend' ? '/tags' : PATHS.ask}>
        {t(reason === 'recommend' ? 'tags.browse' : 'ask.title')}
      </ButtonLink>
    </EmptyState>
  );
}

interface QuestionRowsProps {
  heading: ReactNode;
  page: { count: number; list: QuestionListItem[] };
  listing: Listing;
  orders: Orders;
  /** Why there would be none, where the order does not explain it. */
  empty?: string;
  /** In place of the usual words and next step for a list without questions. */
  none?: ReactNode;
  /** The key of the words for how many there are. */
  countKey?: string;
}

export function QuestionRows({
  heading,
  page: { count, list },
  listing,
  orders,
  empty = 'any',
  none,
  countKey,
}: QuestionRowsProps): ReactNode {
  const counted = useCounted();
  const usualKey = useThreadCountKey();
  const hasSlot = useRemotesInSlot('question-row').length > 0;
  const hasFilters = useHasFields() && empty !== 'linked';
  const byOrder = ['unanswered', 'recommend', 'hot'].includes(listing.order) ? listing.order : empty;
  return (
    <>
      {heading}
      <Row $spread>
        <Row>
          <Muted>{counted(countKey ?? usualKey, count)}</Muted>
          {count > 0 && <CompactSwitch />}
        </Row>
        <OrderTabs orders={orders} current={listing.order} />
      </Row>
      {hasFilters && <FieldFilters on="question" />}
      <PostRows data-compactable>
        {list.map((question) => (
          <QuestionRow key={question.id} question={question} hasSlot={hasSlot} />
        ))}
        {count === 0 &&
          (listing.field ? <NoQuestions reason="filtered" /> : (none ?? <NoQuestions reason={byOrder} />))}
      </PostRows>
      <Pager page={listing.page} size={PAGE_SIZE} count={count} />
    </>
  );
}

/** The questions of the site, or of one tag, in the order and at the page that the address names. */
export function QuestionList({ tag, heading }: { tag?: string; heading: ReactNode }): ReactNode {
  const input = inputFor(useAddress().query, tag);
  const orders: Orders = useUser() && !tag ? [...ORDERS, 'recommend'] : ORDERS;
  return (
    <Loaded query={questionsApi.useQuestionsQuery(input)}>
      {(page) => <QuestionRows heading={heading} page={page} listing={input} orders={orders} />}
    </Loaded>
  );
}
