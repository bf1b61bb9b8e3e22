import type { Answer, QuestionDetail } from '@askloom/sdk/contract';
import { Badge, Button, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import { Check, CircleCheck } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { refreshUser } from '../../app/log-in';
import { useAppDispatch } from '../../app/store';
import { Byline } from '../posts/byline';
import { PostBody } from '../posts/post-body';
import { threadApi } from './thread-api';
import { VoteButtons } from './vote-buttons';

const DELETED = 10;

const Frame = styled(Stack)`
  padding: var(--space-4);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  outline: none;

  &[data-linked='true'] {
    border-color: var(--link);
  }
  &[data-accepted='true'] {
    border-color: var(--success);
    box-shadow: 0 0 0 1px var(--success);
  }
`;

interface AnswerViewProps {
  answer: Answer;
  question: QuestionDetail;
  /** The address points at it. */
  linked: boolean;
}

export function AnswerView({ answer, question, linked }: AnswerViewProps): ReactNode {
  const t = useTranslate();
  const dispatch = useAppDispatch();
  const [accept, { isLoading }] = threadApi.useAcceptMutation();
  const frame = useRef<HTMLDivElement>(null);
  const accepted = answer.accepted === 2;

  useEffect(() => {
    if (!linked) return;
    frame.current?.scrollIntoView();
    frame.current?.focus({ preventScroll: true });
  }, [linked]);

  const toggleAcceptance = async (): Promise<void> => {
    await accept({ question_id: question.id, answer_id: accepted ? '0' : answer.id });
    await dispatch(refreshUser());
  };
  return (
    <Frame as="article" ref={frame} tabIndex={-1} data-answer={answer.id} data-accepted={accepted} data-linked={linked}>
      <Row $spread>
        <Byline user={answer.user_info} did="answered" at={answer.create_time} />
        {answer.status === DELETED && <Badge $tone="danger">{t('thread.deleted')}</Badge>}
        {accepted && (
          <Badge $tone="success">
            <CircleCheck size={14} aria-hidden />
            {t('thread.accepted')}
          </Badge>
        )}
      </Row>
      <PostBody html={answer.html} />
      <Row>
        <VoteButtons post={answer} />
        {question.can_accept && answer.status !== DELETED && (
          <Button variant={accepted ? 'plain' : 'secondary'} busy={isLoading} onClick={() => void toggleAcceptance()}>
            {!accepted && <Check size={16} aria-hidden />}
            {t(accepted ? 'thread.unaccept' : 'thread.accept')}
          </Button>
        )}
      </Row>
    </Frame>
  );
}
