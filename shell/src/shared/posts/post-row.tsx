import type { SpaceBrief, TagBrief } from '@askloom/sdk/contract';
import { Link, Row, Stack, useTranslate, VisuallyHidden } from '@askloom/sdk/ui';
import { CircleCheck, FileText, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { SpaceMark } from '../spaces/space-mark';
import { TagList } from './tag-list';
import { useCounted } from '../../ui/use-counted';

export const PostRows = styled.div.attrs<{ 'data-part'?: string }>({ 'data-part': 'question-list' })`
  border-block-start: 1px solid var(--border);
`;

const Item = styled(Stack)`
  padding-block: var(--space-4);
  border-block-end: 1px solid var(--border);

  h2 {
    font-size: 1.0625rem;
  }
  h2 > span {
    margin-inline-end: var(--space-1);
    vertical-align: 2px;
  }
  h2 a:not(:hover) {
    color: var(--text);
  }
  > p {
    display: -webkit-box;
    overflow: hidden;
    color: var(--text-muted);
    font-size: 0.875rem;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }

  [data-compact] [data-compactable] & {
    flex-flow: row wrap;
    align-items: center;
    gap: 2px var(--space-3);
    padding-block: var(--space-2);

    h2 {
      flex: 0 0 100%;
      font-size: 1rem;
    }
    > p,
    > :last-child > :first-child {
      display: none;
    }
    > :last-child {
      margin-inline-start: auto;
    }
  }
`;

const Figures = styled(Row)`
  color: var(--text-muted);
  font-size: var(--text-small);

  > span {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
  }
  [data-state='answered'],
  [data-state='article'] {
    color: var(--text);
    font-weight: 600;
  }
  [data-state='accepted'] {
    color: var(--success);
    font-weight: 600;
  }
`;

interface PostRowProps {
  to: string;
  title: ReactNode;
  badges?: ReactNode;
  excerpt: ReactNode;
  space?: SpaceBrief;
  tags: TagBrief[];
  byline: ReactNode;
  votes: number;
  /** Absent in the row of an answer. */
  answers?: number;
  accepted: boolean;
  /** It is marked as one, in place of its answers. */
  isArticle?: boolean;
  views?: number;
  /** Go under its tags. */
  children?: ReactNode;
}

/** One post in a list. */
export function PostRow({
  to,
  title,
  badges,
  excerpt,
  space,
  tags,
  byline,
  votes,
  answers,
  accepted,
  isArticle,
  views,
  children,
}: PostRowProps): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const Icon = accepted ? CircleCheck : MessageSquare;

  return (
    <Item as="article" data-part="question-row" $gap={2}>
      <h2 dir="auto">
        <Link to={to}>{title}</Link> {badges}
      </h2>
      <p dir="auto">{excerpt}</p>
      <TagList tags={tags}>
        <SpaceMark space={space} />
      </TagList>
      {children}
      <Row $spread>
        {byline}
        <Figures $gap={4}>
          <span>{counted('post.votes', votes)}</span>
          {isArticle && (
            <span data-state="article">
              <FileText size={15} aria-hidden />
              {t('post.article')}
            </span>
          )}
          {!isArticle && (answers !== undefined || accepted) && (
            <span data-state={accepted ? 'accepted' : answers ? 'answered' : 'open'}>
              {answers !== 0 && <Icon size={15} aria-hidden />}
              {answers === undefined ? t('thread.accepted') : counted('post.answers', answers)}
              {accepted && answers !== undefined && <VisuallyHidden>{t('post.has_accepted')}</VisuallyHidden>}
            </span>
          )}
          {views !== undefined && <span>{counted('post.views', views)}</span>}
        </Figures>
      </Row>
    </Item>
  );
}
