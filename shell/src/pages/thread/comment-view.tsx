import type { Comment } from '@askloom/sdk/contract';
import { Badge, Link, Row, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { ArrowBigUp, CornerDownRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Time } from '../../ui/time';
import { PostBody } from '../../shared/posts/post-body';
import { commentPath } from '../../shared/posts/post-paths';
import { QuietButton } from '../../ui/quiet-button';
import { useOptimisticChoice } from '../../shared/posts/use-optimistic-choice';
import { UserLink } from '../../shared/posts/user-link';
import { EditCommentForm, FlagDialog } from './lazy-forms';
import { threadApi } from '../../shared/posts/thread-api';
import { useScrollIntoView } from './use-scroll-into-view';
import { CommandMenu } from '../../plugins/commands/command-menu';

const Item = styled.li`
  padding: var(--space-2) var(--space-3) var(--space-1);
  border-block-end: 1px solid var(--border);
  outline: none;

  &:where([data-linked='true']) {
    background: var(--primary-soft);
  }
  :where([data-post-body]) {
    font-size: 0.875rem;
    line-height: 1.5;
  }
  [data-post-body] :is(h1, h2) {
    font-size: inherit;
  }
  > form {
    margin-block-end: var(--space-2);
  }
`;

const Meta = styled(Row)`
  gap: 0 var(--space-2);
  color: var(--text-muted);
  font-size: var(--text-small);

  > a:has(time) {
    color: inherit;
  }
  > button {
    min-block-size: 26px;
    margin-inline: -4px;
    padding-inline: 6px;
  }
  :where([aria-haspopup='menu']) {
    min-block-size: 26px;
    padding-block: 0;
  }
`;

function CommentVote({ comment, disabled }: { comment: Comment; disabled: boolean }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const isOwn = useUser()?.id === comment.user_id;
  const [vote] = threadApi.useVoteUpMutation();
  const [voted, choose] = useOptimisticChoice(comment.is_vote, (wanted) =>
    vote({ object_id: comment.comment_id, is_cancel: !wanted }),
  );
  const count = comment.vote_count - Number(comment.is_vote) + Number(voted);
  return (
    <QuietButton
      aria-label={t('comments.vote', { count })}
      aria-pressed={voted}
      disabled={disabled}
      onClick={() => (isOwn ? toast(t('thread.own_vote'), 'danger') : choose(!voted))}
    >
      <ArrowBigUp size={16} aria-hidden />
      {count > 0 && count}
    </QuietButton>
  );
}

interface CommentViewProps {
  comment: Comment;
  postPath: string;
  /** The address points at it. */
  linked: boolean;
  /** The viewer has just posted it. */
  fresh: boolean;
  /** Absent on a post that takes no comments from this viewer. */
  onReply?: () => void;
}

export function CommentView({ comment, postPath, linked, fresh, onReply }: CommentViewProps): ReactNode {
  const { comment_id: id } = comment;
  const t = useTranslate();
  const { ask } = useNotices();
  const [editing, setEditing] = useState(false);
  const [flagging, setFlagging] = useState(false);
  const [remove] = threadApi.useDeleteCommentMutation();
  const item = useScrollIntoView<HTMLLIElement>(linked || fresh, fresh ? 'nearest' : 'center');

  const canReply = onReply && !comment.is_pending;

  const confirmRemoval = async (name: string): Promise<void> => {
    if (await ask({ title: name, message: t('comments.confirm_delete'), action: name, destructive: true }))
      await remove({ comment_id: id });
  };
  const actions: Record<string, ((name: string) => void) | undefined> = {
    report: () => setFlagging(true),
    edit: () => setEditing(true),
    delete: (name) => void confirmRemoval(name),
  };

  return (
    <Item ref={item} data-part="comment" tabIndex={-1} data-comment={id} data-linked={linked}>
      {editing ? (
        <EditCommentForm comment={comment} onClose={() => setEditing(false)} />
      ) : (
        <>
          <PostBody html={comment.parsed_text} of={['comment', id]} />
          <Meta>
            <UserLink
              user={{
                username: comment.username,
                display_name: comment.user_display_name,
                status: comment.user_status,
                is_bot: comment.user_is_bot,
              }}
            />
            {comment.reply_comment_id && (
              <Link to={commentPath(postPath, comment.reply_comment_id)} rel="nofollow">
                <CornerDownRight size={12} aria-hidden /> {t('comments.to', { name: comment.reply_user_display_name })}
              </Link>
            )}
            <Link to={commentPath(postPath, id)} rel="nofollow">
              <Time at={comment.created_at} />
            </Link>
            {comment.is_pending && <Badge $tone="warning">{t('status.pending')}</Badge>}
            {comment.licence && <span>{comment.licence}</span>}
            {(canReply || comment.vote_count > 0) && <CommentVote comment={comment} disabled={!canReply} />}
            {canReply && <QuietButton onClick={onReply}>{t('comments.reply')}</QuietButton>}
            {comment.member_actions.map(
              ({ action, name }) =>
                actions[action] && (
                  <QuietButton key={action} onClick={() => actions[action]?.(name)}>
                    {name}
                  </QuietButton>
                ),
            )}
            {comment.commands && <CommandMenu type="comment" id={id} commands={comment.commands} />}
          </Meta>
        </>
      )}
      {flagging && <FlagDialog type="comment" id={id} onClose={() => setFlagging(false)} />}
    </Item>
  );
}
