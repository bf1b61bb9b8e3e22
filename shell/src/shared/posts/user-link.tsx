import { profilePath, type UserBrief } from '@askloom/sdk/contract';
import { Badge, Link, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function BotMark(): ReactNode {
  return <Badge>{useTranslate()('post.bot')}</Badge>;
}

/** A deleted account has no profile to lead to. */
export function UserLink({
  user,
}: {
  user: Pick<UserBrief, 'username' | 'display_name' | 'is_bot'> & { status?: string };
}): ReactNode {
  const name = <bdi>{user.display_name}</bdi>;
  const link = user.status === 'deleted' ? name : <Link to={profilePath(user.username)}>{name}</Link>;
  return user.is_bot ? (
    <>
      {link} <BotMark />
    </>
  ) : (
    link
  );
}
