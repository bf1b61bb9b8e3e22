import type { ManagedUser } from '@askloom/sdk/contract';
import {
  Avatar,
  Badge,
  Button,
  EmptyState,
  formatCount,
  Muted,
  NARROW,
  Pager,
  Row,
  Stack,
  Table,
  Tabs,
  VisuallyHidden,
} from '@askloom/sdk/ui';
import { useAddress, useTranslate, useUser, type Tone } from '@askloom/sdk/ui';
import { useState, type ComponentType, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { usePage } from '../../../app/use-page';
import { Loaded } from '../../errors/loaded';
import { FilterBox, filterIn } from '../../frame/filter-box';
import { choiceIn, pageIn } from '../../frame/query-values';
import { Time, useLocale } from '../../frame/time';
import { adminApi, FRESH } from '../admin-api';
import { AddUsersDialog, type UserDialogProps } from './user-dialogs';
import { UserMenu } from './user-menu';

const PAGE_SIZE = 20;
const FILTERS = ['all', 'staff', 'inactive', 'suspended', 'deleted'] as const;
const COLUMNS = ['user', 'reputation', 'joined', 'role', 'status'];

const TONES: Record<ManagedUser['status'], Tone> = {
  normal: 'success',
  inactive: 'warning',
  suspended: 'danger',
  deleted: 'info',
};

const UserTable = styled(Table)`
  td:first-child > div {
    flex-wrap: nowrap;
    overflow-wrap: anywhere;
  }
  td:last-child {
    inline-size: 48px;
  }
  ${NARROW} {
    :is(th, td):is(:nth-child(2), :nth-child(3), :nth-child(4)) {
      display: none;
    }
  }
`;

function UserRow({ user, menu }: { user: ManagedUser; menu: ReactNode }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return (
    <tr>
      <td>
        <Row $gap={3}>
          <Avatar user={user} size={32} />
          <div>
            <bdi>{user.display_name}</bdi> <Muted>@{user.username}</Muted>
            <Muted as="p">{user.e_mail}</Muted>
          </div>
        </Row>
      </td>
      <td>{formatCount(user.rank, locale)}</td>
      <td>
        <Time at={user.created_at} />
      </td>
      <td>{user.role_name}</td>
      <td>
        <Badge $tone={TONES[user.status]}>{t(`admin.users.filters.${user.status}`)}</Badge>
      </td>
      <td>{menu}</td>
    </tr>
  );
}

export function UsersPage(): ReactNode {
  const t = useTranslate();
  const self = useUser();
  const { query } = useAddress();
  const [adding, setAdding] = useState(false);
  // Kept here, since the row that opened a dialog may leave the list while it is open.
  const [opened, setOpened] = useState<{ Dialog: ComponentType<UserDialogProps>; user: ManagedUser }>();
  usePage(t('admin.users.title'));

  const filter = choiceIn(query, 'status', FILTERS);
  const page = pageIn(query);
  const status = filter === 'all' || filter === 'staff' ? undefined : filter;
  const users = adminApi.useUsersQuery(
    { page, page_size: PAGE_SIZE, status, staff: filter === 'staff', query: filterIn(query, 'query') },
    FRESH,
  );
  const menuOf = (user: ManagedUser): ReactNode =>
    user.user_id !== self?.id &&
    user.status !== 'deleted' && <UserMenu user={user} onOpen={(Dialog) => setOpened({ Dialog, user })} />;

  return (
    <Stack>
      <Row $spread>
        <h1>{t('admin.users.title')}</h1>
        <Button variant="primary" onClick={() => setAdding(true)}>
          {t('admin.users.add.title')}
        </Button>
      </Row>
      <Row $spread>
        <FilterBox param="query" label={t('admin.users.search')} />
        <Tabs
          label={t('admin.users.columns.status')}
          param="status"
          current={filter}
          options={FILTERS.map((value) => ({ value, label: t(`admin.users.filters.${value}`) }))}
        />
      </Row>
      <Loaded query={users}>
        {({ count, list }) => (
          <>
            <UserTable hidden={list.length === 0}>
              <thead>
                <tr>
                  {COLUMNS.map((column) => (
                    <th key={column}>{t(`admin.users.columns.${column}`)}</th>
                  ))}
                  <th>
                    <VisuallyHidden>{t('admin.users.columns.actions')}</VisuallyHidden>
                  </th>
                </tr>
              </thead>
              <tbody>
                {list.map((user) => (
                  <UserRow key={user.user_id} user={user} menu={menuOf(user)} />
                ))}
              </tbody>
            </UserTable>
            {list.length === 0 && (
              <EmptyState title={t('admin.users.none.title')} message={t('admin.users.none.message')} />
            )}
            <Pager page={page} size={PAGE_SIZE} count={count} />
          </>
        )}
      </Loaded>
      {adding && <AddUsersDialog onClose={() => setAdding(false)} />}
      {opened && <opened.Dialog user={opened.user} onClose={() => setOpened(undefined)} />}
    </Stack>
  );
}
