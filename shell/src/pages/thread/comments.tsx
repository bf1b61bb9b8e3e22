import { LIMITS, type Answer, type Comment } from '@askloom/sdk/contract';
import { Link, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import { MessageSquarePlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useStoredDrafts } from '../../shared/drafts/use-draft';
import { QuietButton } from '../../ui/quiet-button';
import { useMemberCheck } from '../../shared/posts/use-member';
import type { Participant } from './comment-field';
import type { Addressee } from './comment-form';
import { NewCommentForm } from './lazy-forms';
import { CommentView } from './comment-view';
import { commentIdIn, moreCommentsPath, openCommentsIn } from './thread-address';
import { threadApi } from '../../shared/posts/thread-api';

const STEP = 15;

const List = styled.ol`
  margin: 0;
  padding: 0;
  border-block-start: 1px solid var(--border);
  list-style: none;
`;

const ScriptedButton = styled(QuietButton)`
  @media (scripting: none) {
    display: none;
  }
`;

type Commented = Pick<Answer, 'id' | 'top_comments' | 'user_info'>;

/** The latest to comment first, and the post's author last. */
function participantsOf(post: Commented, comments: Comment[]): Participant[] {
  const commenters = comments.map(({ username, user_display_name, user_status }) => ({
    username,
    display_name: user_display_name,
    status: user_status,
  }));
  return [post.user_info, ...commenters].filter(({ status }) => status !== 'deleted').reverse();
}

/** At first the best three, which come with the post. Whichever are shown read in the order they were written. */
function useShownComments(post: Commented, size: number, ownId?: string): { list: Comment[]; linkedId?: string } {
  const linkedId = commentIdIn(useAddress().query);
  const linked = threadApi.useLinkedCommentQuery({ id: linkedId ?? '' }, { skip: !linkedId });
  const { data: page } = threadApi.useCommentsQuery(
    { object_id: post.id, page_size: size, comment_id: ownId },
    { skip: size === 0 },
  );

  const named = !linked.error && linked.currentData?.object_id === post.id ? [linked.currentData] : [];
  const all = [...named, ...post.top_comments.list, ...(page?.list ?? [])];
  const list = [...new Map(all.map((comment) => [comment.comment_id, comment])).values()];
  return { list: list.sort((a, b) => a.comment_id.localeCompare(b.comment_id)), linkedId };
}

export function Comments({ post, path, isLive }: { post: Commented; path: string; isLive: boolean }): ReactNode {
  const t = useTranslate();
  const isMember = useMemberCheck();
  const opened = openCommentsIn(useAddress().query);
  const [size, setSize] = useState(opened?.object_id === post.id ? opened.page_size : 0);
  const [ownId, setOwnId] = useState<string>();
  const [writing, setWriting] = useState<{ replyTo?: Addressee }>();
  const { list, linkedId } = useShownComments(post, size, ownId);
  const [draft] = useStoredDrafts(`comment:${post.id}`, !writing);
  const hidden = post.top_comments.count - list.length;
  const more = t('comments.more', { count: hidden });

  const write = (replyTo?: Addressee): void => void (isMember() && setWriting({ replyTo }));
  const showOwn = (id: string): void => {
    setOwnId(id);
    setSize(Math.max(size, STEP));
  };
  return (
    <Stack role="group" id={`comments-${post.id}`} aria-label={t('comments.title')} $gap={writing ? 3 : 1}>
      {list.length > 0 && (
        <List>
          {list.map((comment) => (
            <CommentView
              key={comment.comment_id}
              comment={comment}
              postPath={path}
              linked={comment.comment_id === linkedId}
              fresh={comment.comment_id === ownId}
              onReply={
                isLive
                  ? () => write({ comment_id: comment.comment_id, user_display_name: comment.user_display_name })
                  : undefined
              }
            />
          ))}
        </List>
      )}
      {writing && (
        <NewCommentForm
          postId={post.id}
          replyTo={writing.replyTo}
          participants={participantsOf(post, list)}
          onPosted={showOwn}
          onClose={() => setWriting(undefined)}
        />
      )}
      <Row $gap={1}>
        {isLive && !writing && (
          <QuietButton onClick={() => write()}>
            <MessageSquarePlus size={15} aria-hidden />
            {draft ? <b>{t('comments.resume')}</b> : t('comments.add')}
          </QuietButton>
        )}
        {hidden > 0 && (
          <>
            <ScriptedButton onClick={() => setSize(Math.min(size + STEP, LIMITS.pageSize.max))}>{more}</ScriptedButton>
            <noscript>
              <Link to={moreCommentsPath(path, post.id, list.length)} rel="nofollow">
                {more}
              </Link>
            </noscript>
          </>
        )}
      </Row>
    </Stack>
  );
}
