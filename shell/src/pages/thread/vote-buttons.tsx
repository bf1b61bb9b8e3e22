import type { VoteStatus } from '@askloom/sdk/contract';
import { formatCount, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { ArrowBigDown, ArrowBigUp, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../ui/time';
import { useOptimisticChoice } from '../../shared/posts/use-optimistic-choice';
import { threadApi } from '../../shared/posts/thread-api';
import { ROOMY } from './voted-part';

const WEIGHTS: Record<VoteStatus, number> = { vote_up: 1, '': 0, vote_down: -1 };

const Group = styled.div`
  display: inline-flex;
  align-items: center;
  margin-inline-end: var(--space-2);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);

  button {
    display: grid;
    place-items: center;
    inline-size: 38px;
    block-size: 34px;
    border: 0;
    border-radius: 5px;
    background: none;
    color: var(--text-muted);
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  button:enabled:hover {
    background: var(--surface-sunken);
  }
  button[aria-pressed='true'] svg {
    color: var(--link);
    fill: currentColor;
  }
  output {
    min-inline-size: 1.5em;
    font-weight: 600;
    text-align: center;
  }

  ${ROOMY} {
    position: absolute;
    inset-block-start: 0;
    inset-inline-start: 0;
    flex-direction: column;
    inline-size: 40px;

    output {
      font-size: 0.875rem;
    }
  }
`;

interface Votable {
  id: string;
  vote_count: number;
  vote_status: VoteStatus;
  user_info: { id: string };
}

export function VoteButtons({ post, disabled }: { post: Votable; disabled: boolean }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const user = useUser();
  const { toast } = useNotices();
  const [voteUp] = threadApi.useVoteUpMutation();
  const [voteDown] = threadApi.useVoteDownMutation();
  const [status, choose] = useOptimisticChoice(post.vote_status, (wanted, before) =>
    ((wanted || before) === 'vote_up' ? voteUp : voteDown)({ object_id: post.id, is_cancel: !wanted }),
  );

  const vote = (direction: 'vote_up' | 'vote_down'): void => {
    if (user?.id === post.user_info.id) toast(t('thread.own_vote'), 'danger');
    else choose(status === direction ? '' : direction);
  };
  const arrow = (direction: 'vote_up' | 'vote_down', Icon: LucideIcon): ReactNode => (
    <button
      type="button"
      aria-label={t(`thread.${direction}`)}
      disabled={disabled}
      aria-pressed={status === direction}
      onClick={() => vote(direction)}
    >
      <Icon size={20} aria-hidden />
    </button>
  );

  return (
    <Group data-part="votes" role="group" aria-label={t('thread.votes')}>
      {arrow('vote_up', ArrowBigUp)}
      <output>{formatCount(post.vote_count - WEIGHTS[post.vote_status] + WEIGHTS[status], locale)}</output>
      {arrow('vote_down', ArrowBigDown)}
    </Group>
  );
}
