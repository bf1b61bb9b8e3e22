import { profilePath, type UserBrief } from '@askloom/sdk/contract';
import { Link } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** A deleted account has no profile to lead to. */
export function UserLink({
  user,
}: {
  user: Pick<UserBrief, 'username' | 'display_name'> & { status?: string };
}): ReactNode {
  const name = <bdi>{user.display_name}</bdi>;
  return user.status === 'deleted' ? name : <Link to={profilePath(user.username)}>{name}</Link>;
}
