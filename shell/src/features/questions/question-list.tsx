import { questionPath, type Input, type QuestionListItem } from '@askloom/sdk/contract';
import { ButtonLink, EmptyState, formatCount, Muted, Pager, Row, Tabs } from '@askloom/sdk/ui';
import { useAddress, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { AFRESH } from '../../api/api';
import { PATHS } from '../../app/paths';
import type { AppStore } from '../../app/store';
import { Loaded } from '../errors/loaded';
import { choiceIn, pageIn } from '../frame/query-values';
import { useLocale } from '../frame/time';
import { Byline } from '../posts/byline';
import { PostRow, PostRows } from '../posts/post-row';
import { questionsApi } from './questions-api';

const PAGE_SIZE = 20;
const ORDERS = ['newest', 'active', 'hot', 'score', 'unanswered'] as const;

type ListInput = Input<'GET question/page'> & { page: number; order: string };

function inputFor(query: URLSearchParams, tag?: string): ListInput {
  const order = choiceIn(query, 'order', tag ? ORDERS : [...ORDERS, 'recommend']);
  return { page: pageIn(query), page_size: PAGE_SIZE, order, tag };
}

export function loadQuestions(store: AppStore, query: URLSearchParams, tag?: string): Promise<unknown> {
  return store.dispatch(questionsApi.endpoints.questions.initiate(inputFor(query, tag), AFRESH));
}

function QuestionRow({ question }: { question: QuestionListItem }): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  return (
    <PostRow
      to={questionPath(permalink, question)}
      title={question.title}
      excerpt={question.description}
      tags={question.tags}
      byline={<Byline user={question.operator} did={question.operation_type} at={question.operated_at} />}
      votes={question.vote_count}
      answers={question.answer_count}
      accepted={question.accepted_answer_id !== '0'}
      views={question.view_count}
    />
  );
}

function NoQuestions({ order }: { order: string }): ReactNode {
  const t = useTranslate();
  const reason = ['unanswered', 'recommend', 'hot'].includes(order) ? order : 'any';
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

/** The questions of the site, or of one tag, in the order and at the page that the address names. */
export function QuestionList({ tag, heading }: { tag?: string; heading: ReactNode }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const input = inputFor(useAddress().query, tag);
  const orders = useUser() && !tag ? [...ORDERS, 'recommend'] : ORDERS;

  return (
    <Loaded query={questionsApi.useQuestionsQuery(input)}>
      {({ count, list }) => (
        <>
          {heading}
          <Row $spread>
            <Muted>{t('questions.count', { count, shown: formatCount(count, locale) })}</Muted>
            <Tabs
              label={t('order.label')}
              param="order"
              current={input.order}
              options={orders.map((value) => ({ value, label: t(`order.${value}`) }))}
            />
          </Row>
          <PostRows>
            {list.map((question) => (
              <QuestionRow key={question.id} question={question} />
            ))}
            {count === 0 && <NoQuestions order={input.order} />}
          </PostRows>
          <Pager page={input.page} size={PAGE_SIZE} count={count} />
        </>
      )}
    </Loaded>
  );
}
