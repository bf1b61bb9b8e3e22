import {
  questionPath,
  type Entry,
  type PersonalAnswer,
  type PersonalQuestion,
  type QuestionPointer,
} from '@askloom/sdk/contract';
import { Badge, Link, Muted, Row, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Time } from '../../ui/time';
import { commentPath, subjectPath } from '../../shared/posts/post-paths';
import { StatusBadges } from '../../shared/posts/status-badges';
import { TagList } from '../../shared/posts/tag-list';
import { useAnswerCount } from '../../shared/posts/use-answer-count';
import { useCounted } from '../../ui/use-counted';
import { SpaceMark } from '../../shared/spaces/space-mark';

const Item = styled(Stack)`
  padding-block: var(--space-3);
  border-block-end: 1px solid var(--border);

  [data-post-body] {
    font-size: 0.875rem;
  }
`;

interface ProfileRowProps {
  pointer: Omit<QuestionPointer, 'tags'> & Partial<QuestionPointer>;
  to: string;
  at: number;
  /** Beside the time. */
  facts: ReactNode;
  children?: ReactNode;
}

function ProfileRow({
  pointer: { title, is_hidden: isHidden, space, tags = [] },
  to,
  at,
  facts,
  children,
}: ProfileRowProps): ReactNode {
  return (
    <Item as="article" $gap={1}>
      <h3 dir="auto">{isHidden ? <Muted>{title}</Muted> : <Link to={to}>{title}</Link>}</h3>
      {children}
      <Row $gap={3}>
        {facts}
        <Muted>
          <Time at={at} />
        </Muted>
        <SpaceMark space={space} />
        {tags.length > 0 && <TagList tags={tags} />}
      </Row>
    </Item>
  );
}

type Asked = Omit<PersonalQuestion, 'status' | 'unlisted'> & { status: string | number };

export function QuestionRow({ question, children }: { question: Asked; children?: ReactNode }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const answersOf = useAnswerCount();
  const to = questionPath(useSiteInfo().site_seo.permalink, {
    id: question.question_id,
    url_title: question.url_title,
  });
  const facts = (
    <>
      <StatusBadges post={question} />
      <Muted>{counted('post.votes', question.vote_count)}</Muted>
      <Muted>{answersOf(question)}</Muted>
      {question.accepted_answer_id !== '0' && <Badge $tone="success">{t('post.has_accepted')}</Badge>}
      {children}
    </>
  );
  return <ProfileRow pointer={question} to={to} at={question.created_at} facts={facts} />;
}

export function AnswerRow({ answer }: { answer: PersonalAnswer }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const { question_info: pointer, question_id: id } = answer;
  const to = questionPath(useSiteInfo().site_seo.permalink, { id, url_title: pointer.url_title }, answer.answer_id);
  const facts = (
    <>
      <StatusBadges post={answer} />
      <Muted>{counted('post.votes', answer.vote_count)}</Muted>
      {answer.accepted === 2 && <Badge $tone="success">{t('thread.accepted')}</Badge>}
    </>
  );
  return <ProfileRow pointer={pointer} to={to} at={answer.create_time} facts={facts} />;
}

export function EntryRow({
  entry,
  facts,
  children,
}: {
  entry: Entry & { comment_id?: string };
  facts?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslate();
  const path = subjectPath(useSiteInfo().site_seo.permalink, entry);
  const allFacts = (
    <>
      {facts}
      <Muted>{t(`review.type.${entry.object_type}`)}</Muted>
    </>
  );
  return (
    <ProfileRow
      pointer={entry}
      to={entry.comment_id ? commentPath(path, entry.comment_id) : path}
      at={entry.created_at}
      facts={allFacts}
    >
      {children}
    </ProfileRow>
  );
}
