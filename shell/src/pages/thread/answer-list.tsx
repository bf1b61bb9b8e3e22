import type { Answer, QuestionDetail } from '@askloom/sdk/contract';
import { Alert, isFailure, Pager, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../ui/loaded';
import { OrderTabs } from '../../ui/order-tabs';
import { AnswerView } from './answer-view';
import { ANSWER_ORDERS, ANSWERS_PER_PAGE, type ThreadAddress } from './thread-address';
import { threadApi } from '../../shared/posts/thread-api';

export function AnswerList({ question, address }: { question: QuestionDetail; address: ThreadAddress }): ReactNode {
  const t = useTranslate();
  const { answerId = '', answers: input } = address;
  const { currentData: linked, error: lost } = threadApi.useLinkedAnswerQuery({ id: answerId }, { skip: !answerId });

  // The answer that the address points at may be on another page, and then comes first on this one.
  const withLinked = (list: Answer[]): Answer[] =>
    linked?.question.id === question.id && !list.some(({ id }) => id === linked.info.id)
      ? [linked.info, ...list]
      : list;

  return (
    <Loaded query={threadApi.useAnswersQuery(input)} part>
      {({ count, list }) => (
        <>
          <Row $spread>
            <h2>{count > 0 ? t('post.answers', { count, shown: count }) : t('thread.no_answers')}</h2>
            {count > 1 && <OrderTabs orders={ANSWER_ORDERS} current={input.order} />}
          </Row>
          {answerId && isFailure(lost) && lost.code === 400 && <Alert>{t('thread.answer_gone')}</Alert>}
          {withLinked(list).map((answer) => (
            <AnswerView key={answer.id} answer={answer} question={question} linked={answer.id === linked?.info.id} />
          ))}
          <Pager page={input.page} size={ANSWERS_PER_PAGE} count={count} />
        </>
      )}
    </Loaded>
  );
}
