import type { UserBrief } from '@askloom/sdk/contract';
import { Avatar, Muted, Row } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { UserLink } from '../posts/user-link';

export const PersonRows = styled.ul`
  margin: 0;
  padding: 0;
  border-block-start: 1px solid var(--border);
  list-style: none;

  > li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
    padding-block: var(--space-2);
    border-block-end: 1px solid var(--border);
  }
`;

const Who = styled.div`
  flex: 1 1 9rem;
  min-inline-size: 0;
  overflow-wrap: anywhere;
`;

interface PersonRowProps {
  user: UserBrief;
  badge?: ReactNode;
  note?: string;
  /** The actions. */
  children: ReactNode;
}

export function PersonRow({ user, badge, note, children }: PersonRowProps): ReactNode {
  return (
    <li data-person={user.username}>
      <Avatar user={user} size={32} />
      <Who>
        <UserLink user={user} /> {badge}
        <Muted as="p">
          <bdi>@{user.username}</bdi>
          {note && ` · ${note}`}
        </Muted>
      </Who>
      <Row>{children}</Row>
    </li>
  );
}
