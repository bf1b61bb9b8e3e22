import { questionPath, type SearchHit } from '@askloom/sdk/contract';
import { Alert, Badge, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Byline } from '../../shared/posts/byline';
import { PostRow } from '../../shared/posts/post-row';
import { StatusBadges } from '../../shared/posts/status-badges';
import { Highlight } from './highlight';

export function Hit({ hit: { object: post, object_type: type } }: { hit: SearchHit }): ReactNode {
  const t = useTranslate();
  const { permalink } = useSiteInfo().site_seo;
  const isAnswer = type === 'answer';
  return (
    <PostRow
      to={questionPath(permalink, { id: post.question_id, url_title: post.url_title }, isAnswer ? post.id : undefined)}
      title={
        <>
          {isAnswer && <Badge>{t('search.answer')}</Badge>} <Highlight text={post.title} marks={post.title_marks} />
        </>
      }
      badges={<StatusBadges post={post} />}
      excerpt={<Highlight text={post.excerpt} marks={post.excerpt_marks} />}
      space={post.space}
      tags={post.tags}
      byline={
        <Byline
          user={post.user_info}
          did={isAnswer ? 'answered' : 'asked'}
          at={post.created_at}
          isArticle={post.is_article}
        />
      }
      votes={post.vote_count}
      answers={isAnswer ? undefined : post.answer_count}
      accepted={post.accepted}
      isArticle={post.is_article}
    >
      {post.warnings?.map((warning) => (
        <Alert key={warning} tone="warning">
          <bdi>{warning}</bdi>
        </Alert>
      ))}
    </PostRow>
  );
}
