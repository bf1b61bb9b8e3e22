import { type GroupBrief, groupPath, type UserBrief } from '@askloom/sdk/contract';
import { Avatar, Link, Row } from '@askloom/sdk/ui';
import { UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { UserLink } from '../../shared/posts/user-link';

/** Members and groups in a sidebar's box, one a line. */
export function NamedPeople({ people, groups }: { people: UserBrief[]; groups: GroupBrief[] }): ReactNode {
  return (
    <>
      {people.map((user) => (
        <Row key={user.id}>
          <Avatar user={user} size={20} />
          <UserLink user={user} />
        </Row>
      ))}
      {groups.map((group) => (
        <Row key={group.id}>
          <UsersRound size={20} aria-hidden />
          <Link to={groupPath(group.handle)} rel="nofollow">
            <bdi>{group.name}</bdi>
          </Link>
        </Row>
      ))}
    </>
  );
}
