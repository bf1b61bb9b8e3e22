import { type Answer, POST_STATUS, type QuestionDetail, questionPath } from '@askloom/sdk/contract';
import { Link, Muted, Row, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Time } from '../../ui/time';
import { postPagePath } from '../../shared/posts/post-paths';
import { Comments } from './comments';
import { Credit } from './credit';
import { PostMenu } from './post-menu';
import { Reactions } from './reactions';
import { ShareButton } from './share-button';
import { VoteButtons } from './vote-buttons';
import { useIsReadOnly } from './use-read-only';

interface PostProps {
  post: QuestionDetail | Answer;
  question: QuestionDetail;
}

/** Leads to what was changed. */
export function Edited({ post, question }: PostProps): ReactNode {
  const t = useTranslate();
  const editor = post.update_user_info;
  if (!editor) return null;
  return (
    <Muted>
      <Link to={postPagePath('timeline', question.id, post.id)} rel="nofollow">
        {editor.id === post.user_info.id ? t('post.edited') : t('post.edited_by', { name: editor.display_name })}{' '}
        <Time at={'edit_time' in post ? post.edit_time : post.update_time} />
      </Link>
    </Muted>
  );
}

/** The actions and the comments under a question or an answer. `children` are the actions of its own type. */
export function PostFooter({ post, question, children }: PostProps & { children: ReactNode }): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  const answerId = post.id === question.id ? undefined : post.id;
  const path = questionPath(permalink, question, answerId);
  // A link gets to people who cannot open it, and must not spell out a restricted title.
  const shared = question.space?.is_restricted
    ? { path: questionPath(permalink, { id: question.id }, answerId) }
    : { path, title: question.title };
  const isLive = post.status !== POST_STATUS.deleted && question.status !== POST_STATUS.deleted;
  const isReadOnly = useIsReadOnly(question);
  return (
    <>
      <Credit post={post} />
      <Row $gap={1}>
        <VoteButtons post={post} disabled={!isLive || isReadOnly} />
        {isLive && (
          <>
            {children}
            <Reactions post={post} disabled={isReadOnly} />
            <ShareButton {...shared} />
          </>
        )}
        <PostMenu post={post} question={question} path={path} />
      </Row>
      <Comments post={post} path={path} isLive={isLive && !isReadOnly} />
    </>
  );
}
