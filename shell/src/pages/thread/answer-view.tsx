import { type Answer, POST_STATUS, type QuestionDetail, subjectOf } from '@askloom/sdk/contract';
import { Alert, Badge, Button, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import { Check, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { refreshUser } from '../../runtime/log-in';
import { useAppDispatch } from '../../runtime/store';
import { Byline } from '../../shared/posts/byline';
import { PostBody } from '../../shared/posts/post-body';
import { StatusBadges } from '../../shared/posts/status-badges';
import { Edited, PostFooter } from './post-footer';
import { commentIdIn } from './thread-address';
import { threadApi } from '../../shared/posts/thread-api';
import { useScrollIntoView } from './use-scroll-into-view';
import { VotedPart } from './voted-part';
import { FieldList, FieldMarks } from '../../plugins/lazy-parts';
import { Slot } from '../../plugins/slot';

const Frame = styled(Stack)`
  gap: var(--space-3);
  padding: var(--space-4) var(--space-4) var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  outline: none;

  &:where([data-linked='true']) {
    border-color: var(--link);
  }
  &:where([data-accepted='true']) {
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
  const pointsAtComment = commentIdIn(useAddress().query) !== undefined;
  const frame = useScrollIntoView<HTMLDivElement>(linked && !pointsAtComment, 'start');
  const accepted = answer.accepted === 2;

  const toggleAcceptance = async (): Promise<void> => {
    await accept({ question_id: question.id, answer_id: accepted ? '0' : answer.id });
    await dispatch(refreshUser());
  };
  return (
    <Frame
      as="article"
      data-part="answer"
      ref={frame}
      tabIndex={-1}
      data-answer={answer.id}
      data-accepted={accepted}
      data-linked={linked}
    >
      <Row $spread>
        <Row $gap={3}>
          <Byline user={answer.user_info} did="answered" at={answer.create_time} />
          {answer.author_roles?.map((role) => (
            <Badge key={role} data-role $tone="success">
              {role}
            </Badge>
          ))}
          <Edited post={answer} question={question} />
        </Row>
        <StatusBadges post={answer} />
        {accepted && (
          <Badge $tone="success">
            <CircleCheck size={14} aria-hidden />
            {t('thread.accepted')}
          </Badge>
        )}
      </Row>
      {answer.status === POST_STATUS.pending && <Alert tone="warning">{t('thread.answer_waits')}</Alert>}
      <VotedPart>
        {answer.fields && <FieldMarks post={answer} />}
        <PostBody html={answer.html} of={['answer', answer.id]} />
        {answer.fields && <FieldList values={answer.fields} />}
        <Slot name="answer" props={{ answer, question, subject: subjectOf('answer', answer.id) }} />
        <PostFooter post={answer} question={question}>
          {question.can_accept && answer.status === POST_STATUS.normal && (
            <Button variant={accepted ? 'plain' : 'secondary'} busy={isLoading} onClick={() => void toggleAcceptance()}>
              {!accepted && <Check size={16} aria-hidden />}
              {t(accepted ? 'thread.unaccept' : 'thread.accept')}
            </Button>
          )}
        </PostFooter>
      </VotedPart>
    </Frame>
  );
}
