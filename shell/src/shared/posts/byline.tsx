import type { UserBrief } from '@askloom/sdk/contract';
import { Avatar, formatCount, Muted, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Time, useLocale } from '../../ui/time';
import { UserLink } from './user-link';

const Line = styled(Muted)`
  display: inline-flex;
  flex-wrap: wrap;
  align-items: center;
  column-gap: 6px;

  bdi {
    color: var(--text);
  }
`;

/** Who did something to a post, with their reputation, and when. */
export function Byline({
  user,
  did,
  at,
  isArticle,
}: {
  user: UserBrief;
  did: 'asked' | 'answered' | 'modified' | 'suggested' | 'commented' | 'flagged';
  at: number;
  isArticle?: boolean;
}): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return (
    <Line data-part="byline">
      <Avatar user={user} size={18} />
      <UserLink user={user} />
      <b title={t('post.reputation')}>{formatCount(user.rank, locale)}</b>
      <span>
        {t(isArticle && did === 'asked' ? 'post.published' : `post.${did}`)} <Time at={at} />
      </span>
    </Line>
  );
}
