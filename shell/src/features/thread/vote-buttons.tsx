import type { VoteStatus } from '@askloom/sdk/contract';
import { formatCount, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { ArrowBigDown, ArrowBigUp, type LucideIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../frame/time';
import { useMemberCheck } from '../posts/use-member';
import { threadApi } from './thread-api';

const WEIGHTS: Record<VoteStatus, number> = { vote_up: 1, '': 0, vote_down: -1 };

const Group = styled.div`
  display: inline-flex;
  align-items: center;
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
  button:hover {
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
`;

interface Votable {
  id: string;
  vote_count: number;
  vote_status: VoteStatus;
  user_info: { id: string };
}

/** Shows a vote at once. If the server refuses it, the refusal is shown and the vote rolls back. */
export function VoteButtons({ post }: { post: Votable }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const user = useUser();
  const { toast } = useNotices();
  const isMember = useMemberCheck();
  const [voteUp] = threadApi.useVoteUpMutation();
  const [voteDown] = threadApi.useVoteDownMutation();
  // Quick clicks go out one after another, so that they arrive in the order they were made.
  const lastSent = useRef<Promise<unknown>>(Promise.resolve());

  const [wish, setWish] = useState<VoteStatus>();
  if (wish === post.vote_status) setWish(undefined);
  const status = wish ?? post.vote_status;

  const vote = (direction: 'vote_up' | 'vote_down'): void => {
    if (!isMember()) return;
    if (user?.id === post.user_info.id) return toast(t('thread.own_vote'), 'danger');
    const cancel = status === direction;
    setWish(cancel ? '' : direction);
    lastSent.current = lastSent.current.then(async () => {
      const { error } = await (direction === 'vote_up' ? voteUp : voteDown)({ object_id: post.id, is_cancel: cancel });
      if (error) setWish(undefined);
    });
  };

  const arrow = (direction: 'vote_up' | 'vote_down', Icon: LucideIcon): ReactNode => (
    <button
      type="button"
      aria-label={t(`thread.${direction}`)}
      aria-pressed={status === direction}
      onClick={() => vote(direction)}
    >
      <Icon size={20} aria-hidden />
    </button>
  );

  return (
    <Group role="group" aria-label={t('thread.votes')}>
      {arrow('vote_up', ArrowBigUp)}
      <output>{formatCount(post.vote_count - WEIGHTS[post.vote_status] + WEIGHTS[status], locale)}</output>
      {arrow('vote_down', ArrowBigDown)}
    </Group>
  );
}
