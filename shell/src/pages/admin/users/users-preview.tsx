import type { Reply } from '@askloom/sdk/contract';
import { Muted, Table, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';

export type PreviewedUsers = Reply<'POST admin/users/preview'>;

/** Columns that are mixed up show in the first rows already. */
const MOST_ROWS = 200;

const Scrolling = styled.div`
  max-block-size: 45vh;
  overflow: auto;
  overflow-wrap: anywhere;
`;

/** The accounts as the site has read them, before any exists. */
export function UsersPreview({ users }: { users: PreviewedUsers }): ReactNode {
  const t = useTranslate();
  const region = useRef<HTMLDivElement>(null);
  // Not the button, or a second Enter would add them unseen.
  useEffect(() => region.current?.focus(), []);

  return (
    <>
      <p>{t('admin.users.add.check', { count: users.length })}</p>
      <Scrolling ref={region} role="region" aria-label={t('admin.users.add.preview')} tabIndex={0}>
        <Table>
          <thead>
            <tr>
              <th>{t('admin.users.profile.name')}</th>
              <th>{t('admin.users.profile.email')}</th>
            </tr>
          </thead>
          <tbody>
            {users.slice(0, MOST_ROWS).map(({ line, display_name: name, username, email }) => (
              <tr key={line}>
                <td>
                  <bdi>{name}</bdi>
                  <Muted as="div">@{username}</Muted>
                </td>
                <td>{email}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Scrolling>
      {users.length > MOST_ROWS && <Muted>{t('admin.users.add.first_rows', { shown: MOST_ROWS })}</Muted>}
    </>
  );
}
